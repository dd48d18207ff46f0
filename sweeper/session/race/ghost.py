"""The activity of racing a ghost, or of setting a time for others to race."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any, ClassVar

from sweeper.engine.cells.grid import label
from sweeper.engine.cells.layout import Deal
from sweeper.engine.levels import LEVELS, Level, level_on
from sweeper.generate.grading import grade_of
from sweeper.racing import code
from sweeper.racing.ghost import NO_NAME, Ghost, Split, splits
from sweeper.racing.racer import FREEZE, SEEDS_TRIED, Racer, new_race, race_on
from sweeper.session import menu
from sweeper.session.command import without_comment
from sweeper.session.game import words
from sweeper.session.game.flow import MAKING
from sweeper.session.race.racing import Racing, race_json, review_of
from sweeper.session.reply import (
    Aside,
    Bar,
    Block,
    Chip,
    Footnote,
    Gap,
    RacerBar,
    Reply,
    Row,
    Sheet,
    Shortcut,
    Verbatim,
)
from sweeper.session.sitting import Sitting
from sweeper.storage.spool import Spool
from sweeper.text import InputError, in_seconds, minutes, percent_done, plural


class GhostRace(Racing):
    """A race is not stored: its code is its record."""

    kind = "race"
    hotkeys: ClassVar = {"f2": "R"}

    def __init__(self, sitting: Sitting, deal: Deal, ghost: Ghost | None) -> None:
        super().__init__(sitting, Racer(deal, Spool), skips_freezes=not sitting.at_terminal)
        self._ghost = ghost
        self._is_ending_told = False
        self._onlooker = None
        if sitting.at_terminal and (ghost or not sitting.games.seeds.are_random):
            from sweeper.storage.looks import Onlooker

            self._onlooker = Onlooker(sitting.games.database, self.history)
        if not sitting.at_terminal:
            self.racer.start()

    def greet(self) -> Reply:
        deal, ghost, reply = self.game.deal, self._ghost, Reply(picture=self.board())
        board = f"{self.grid}, {plural(deal.layout.bombs, 'bomb')}"
        if not ghost:
            reply.add(f"Set a time on {board}, seed {deal.seed}, for a friend to race.")
        else:
            reply.add(
                f"Race {ghost.name} on {board}. The time to beat is {in_seconds(ghost.times[-1])}."
            )
            with self.sitting.work.stoppable("Reading"):
                grade, is_decided = grade_of(ghost.layout, ghost.start)
            if not grade:
                reply.add(f"This board {'needs' if is_decided else 'may need'} a guess.")
        reply.add(*self.about_grid, f"A bomb costs {FREEZE // 1000} s.")
        if start := self.game.closed_start:
            reply.add(Aside(f"Enter opens {label(start)} and starts the race."))
        return reply

    def obey(self, line: str) -> Reply:
        """A level's name starts a race on it."""
        if (name := without_comment(line).lower()) in LEVELS:
            return set_a_time(self.sitting, level_on(self.grid.topology, name), steps=1)
        return super().obey(line)

    def open_start(self) -> Reply:
        opened = super().open_start()
        self.racer.start()
        return Reply("Go!", Aside(opened.message), self.first_steps, picture=opened.picture)

    def tick(self, milliseconds: int) -> Reply | None:
        before, ghost = self.game.elapsed, self._ghost
        self.history.advance(milliseconds)
        if ghost and before < ghost.times[-1] <= self.game.elapsed:
            return Reply(f"{ghost.name} has cleared the board. You can still finish.")
        return self.news_of_thaw()

    def conclude(self, reply: Reply) -> None:
        if self._onlooker:
            self._onlooker.watch()
        if self.is_over and not self._is_ending_told:
            self._is_ending_told = True
            reply.picture = reply.picture or self.board()
            reply.add(*self.result().parts)

    def leave(self) -> list[str]:
        return ["You have given up that race."] if self.game.is_under_way else []

    def last_words(self) -> list[str]:
        """A script is told the result."""
        if self.sitting.at_terminal:
            return []
        state = "unfinished" if self.game.playing else self.game.standing.state
        result = f"Result: {state} after {minutes(self.game.seconds)}"
        if self._ghost and self.racer.has_cleared:
            result += f", {self._margin(self._ghost)}"
        is_untold = self.racer.has_cleared and self.sitting.is_terse
        return [self._code(), result] if is_untold else [result]

    # Commands.

    def result(self) -> Reply:
        """With where the time was gained and lost, and the code to send."""
        if self.game.playing:
            raise InputError("There is a result, and a code, once the board is cleared.")
        if not self.racer.has_cleared:
            return Reply("You gave up, so there is no code.")
        ghost, time, word = self._ghost, in_seconds(self.game.elapsed), self._code()
        if not ghost:
            reply = Reply(Block(f"You cleared the board in {time}."))
        else:
            lead, parts = self._lead(ghost), splits(self.racer, ghost)
            verdict = f"{'You' if lead > 0 else ghost.name} won by {in_seconds(abs(lead))}."
            reply = Reply(Block(f"{verdict if lead else 'It is a tie.'} You took {time}."), Gap())
            reply.add(Sheet(list(_table(parts, ghost.name)), "\n".join(map(_in_words, parts))))
        self.sitting.games.race_code = word
        send = f"Send this code {'back' if ghost else 'to a friend'}, all of it."
        reply.add(Gap(), Block(f"{send} They race it with: sweeper race CODE"), Verbatim(word))
        if not self.sitting.settings.name:
            reply.add(Block("It has no name yet. To sign it, type NAME and your name."))
        if self.sitting.at_terminal:
            reply.add(
                Footnote("R deals a new board, RETRY is this one again, and REVIEW looks back.")
            )
        return reply

    def sign(self, name: str) -> Reply:
        reply = Reply(f"Your codes are signed {self._name}.")
        if name:
            trouble = menu.settings(self, f"name {name}").error
            reply = Reply(f"Your codes are now signed {self._name}.", error=trouble)
        return reply.add(*self.result().parts) if self.racer.has_cleared else reply

    def reset(self) -> Reply:
        return set_a_time(self.sitting, Level.on(self.grid, self.game.deal.layout.bombs), steps=1)

    def retry(self) -> Reply:
        """With no ghost, the time that has just been set becomes one."""
        ghost = self._ghost or (
            self._own_ghost("your last run") if self.racer.has_cleared else None
        )
        return self.sitting.enter(GhostRace(self.sitting, self.game.deal, ghost))

    def wait(self, seconds: int) -> Reply:
        if not self.game.is_under_way:
            return Reply("The clock is not running.")
        news = self.tick(1000 * seconds) or Reply()
        return news.after(f"The clock now shows {minutes(self.game.seconds)}.")

    def end(self) -> Reply:
        self.racer.stop()
        return Reply(picture=self.board(), ends_sitting=not self.sitting.at_terminal)

    def review(self, every_dig: str) -> Reply:
        if self.game.playing:
            raise InputError("REVIEW is for a race that is over.")
        return review_of(self.sitting, self.racer, every_dig)

    def _own_ghost(self, name: str) -> Ghost:
        deal = self.game.deal
        assert deal.start
        return Ghost(name, deal.layout, deal.start, self.racer.times)

    def _code(self) -> str:
        return code.write(self._own_ghost(self._name))

    @property
    def _name(self) -> str:
        return self.sitting.settings.name or NO_NAME

    def _lead(self, ghost: Ghost) -> int:
        """In milliseconds, of a player who has cleared the board."""
        return ghost.times[-1] - self.game.elapsed

    def _margin(self, ghost: Ghost) -> str:
        lead = self._lead(ghost)
        side = f"{in_seconds(abs(lead))} {'ahead of' if lead > 0 else 'behind'}"
        return f"{side if lead else 'level with'} {ghost.name}"

    # What is shown.

    def chips(self) -> list[Chip]:
        if self.game.playing:
            return super().chips()
        banner = Chip("You gave up")
        if self.racer.has_cleared and self._ghost and self._lead(self._ghost) <= 0:
            banner = Chip(f"Cleared, {self._margin(self._ghost)}", "alert", short="Cleared")
        elif self.racer.has_cleared:
            banner = Chip("You won!" if self._ghost else "Cleared!", "banner-won", sign="won")
        return [banner, *map(Chip, words.time_and_speed(self.game))]

    def racer_bars(self) -> Sequence[RacerBar]:
        def bar(name: str, progress: float, times: Sequence[int], is_own: bool) -> RacerBar:
            note = in_seconds(times[-1]) if progress == 1 else percent_done(progress)
            return RacerBar(name, progress, note, is_own)

        bars = [bar("you", self.racer.progress, self.racer.times, True)]
        if ghost := self._ghost:
            bars.append(bar(ghost.name, self._progress_of(ghost), ghost.times, False))
        return bars

    def _progress_of(self, ghost: Ghost) -> float:
        return ghost.progress_at(self.game.elapsed) if self.game.started else 0

    def shortcuts(self) -> Sequence[Shortcut]:
        if self.game.closed_start:
            ways_out = [Shortcut("MENU", "Menu"), Shortcut("QUIT", "Quit")]
            return [Shortcut("", "Start", "opens the marked cell, and starts the race"), *ways_out]
        if self.game.playing:
            mode = Shortcut("M", f"Mode: {self.history.mode}")
            return [mode, Shortcut("END", "Give up")]
        return [
            *([Shortcut("CODE", "Code", "")] if self.racer.has_cleared else []),
            Shortcut("R", "New race", "new race"),
            Shortcut("RETRY", "Retry", ""),
            Shortcut("REVIEW", "Review", ""),
            *super().shortcuts(),
        ]

    def as_json(self, reply: Reply, line: int) -> dict[str, Any]:
        """These keys are promised."""
        ghost, data = self._ghost, race_json(self.racer, reply, is_secret=False)
        data["rivals"] = (
            [{"name": ghost.name, "progress": self._progress_of(ghost)}] if ghost else []
        )
        if self.racer.has_cleared:
            data["code"] = self._code()
        if self.racer.has_cleared and ghost:
            data["lead"] = self._lead(ghost) / 1000
            data["splits"] = [
                {"progress": one.ends, "seconds": one.own, "rival_seconds": one.rivals}
                for one in splits(self.racer, ghost)
            ]
        return data | {"line": line}


def _stretch(split: Split) -> str:
    return f"{percent_done(split.begins)} to {percent_done(split.ends)}"


def _verb(split: Split) -> str:
    return "gained" if split.gain > 0 else "lost" if split.gain else "level"


def _in_words(split: Split) -> str:
    seconds = f" {abs(split.gain):.2f} s" if split.gain else ""
    bombs = f", {plural(split.bombs, 'bomb')}" if split.bombs else ""
    return f"{_stretch(split)}: {_verb(split)}{seconds}{bombs}."


def _table(parts: list[Split], rival: str) -> Iterator[Row]:
    most, width = max(abs(one.gain) for one in parts), max(len(rival), 10)
    yield [("key", f"{'Of the 3BV':12}{'you':>10}  {rival:>{width}}")]
    for one in parts:
        role = "good" if one.gain > 0 else "error" if one.gain else "dim"
        yield [
            ("", f"{_stretch(one):12}{one.own:8.2f} s  {one.rivals:{width - 2}.2f} s"),
            (role, f"   {_verb(one):6}{abs(one.gain):7.2f} s"),
            Bar(abs(one.gain) / (most or 1), role),
            ("dim", f" {plural(one.bombs, 'bomb')}" if one.bombs else ""),
        ]


def set_a_time(sitting: Sitting, level: Level, *, steps: int = 0) -> Reply:
    """A seed that counts up goes on by so many ``steps``."""
    seeds = sitting.games.seeds
    with sitting.work.stoppable(MAKING):
        deal = new_race(level, islice(map(seeds.next, count(steps)), SEEDS_TRIED))
    seeds.dealt(deal.seed)
    return sitting.enter(GhostRace(sitting, deal, None))


def race_against(sitting: Sitting, ghost: Ghost) -> Reply:
    return sitting.enter(GhostRace(sitting, race_on(ghost.layout, ghost.start), ghost))
