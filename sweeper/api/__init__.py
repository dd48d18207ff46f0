"""The public names that join several layers. ``sweeper`` exports them.

Each imports the formats, the generators and the drawing where it needs them, so that a plain
``Game`` is quick to load.
"""

from dataclasses import dataclass
from typing import Any, SupportsIndex

from sweeper.engine.moves import Move
from sweeper.engine.rules import Rules
from sweeper.engine.topology import Topology
from sweeper.engine.view import View

__all__ = ["Move", "Rules", "View"]


def _view_as_html(view: View) -> str | None:
    from sweeper.ui.notebook import as_html

    return as_html(view.rows, Topology(view.grid, view.wrap))


def _read_view(source: object, bombs: SupportsIndex | None = None, **options: Any) -> View:
    """The first position in text, bytes, the file at a ``Path``, nested lists or an array.

    ``bombs`` is the total, if the source lacks it. ``hidden`` and ``bomb`` name marks that are in
    doubt, and ``grid`` and ``wrap`` are for a source that does not name its own.
    """
    from sweeper.api.reading import read_view

    return read_view(source, bombs, **options)


# The engine neither draws nor reads formats. So these methods are added here, in the package
# through which a program gets every view. A notebook looks for the first.
View._repr_html_ = _view_as_html  # type: ignore[attr-defined]
View.read = staticmethod(_read_view)  # type: ignore[method-assign]

# This only lists their fields, so that a program can use `match` and `dataclasses.replace` on them.
for _kind in Move, Rules:
    dataclass(_kind, init=False, repr=False, eq=False)
