"""The activities of a server's guest: the lobby, which also has the results, and the race.

Nothing here gives a guest anything of a board but their own cells, until its race is over.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sweeper.engine.cells.layout import Layout
from sweeper.engine.mouse import MouseAction, Place
from sweeper.engine.play.turn import Turn
from sweeper.racing.racer import Racer, race_on
from sweeper.racing.room import USUAL_PACE, Race, Standing, outcome, pace_in
from sweeper.session import menu
from sweeper.session.command import Command
from sweeper.session.commands import MOVES, commands_for
from sweeper.session.game import words
from sweeper.session.race.racing import RULES, Racing, review_of
from sweeper.session.race.visit import Visit
from sweeper.session.reply import Aside, Block, Chip, Picture, RacerBar, Reply, Shortcut, Table
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage import config
from sweeper.text import InputError, checked_name, in_seconds, listed, minutes, percent_done, plural

MOST_MOVES = 10_000  # In one race. A wasted click counts too.
_MOST_MOUSE_EVENTS = 30_000  # That are kept for a review.
_LAST_SECONDS = 120  # Of a race. They are counted down.
_MOST_NAMED = 5
_RESULTS_LATER = "The results come once everyone is done."
_SETTINGS = ("theme", "keys", "mouse", "auto_flag", "question_marks")


class Lobby(Activity):
    kind = "lobby"
    has_logo = True

    def __init__(self, sitting: Sitting, visit: Visit) -> None:
        super().__init__(sitting)
        self._visit, self._room = visit, visit.room
        self._race_on = visit.room.race_under_way  # As the guest last heard.
        self._reviews: dict[str, Reply] = {}  # A guest who asks again costs the server nothing.

    def greet(self) -> Reply:
        race, name = self._room.race_under_way, self._visit.seat.name
        if self._visit.phase == "over":
            return self._results()
        reply = Reply(f"Welcome! You are {name}. To change that, type NAME and your name.")
        if not race:
            return reply.add("The race starts once everyone here has typed READY.")
        reply.add("A race is on. The next starts once everyone here has typed READY.")
        if any(one.doing == "dropped" for one in race.standings()):
            reply.add("If you were cut off, NAME and your old name gives you your board back.")
        return reply

    def answer(self, line: str) -> Reply:
        reply = super().answer(line)
        if news := self._news():
            news.after(*reply.parts).error = reply.error
            news.ends_sitting = reply.ends_sitting
        return news or reply

    def tick(self, milliseconds: int) -> Reply | None:
        if news := self._news():
            return news
        has_news = self._visit.has_news_of_others(milliseconds)
        return Reply() if has_news and not self.sitting.at_terminal else None

    def _news(self) -> Reply | None:
        self._room.catch_up()
        was_on, race, phase = self._race_on, self._room.race_under_way, self._visit.phase
        self._race_on = race
        if race and phase == "running":
            return self.sitting.enter(LiveRace(self.sitting, self._visit, race))
        if phase == "countdown" and not (self.picture and race is was_on):
            blank = self._no_race.game
            return Reply("Get set...", picture=Picture(blank.grid, blank.board.cells))
        if was_on and not race:
            return Reply(outcome(was_on), *self._waiting_for())
        return None

    @property
    def news_due(self) -> float | None:
        race = self._visit.own_race
        return -race.elapsed if race and race.phase == "countdown" else None

    def conclude(self, reply: Reply) -> None:
        self._visit.look_round()

    def on_enter(self) -> Reply:
        if not self._is_counting_down:
            self.picture = None
        return self._results() if self._visit.phase == "over" else Reply()

    def not_a_command(self, word: str, rest: str) -> InputError:
        command = commands_for(LiveRace.kind, at_terminal=False).by_name.get(word)
        if not command:
            return super().not_a_command(word, rest)
        if self._is_counting_down:
            return InputError("The race has not started yet.")
        return InputError("You are not in a race now. READY puts you in the next.")

    # Commands.

    def rename(self, text: str) -> Reply:
        visit, before = self._visit, self._visit.seat
        if not text:
            return Reply(f"You are {before.name}. To change that, type NAME and your name.")
        visit.seat = self._room.rename(before, checked_name(text))
        if visit.seat is before:
            return Reply(f"You are {visit.seat.name}.", *self._waiting_for())
        self._reviews, self.picture = {}, None
        reply = Reply(f"Welcome back, {visit.seat.name}.")
        return reply.add(*self._results().parts) if visit.phase == "over" else reply

    def ready(self, switch: str) -> Reply:
        if self._is_counting_down:
            return Reply("The race is about to start.")
        self._visit.seat.is_ready, self.picture = switch != "off", None
        if switch == "off":
            return Reply("You are not ready.")
        return Reply("You are ready.", *self._waiting_for())

    def bot(self, text: str) -> Reply:
        if text.lower() == "off":
            self._room.bot_pace = None
            return Reply("The bot is out of the next race.")
        pace = self._room.bot_pace = pace_in(text) if text else USUAL_PACE
        seconds = round(self._room.usual_bbbv / pace)
        reply = Reply(f"A bot is in the next race. At pace {pace:g}, it takes about {seconds} s.")
        return reply.add(*self._waiting_for())

    def review(self, every_dig: str) -> Reply:
        if not (racer := self._last_run):
            raise InputError("REVIEW is for your own race, once it is over.")
        if every_dig not in self._reviews:
            self._reviews[every_dig] = review_of(self.sitting, racer, every_dig)
        review = self._reviews[every_dig]
        return Reply(*review.parts, facts=review.facts)

    def quit(self) -> Reply:
        if (race := self._visit.own_race) and race.phase == "countdown":
            race.give_up(self._visit.seat)
        return super().quit()

    def rules(self) -> Reply:
        return Reply(words.GOAL, RULES)

    def help(self) -> Reply:
        basics = [
            ("NAME Ann", "call yourself Ann"),
            ("READY", "be in the next race"),
            ("BOT 0.5", "add a bot of that pace"),
            ("RULES", "a race's rules"),
            ("SET", "theme, keys and mouse"),
            ("QUIT", "leave"),
        ]
        return Reply(Table("", basics))

    @property
    def _next_step(self) -> str:
        lobby = self._room.lobby()
        unready = [one.seat.name for one in lobby if one.doing == "waiting"]
        if not self._visit.seat.is_ready:
            return "Type READY to race."
        if self._room.race_under_way:
            return "The next race waits for this one to end."
        if len(lobby) < 2:
            return "A race takes two: wait for a friend, or type BOT."
        if len(unready) > _MOST_NAMED:
            return f"Waiting for {len(unready)} players."
        return f"Waiting for {listed(unready)}." if unready else ""

    def _waiting_for(self) -> list[Aside]:
        """A screen has it in the title, where it is kept up to date."""
        step = "" if self._is_counting_down else self._next_step
        return [Aside(step)] if step else []

    @property
    def _is_counting_down(self) -> bool:
        return self._visit.phase == "countdown"

    def _results(self) -> Reply:
        race = self._visit.own_race
        assert race
        tally = [f"{seat.name} {seat.wins}" for seat in self._room.tally()[:_MOST_NAMED]]
        reply = Reply("You won!" if race.winner is self._visit.seat else outcome(race))
        if tally:
            reply.add(f"Wins so far: {', '.join(tally)}.")
        return reply.add(Block("READY is for a rematch. REVIEW looks back, and B shows the board."))

    # What is shown.

    @cached_property
    def _no_race(self) -> Racer:
        """It stands in for a board, with nothing open."""
        level = self._room.level
        return Racer(race_on(Layout.deal(level.grid, level.bombs, 0), (0, 0)))

    @property
    def _last_run(self) -> Racer | None:
        race = self._visit.own_race
        return race.racers[self._visit.seat] if race and race.phase == "over" else None

    def board(self) -> Picture | None:
        if not (racer := self._last_run):
            return self.picture
        board = racer.game.board
        return Picture(board.grid, board.cells, board.layout.truth, racer.has_cleared)

    @property
    def title(self) -> str:
        board = self._room.level.in_words
        if self.picture:
            return ""
        if self._visit.phase == "over":
            return f"Results: {board}"
        return f"Lobby: {board}. {self._next_step}"

    @property
    def prompt(self) -> str:
        return "dig> " if self._is_counting_down else "lobby> "

    def chips(self) -> list[Chip]:
        race = self._visit.own_race
        if race and race.phase == "countdown":
            return [Chip(f"Starts in {-(race.elapsed // 1000)}", "alert")]
        return []

    def racer_bars(self) -> Sequence[RacerBar]:
        visit = self._visit
        if self.picture or self._room.race_under_way:
            return visit.racer_bars()
        return [self._row_for(one, has_raced=visit.phase == "over") for one in visit.standings]

    def _row_for(self, standing: Standing, *, has_raced: bool) -> RacerBar:
        seat, time = standing.seat, standing.time
        notes = ["ready" if standing.doing == "ready" else "not ready"]
        if has_raced:
            notes = [percent_done(standing.progress) if time is None else in_seconds(time)]
            notes += ["gave up"] if standing.doing == "out" else []
            notes += [plural(standing.bombs, "bomb")] if standing.bombs else []
            notes += ["ready"] if seat.is_ready else [] if seat.is_there else ["has left"]
        elif seat.wins:
            notes.append(plural(seat.wins, "win"))
        progress = standing.progress if has_raced else None
        return RacerBar(seat.name, progress, ", ".join(notes), seat is self._visit.seat)

    def shortcuts(self) -> Sequence[Shortcut]:
        phase, leave = self._visit.phase, Shortcut("QUIT", "Quit", "")
        if phase == "countdown":
            return [Shortcut("H", tip="help"), leave]
        first = Shortcut("READY", "Rematch" if phase == "over" else "Ready", "")
        if self._visit.seat.is_ready:
            first = Shortcut("READY OFF", "Not ready")
        back = [Shortcut("", "Back", "goes back")] if self.picture else []
        review = [Shortcut("REVIEW", "Review", "")] if self._last_run else []
        bot = Shortcut("BOT OFF", "No bot") if self._room.bot_pace else Shortcut("BOT", "Bot", "")
        return [first, *back, *review, bot, Shortcut("H", tip="help"), leave]

    def as_json(self, reply: Reply, line: int) -> dict[str, Any]:
        racer = self._last_run if self._visit.phase == "over" else None
        return self._visit.as_json(racer or self._no_race, reply, line)


class LiveRace(Racing):
    kind = "live"

    def __init__(self, sitting: Sitting, visit: Visit, race: Race) -> None:
        super().__init__(sitting, race.racer_at(visit.seat))
        self._visit, self._race = visit, race
        self._is_winner_told = False

    def greet(self) -> Reply:
        picture = self.board()._replace(centred=True)
        return Reply(
            "Go!", *([self.first_steps] if self.sitting.at_terminal else []), picture=picture
        )

    def answer(self, line: str) -> Reply:
        was_playing, seat = self.game.playing, self._visit.seat
        reply = super().answer(line)
        if was_playing and self.racer.has_cleared:
            self._race.finish(seat, self.game.elapsed)
            self._is_winner_told = True
            place = len(self._race.finishers)
            reply.add(f"You cleared the board{' first' if place == 1 else ''}!")
            reply.add(_RESULTS_LATER)
        if was_playing and not self.game.playing and (results := self._results()):
            results.error, results.ends_sitting = reply.error, reply.ends_sitting
            return results
        return reply

    def tick(self, milliseconds: int) -> Reply | None:
        if results := self._results():
            return results
        race = self._race
        racer = race.racer_at(self._visit.seat)
        if racer.game.playing and max(racer.moves, len(racer.history.log)) > MOST_MOVES:
            race.give_up(self._visit.seat)
            return Reply(f"A race allows {MOST_MOVES:,} moves, so you are out of this one.")
        if race.winner and not self._is_winner_told:
            self._is_winner_told = True
            left = f"You have {self._seconds_left} s to finish."
            return Reply(outcome(race), *([left] if self.game.playing else []))
        has_news = self._visit.has_news_of_others(milliseconds) and not self.sitting.at_terminal
        return self.news_of_thaw() or (Reply() if has_news else None)

    def _results(self) -> Reply | None:
        self._visit.room.catch_up()
        if self._race.phase != "over":
            return None
        return self.sitting.enter(Lobby(self.sitting, self._visit))

    def conclude(self, reply: Reply) -> None:
        self._visit.look_round()

    def prepare_for(self, command: Command) -> None:
        if command in MOVES.commands and not self.game.playing:
            raise InputError(f"Your race is over. {_RESULTS_LATER}")

    def not_a_command(self, word: str, rest: str) -> InputError:
        if word in commands_for(Lobby.kind, at_terminal=False).by_name:
            return InputError(f"{word.upper()} has to wait until the race is over.")
        return super().not_a_command(word, rest)

    def use_mouse(self, action: MouseAction, place: Place | None) -> str | None:
        """However much the mouse is used, the log stays bounded."""
        self.racer.mouse_events += 1
        if self.racer.mouse_events > _MOST_MOUSE_EVENTS:
            return Activity.use_mouse(self, action, place)
        return super().use_mouse(action, place)

    def end(self) -> Reply:
        if not self.game.playing:
            return Reply("Your race is over.", _RESULTS_LATER)
        self._race.give_up(self._visit.seat)
        return Reply("You gave up.", _RESULTS_LATER, picture=self.board())

    def quit(self) -> Reply:
        self._race.give_up(self._visit.seat)
        return super().quit()

    def board(self, turn: Turn | None = None) -> Picture:
        """Even a player who is done is not shown the layout."""
        return Picture(self.grid, self.game.board.cells, turn=turn)

    @property
    def is_over(self) -> bool:
        return False

    @property
    def _seconds_left(self) -> int:
        return -((self._race.elapsed - self._race.deadline) // 1000)

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.racer.has_cleared:
            has_won = self._race.winner is self._visit.seat
            banner = Chip("You won!" if has_won else "Cleared!", "banner-won", sign="won")
            chips = [banner, Chip(in_seconds(self.game.elapsed))]
        elif not self.game.playing:
            chips = [Chip("You are out")]
        if (left := self._seconds_left) <= _LAST_SECONDS:
            chips.append(Chip(f"ends in {minutes(left)}", "alert", short=minutes(left)))
        return chips

    def racer_bars(self) -> Sequence[RacerBar]:
        return self._visit.racer_bars()

    def shortcuts(self) -> Sequence[Shortcut]:
        if not self.game.playing:
            return [Shortcut("QUIT", "Quit")]
        return [Shortcut("M", f"Mode: {self.history.mode}"), Shortcut("END", "Give up")]

    def as_json(self, reply: Reply, line: int) -> dict[str, Any]:
        return self._visit.as_json(self.racer, reply, line)


def settings(activity: Activity, text: str) -> Reply:
    """A guest's settings last for one visit."""
    if not text:
        rows = [(key, listed(config.words_for(key), "or")) for key in _SETTINGS]
        return Reply("Change one, as in SET theme light.", Table("", rows))
    if menu.setting_in(text)[0] not in _SETTINGS:
        raise InputError(f"A guest can set {listed(_SETTINGS)}.")
    return menu.settings(activity, text)
