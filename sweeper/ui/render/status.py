"""A script's status line, and the diagnostic's details."""

from __future__ import annotations

from sweeper.session import messages
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import minutes


def fields(session: Session, *, counters: bool = True) -> list[str]:
    game = session.game
    standing = game.standing
    parts = [
        "Paused" if session.paused else standing.state.capitalize(),
        f"bombs left {game.board.bombs_left}",
        f"lives {standing.lives}",
        *(
            [f"detonated {game.board.detonated}", f"safe digs {standing.safe_digs}"]
            if counters
            else []
        ),
        minutes(game.seconds),
    ]
    if game.time_left is not None:
        parts.append(f"{minutes(game.time_left)} left")
    if standing.digs_left is not None:
        parts.append(f"digs left {standing.digs_left}")
    if standing.immunity:
        parts.append("immunity")
    if standing.sweeps:
        parts.append(f"sweeps {standing.sweeps}")
    return parts


def details(session: Session, reply: Reply) -> str:
    """What the diagnostic adds to its picture. The seed and rules are not said twice."""
    game = session.game
    standing = game.standing
    counts = (
        f"Detonated {game.board.detonated}, safe digs {standing.safe_digs}, cells open "
        f"{game.board.opened}, safe cells left {game.board.safe_left}."
    )
    opening = [] if reply.introduces else messages.opening(game)
    return " ".join([*opening, counts, f"On offer: {standing.offer or 'nothing'}."])
