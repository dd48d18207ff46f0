"""Commands that start a game, or go back to one."""

from __future__ import annotations

from datetime import date
from itertools import count
from typing import TYPE_CHECKING, cast

from sweeper.engine.cells.grid import label
from sweeper.engine.cells.layout import Deal, Grade
from sweeper.engine.levels import Level
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.session.arguments import NewGame
from sweeper.session.game.play import Play
from sweeper.session.games import Kept
from sweeper.session.options import Options, Seeds
from sweeper.session.reply import Reply
from sweeper.session.sitting import Activity, Sitting
from sweeper.text import InputError

if TYPE_CHECKING:
    from sweeper.formats.kinds.save import Saved

MAKING = "Making the board"

_GUIDED_LEVEL = Level(8, 8, 9, "challenge")


def enter(sitting: Sitting, kept: Kept, *lead: str) -> Reply:
    if kept.is_guided:
        from sweeper.session.game.guide import GuidedPlay

        return sitting.enter(GuidedPlay(sitting, kept), *lead)
    return sitting.enter(Play(sitting, kept), *lead)


def begin(
    sitting: Sitting, deal: Deal, *, is_guided: bool = False, has_peeked: bool = False
) -> Reply:
    """Start a game. If the player ``has_peeked``, they have been shown its layout already."""
    games, was_over = sitting.games, sitting.activity.is_over
    kept = games.start(deal)
    kept.is_guided = is_guided
    if has_peeked:
        kept.history.note("peek")
    reply = enter(sitting, kept)
    if games.set_aside and sitting.at_terminal and not was_over:
        reply.add("BACK resumes the game that you left.")
    return reply


def go_on_with(sitting: Sitting, saved: Saved, lead: str = "Resumed:") -> Reply:
    kept, notices = sitting.games.adopt(saved)
    return enter(sitting, kept, *notices, lead)


def _go_back(sitting: Sitting, kept: Kept) -> Reply:
    return enter(sitting, sitting.games.go_back(kept), "Resumed:")


def level(activity: Activity, name: str) -> Reply:
    sitting, games = activity.sitting, activity.sitting.games
    old = games.current.history if games.current else None
    is_played = old and (old.game.started or old.game.deal.retry)
    with sitting.work.stoppable(MAKING):
        deal = games.options.deal(
            games.options.level(name), games.seeds.next(1 if is_played else 0)
        )
    reply = begin(sitting, deal)
    # With no move made, a seed that counts up stays the same, and so may the board.
    is_same = old and (deal.seed, deal.layout) == (old.game.deal.seed, old.game.deal.layout)
    if old and old.assisted and is_same and games.current:
        games.current.history.note("peek" if old.game.fixed else "assist")
    return reply


def guided(activity: Activity, grade: str) -> Reply:
    sitting = activity.sitting
    options = Options(grade=cast(Grade, grade or "basic"))
    deals = (options.deal(_GUIDED_LEVEL, sitting.games.seeds.next(step)) for step in count(1))
    with sitting.work.stoppable(MAKING):
        deal = next(filter(_leaves_half_to_the_player, deals))
    return begin(sitting, deal, is_guided=True)


def _leaves_half_to_the_player(deal: Deal) -> bool:
    """On so small a board, the start alone may open nearly every safe cell."""
    board = GameState(deal).board
    return board.safe_left >= board.opened


def daily(activity: Activity, day: date | None = None) -> Reply:
    """Resume or start the first attempt, or else a game for practice."""
    from sweeper.generate.daily import daily_deal

    sitting, games = activity.sitting, activity.sitting.games
    day = day or date.today()
    if (
        isinstance(activity, Play)
        and activity.game.deal.daily == str(day)
        and activity.game.playing
    ):
        return Reply("This is today's board.", picture=activity.board())
    saved, is_over = games.daily_attempt(day.isoformat())
    if saved and not is_over:
        return take_up(sitting, saved)
    if saved:
        games.note_daily_result(saved.history.until_first_result())
    with sitting.work.stoppable(MAKING):
        deal = daily_deal(day)
    reply = begin(sitting, deal._replace(retry=is_over))
    if is_over:
        reply.after("You have played this board, so this game is only practice.")
    elif games.are_stored and day > date.today():
        reply.after("That day has not come yet. Your result will join the streak when it does.")
    return reply


def reset(play: Play, wanted: NewGame) -> Reply:
    sitting, old, (bombs, seed) = play.sitting, play.game.deal, wanted
    seeds = sitting.games.seeds
    if old.origin == "file" and bombs is None and seed is None:
        deal = old._replace(seed=seeds.next(), retry=False)
        return begin(sitting, deal, has_peeked=play.history.peeked)
    with sitting.work.stoppable(MAKING):
        deal = Options.of(old).deal_on(
            old.layout.grid,
            old.layout.bombs if bombs is None else bombs,
            old.rules,
            seeds.next() if seed is None else seed,
        )
    if seed is not None:
        sitting.games.seeds = Seeds(seed)
    return begin(sitting, deal, is_guided=play.kept.is_guided)


def retry(play: Play) -> Reply:
    play.history.note("assist")  # If it is unfinished, the retry may give its layout away.
    return play_again(play.sitting, play.history, is_guided=play.kept.is_guided)


def play_again(sitting: Sitting, history: History, *, is_guided: bool = False) -> Reply:
    old = history.game
    # The layout is as the first dig left it, and from now on no dig moves a bomb.
    kept = sitting.games.start(old.deal._replace(layout=old.board.layout, retry=True))
    kept.is_guided, new = is_guided, kept.history.game
    if history.peeked or (old.fixed and (not new.fixed or new.may_redraw)):
        kept.history.note("peek")
    reply = enter(sitting, kept)
    if old.fixed and old.deal.is_fair_or_cruel:
        reply.after("No bomb will move.")
    digs = (move.cell for entry in history.log for move in entry.moves if move.action == "dig")
    if not old.deal.start and (first_dig := next(digs, None)):
        reply.add(f"Last time you began at {label(first_dig)}.")
        sitting.activity.focus = first_dig
    return reply.after("The same board again, for no record.")


def take_up(sitting: Sitting, saved: Saved) -> Reply:
    """Go on with a stored game. If it is one that is in hand, that is not forked."""
    kept = next((kept for kept in sitting.games.in_hand() if kept.token == saved.token), None)
    return _go_back(sitting, kept) if kept else go_on_with(sitting, saved)


def back(activity: Activity) -> Reply:
    sitting = activity.sitting
    if kept := activity.game_to_resume:
        return _go_back(sitting, kept)
    if not sitting.at_terminal:
        raise InputError("There is no game to go back to.")
    if isinstance(activity, Play):
        raise InputError("There is no game to go back to. RESUME looks for an earlier one.")
    return activity.run("MENU")


def resume(activity: Activity) -> Reply:
    """As BACK, but it also looks among the stored games."""
    sitting, games = activity.sitting, activity.sitting.games
    kept = next((kept for kept in games.in_hand() if kept.history.game.is_under_way), None)
    if not kept:
        with sitting.work.stoppable("Loading"):
            saved, notices = games.latest_unfinished()
        kept = next((one for one in games.in_hand() if not saved or one.token == saved.token), None)
        if saved and not kept:
            return go_on_with(sitting, saved).after(*notices)
    if not kept:
        raise InputError("There is no unfinished game.")
    if isinstance(activity, Play) and activity.kept is kept:
        others = "GAMES lists any others."
        return Reply("This is the latest unfinished game.", others, picture=activity.board())
    return _go_back(sitting, kept)
