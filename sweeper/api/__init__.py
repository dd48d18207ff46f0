"""The public names that join several layers. ``sweeper`` exports them.

Each imports the formats, the generators and the drawing where it needs them, so that a plain
``Game`` is quick to load.
"""

from dataclasses import dataclass

from sweeper.engine.moves import Move
from sweeper.engine.rules import Rules
from sweeper.engine.topology import Topology
from sweeper.engine.view import View

__all__ = ["Move", "Rules", "View"]


def _view_as_html(view: View) -> str | None:
    from sweeper.ui.notebook import as_html

    return as_html(view.rows, Topology(view.grid, view.wrap))


# A notebook looks for this method. The engine does not draw, so the method is added here, in the
# package through which a program gets every view.
View._repr_html_ = _view_as_html  # type: ignore[attr-defined]

# This only lists their fields, so that a program can use `match` and `dataclasses.replace` on them.
for _kind in Move, Rules:
    dataclass(_kind, init=False, repr=False, eq=False)
