"""The referee of live races: who is there, when a race starts and ends, and who has won.

A room has no thread or timer. It is handed a clock, and :meth:`Room.catch_up` does whatever has
come due. All times are in milliseconds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, count
from random import Random
from typing import Literal, NamedTuple

from sweeper.engine.cells.layout import Deal
from sweeper.engine.levels import Level
from sweeper.racing.ghost import Ghost
from sweeper.racing.racer import SEEDS_TRIED, Racer, check_size, new_race
from sweeper.text import InputError, in_seconds, listed, quoted

COUNTDOWN = 3000
TIME_TO_COME_BACK = 60_000  # For so long, a race waits for a player who has dropped.
#: Once the board is cleared, the others have as long again, within these bounds.
LEAST_GRACE, MOST_GRACE = 30_000, 120_000
LEAST_TIME, TIME_FOR_A_BOMB, MOST_TIME = 300_000, 12_000, 1_800_000  # Of a whole race.

#: In cells, and as a share of them. Such a board is dealt at once.
LONGEST_LIVE_SIDE, MOST_BOMBS = 50, 0.3
MOST_ABSENT = 100  # Players whose wins are remembered after they have left.

BOT = "bot"
SLOWEST_PACE, USUAL_PACE, FASTEST_PACE = 0.1, 0.5, 20  # 3BV a second.

_SAMPLES = 10  # Boards that are dealt at the outset.
_MOST_SEEDS = 10_000  # For one board. A kind that gave the samples will not need so many.

#: A player is ``waiting`` or ``ready`` before a race. One who is ``out`` has given up.
Doing = Literal["waiting", "ready", "racing", "frozen", "dropped", "finished", "out"]


class Seat:
    """A player. It outlasts their connection, so that they can come back to it by name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.is_ready = False
        self.wins = 0
        self.left_at: int | None = None

    @property
    def is_there(self) -> bool:
        return self.left_at is None


class Standing(NamedTuple):
    """All that one player may know of another."""

    seat: Seat
    doing: Doing
    progress: float = 0
    time: int | None = None  # In which they cleared the board.
    bombs: int = 0


class Race:
    def __init__(self, deal: Deal, seats: list[Seat], starts_at: int) -> None:
        self.deal, self.starts_at = deal, starts_at
        self.racers = {seat: Racer(deal) for seat in seats}
        self.bot: tuple[Seat, Ghost] | None = None
        self.phase: Literal["countdown", "running", "over"] = "countdown"
        self.elapsed = -COUNTDOWN
        self.deadline = min(max(LEAST_TIME, TIME_FOR_A_BOMB * deal.layout.bombs), MOST_TIME)
        self.finishers: dict[Seat, int] = {}  # With their times, the first first.
        self._quitters: set[Seat] = set()

    @property
    def winner(self) -> Seat | None:
        return next(iter(self.finishers), None)

    def racer_at(self, seat: Seat) -> Racer:
        """With its clock brought up to the race's."""
        racer = self.racers[seat]
        racer.history.advance(self.elapsed - racer.game.elapsed)
        return racer

    def standings(self) -> list[Standing]:
        """The leader first."""
        found = [self._standing(seat) for seat in self.racers]
        if self.bot:
            seat, ghost = self.bot
            time, progress = self.finishers.get(seat), ghost.progress_at(self.elapsed)
            found.append(Standing(seat, "racing" if time is None else "finished", progress, time))
        places = {seat: place for place, seat in enumerate(self.finishers)}
        return sorted(found, key=lambda one: (places.get(one.seat, len(places)), -one.progress))

    def _standing(self, seat: Seat) -> Standing:
        racer = self.racers[seat]
        doing: Doing = "racing"
        if racer.has_cleared:
            doing = "finished"
        elif seat in self._quitters:
            doing = "out"
        elif not seat.is_there:
            doing = "dropped"
        elif racer.bomb_times and self.racer_at(seat).frozen_for:
            doing = "frozen"
        time = self.finishers.get(seat)
        return Standing(seat, doing, racer.progress, time, len(racer.bomb_times))

    def catch_up(self, now: int) -> None:
        self.elapsed = min(now - self.starts_at, self.deadline)
        if self.elapsed < 0:
            return
        if self.phase == "countdown":
            self.phase = "running"
            for racer in self.racers.values():
                racer.start()
        if self.bot and self.bot[1].times[-1] <= self.elapsed:
            self.finish(self.bot[0], self.bot[1].times[-1])
        awaited = (
            racer.game.playing and (seat.left_at is None or now < seat.left_at + TIME_TO_COME_BACK)
            for seat, racer in self.racers.items()
        )
        if self.elapsed >= self.deadline or not any(awaited):
            self.phase = "over"
            for seat in self.racers:
                self.racer_at(seat).stop()

    def finish(self, seat: Seat, time: int) -> None:
        if not self.finishers:
            seat.wins += 1
            self.deadline = min(time + min(max(time, LEAST_GRACE), MOST_GRACE), self.deadline)
        self.finishers.setdefault(seat, time)

    def give_up(self, seat: Seat) -> None:
        self._quitters.add(seat)
        self.racer_at(seat).stop()


class Room:
    def __init__(
        self,
        level: Level,
        clock: Callable[[], int],
        random: Random,
        tell: Callable[[str], None] = lambda news: None,
    ) -> None:
        """Seeds are drawn from ``random``. It will ``tell`` the host what happens."""
        self.level, self._clock, self._random, self._tell = level, clock, random, tell
        self.seats: list[Seat] = []
        self.race: Race | None = None  # The latest.
        self.bot_pace: float | None = None
        self._bot = Seat(BOT)
        check_size(level.width, level.height, LONGEST_LIVE_SIDE)
        if level.bombs > (most := int(MOST_BOMBS * level.width * level.height)):
            raise InputError(
                f"A live race on {level.width}x{level.height} has at most {most} bombs, which is "
                f"{MOST_BOMBS:.0%} of its cells."
            )
        # These also see to it that a board with no race in it is refused now.
        samples = [new_race(level, self._seeds(SEEDS_TRIED)) for _ in range(_SAMPLES)]
        self.usual_bbbv = sum(deal.layout.bbbv.digs for deal in samples) / _SAMPLES

    @property
    def race_under_way(self) -> Race | None:
        return self.race if self.race and self.race.phase != "over" else None

    def lobby(self) -> list[Standing]:
        """Those who are there for the next race."""
        there = [seat for seat in self.seats if seat.is_there]
        found = [Standing(seat, "ready" if seat.is_ready else "waiting") for seat in there]
        return found + ([Standing(self._bot, "ready")] if self.bot_pace else [])

    def tally(self) -> list[Seat]:
        """Those who have won a race, the best first."""
        winners = [seat for seat in (*self.seats, self._bot) if seat.wins]
        return sorted(winners, key=lambda seat: -seat.wins)

    def join(self) -> Seat:
        seat = Seat(next(name for number in count(1) if not self._named(name := f"guest{number}")))
        self.seats.append(seat)
        self._tell(f"{seat.name} has joined.")
        return seat

    def rename(self, seat: Seat, name: str) -> Seat:
        """If a player of that name has left, it is their seat that is returned."""
        owner = self._named(name)
        if name.casefold() == BOT:
            raise InputError(f"{quoted(name)} is the bot's name. Choose another.")
        if not owner or owner is seat:
            self._tell(f"{seat.name} is now {name}.")
            seat.name = name
            return seat
        race = self.race_under_way
        if race and owner in race.racers and not race.racers[owner].game.playing:
            # Their board would tell the others where the bombs are.
            raise InputError(f"{quoted(name)} is done with this race, and is free once it is over.")
        if owner.is_there or self._is_racing(seat):
            raise InputError(
                f"{quoted(name)} is taken. If that was you, and you were cut off, try again in a "
                "few seconds."
            )
        self._tell(f"{seat.name} is {owner.name}, back again.")
        owner.left_at, owner.is_ready = None, seat.is_ready and not self._is_racing(owner)
        self._vacate(seat)
        return owner

    def leave(self, seat: Seat) -> None:
        self._tell(f"{seat.name} has left.")
        self._vacate(seat)
        self.catch_up()

    def catch_up(self) -> None:
        if race := self.race_under_way:
            race.catch_up(self._clock())
            if race.phase != "over":
                return
            self._tell(outcome(race))
            self._forget_the_absent()
        there = [seat for seat in self.seats if seat.is_there]
        if len(there) + bool(self.bot_pace) >= 2 and all(seat.is_ready for seat in there):
            self._count_down(there)

    def _count_down(self, seats: list[Seat]) -> None:
        deal = new_race(self.level, self._seeds(_MOST_SEEDS))
        race = self.race = Race(deal, seats, self._clock() + COUNTDOWN)
        if self.bot_pace:
            race.bot = self._bot, self._run_of_bot(deal, self.bot_pace)
        for seat in seats:
            seat.is_ready = False
        self._tell(f"A race begins: {listed(one.seat.name for one in race.standings())}.")

    def _seeds(self, how_many: int) -> Iterator[int]:
        return (self._random.getrandbits(32) for _ in range(how_many))

    def _run_of_bot(self, deal: Deal, pace: float) -> Ghost:
        """It spurts and stalls, as a person does, but over the whole board it keeps its pace."""
        assert deal.start
        bbbv = deal.layout.bbbv.digs
        steps = list(accumulate(self._random.expovariate(1) for _ in range(bbbv - 1)))
        times = [round(1000 * bbbv / pace * step / steps[-1]) for step in steps]
        return Ghost(BOT, deal.layout, deal.start, [0, *times])

    def _named(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.name.casefold() == name.casefold()), None)

    def _is_racing(self, seat: Seat) -> bool:
        race = self.race_under_way
        return bool(race and seat in race.racers)

    def _vacate(self, seat: Seat) -> None:
        seat.left_at, seat.is_ready = self._clock(), False
        self._forget_the_absent()

    def _forget_the_absent(self) -> None:
        """But for those in the latest race, and the latest of those who have won one."""
        raced = self.race.racers if self.race else {}
        winners = [seat for seat in self.seats if seat.wins and not seat.is_there][-MOST_ABSENT:]
        self.seats = [
            seat for seat in self.seats if seat.is_there or seat in raced or seat in winners
        ]


def outcome(race: Race) -> str:
    if not race.winner:
        return "Nobody cleared the board."
    return f"{race.winner.name} won, in {in_seconds(race.finishers[race.winner])}."


def pace_in(text: str) -> float:
    """A bot's, as it is typed."""
    with suppress(ValueError):
        if SLOWEST_PACE <= (pace := float(text)) <= FASTEST_PACE:
            return pace
    allowed = f"from {SLOWEST_PACE} to {FASTEST_PACE}"
    raise InputError(f"A bot's pace is its 3BV a second, {allowed}, not {quoted(text)}.")
