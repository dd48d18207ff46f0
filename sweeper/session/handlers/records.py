"""Commands that read the player's records. The database is loaded only then."""

from __future__ import annotations

from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import plural


def stats(session: Session, _: None) -> Reply:
    from sweeper.storage.database import Database
    from sweeper.storage.journals import whole_history
    from sweeper.storage.records import category, summaries

    with whole_history(Database()) as database:
        found = summaries(database)
    if not found:
        return Reply("No game has been finished yet. Games on a terminal count; scripts do not.")
    board, rules = category(session.game.deal)
    here = next((one for one in found if (one.board, one.rules) == (board, rules)), None)
    figures = "no game finished yet"
    if here:
        figures = f"{plural(here.games, 'game')}, {plural(here.wins, 'win')}"
        figures += f" ({here.assisted_wins} assisted)" if here.assisted_wins else ""
        figures += f", streak {here.streak}"
        figures += "" if here.best_time is None else f", best time {here.best_time:.2f} s"
    games, wins = sum(one.games for one in found), sum(one.wins for one in found)
    return Reply(
        *([] if session.choosing else [f"{board}, {rules}: {figures}."]),
        f"On all boards: {plural(games, 'game')}, {plural(wins, 'win')}.",
        "sweeper stats shows more.",
    )
