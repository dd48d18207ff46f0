"""The status line, and the diagnostic's details."""

from __future__ import annotations

from sweeper.session import messages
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


def details(session: Session) -> str:
    game = session.game
    standing = game.standing
    return (
        f"{' '.join(messages.opening(game))} Detonated {game.board.detonated}, safe digs "
        f"{standing.safe_digs}, "
        f"cells open {game.board.opened}, safe cells left {game.board.safe_left}. "
        f"On offer: {standing.offer or 'nothing'}."
    )
