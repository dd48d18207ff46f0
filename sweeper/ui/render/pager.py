"""A reply as it is being read on a screen: a proof a step at a time, and long words by the page."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.engine.cells.grid import label
from sweeper.session.reply import Aside, Block, Explanation, Footnote, Part, Picture, Reply
from sweeper.themes import Look
from sweeper.ui.render.text import Line
from sweeper.ui.render.words import PAGE_BREAK, lay_out


def page_length(lines: Sequence[Line], room: int) -> int:
    """How many to show. If they do not all fit, the page ends between two figures where it can."""
    if len(lines) <= room:
        return room
    ends = (at for at in range(room, room // 3, -1) if not lines[at] or lines[at][0] is PAGE_BREAK)
    return next(ends, room)


class Pager:
    def __init__(
        self, reply: Reply, look: Look, *, in_steps: bool = True, is_short: bool = False
    ) -> None:
        """A terminal that ``is_short`` has no room for footnotes."""
        self.reply, self._look = reply, look
        self._left_out = (Aside, Footnote) if is_short else (Aside,)
        self._proof = next((part for part in reply.parts if isinstance(part, Explanation)), None)
        self._steps = self._proof.steps() if self._proof and in_steps and reply.picture else ()
        self._step = 0
        self._laid_out: dict[int, list[Line]] = {}  # This step's words, by their width.
        self.skipped = 0  # The lines of those words that have been read past.

    @property
    def has_next_step(self) -> bool:
        return self._step + 1 < len(self._steps)

    def next_step(self) -> None:
        self._step, self._laid_out, self.skipped = self._step + 1, {}, 0

    def words(self, columns: int) -> list[Line]:
        if columns not in self._laid_out:
            self._laid_out[columns] = lay_out(self._parts(), self.reply.error, self._look, columns)
        return self._laid_out[columns]

    def lit(self, picture: Picture) -> Picture:
        """The picture, with the cells of this step lit in place of the whole proof's."""
        if not (self._steps and (whole := picture.spotlight)):
            return picture
        lit = self._steps[self._step].spotlight._replace(played=whole.played)
        if whole.target not in set(lit._replace(played=None).cells()):
            lit = lit._replace(target=whole.target, is_bomb=None)  # In sight, but not yet proved.
        return picture._replace(spotlight=lit)

    def _parts(self) -> list[Part]:
        """What is said before a proof goes with its first step, and what follows with its last."""
        parts = [part for part in self.reply.parts if not isinstance(part, self._left_out)]
        if self.reply.picture and self.reply.picture.caption:
            parts.append(Part(self.reply.picture.caption))
        if not (self._proof and self._steps):
            return parts
        at, step = parts.index(self._proof), self._steps[self._step]
        before, after = parts[:at] or self._conclusion(), parts[at + 1 :]
        return [
            *(before if self._step == 0 else []),
            Part(f"Step {self._step + 1} of {len(self._steps)}: {step.sentence}"),
            *(part for part in after if isinstance(part, Block) or not self.has_next_step),
        ]

    def _conclusion(self) -> list[Part]:
        lit = self._steps[-1].spotlight
        if not lit.target or lit.is_bomb is None:
            return []
        return [Part(f"{label(lit.target)} is {'a bomb' if lit.is_bomb else 'safe'}.")]
