"""What ``sweeper replay --review`` prints."""

from __future__ import annotations

from sweeper.engine.play.history import History
from sweeper.session import messages
from sweeper.training.game_review import Review
from sweeper.ui.output import Look
from sweeper.ui.render.moments import draw_moment
from sweeper.ui.render.text import paragraph, printed


def review_lines(
    history: History, review: Review, look: Look, columns: int, *, whole: bool
) -> list[str]:
    """The summary and the moments that mattered, or with ``whole`` every dig."""
    game = history.game
    summary = printed(paragraph(" ".join([messages.outcome(game), *review.summary()]), columns))
    if whole:
        return [*messages.opening(game), *review.listing(), *summary]
    moments = [line for moment in review.moments() for line in draw_moment(moment, look, columns)]
    tips = "--all lists every dig."
    if any(dig.verdict.kind == "needless" for dig in review.digs):
        tips += " sweeper drill makes puzzles of the mistakes."
    return [*summary, *printed([*moments, *paragraph(tips, columns, look.style("dim"))])]
