"""A guest's place in a room, and what they are told of the others and of the race."""

from __future__ import annotations

from typing import Any

from sweeper.racing.racer import Racer
from sweeper.racing.room import Race, Room, Standing
from sweeper.session.race.racing import race_json
from sweeper.session.reply import RacerBar, Reply
from sweeper.text import in_seconds, percent_done

_REFRESH = 500  # Milliseconds. A guest is told of the others no more often, but in replies.


class Visit:
    """One connection's place in the room, and what it was last told of the others."""

    def __init__(self, room: Room) -> None:
        self.room, self.seat = room, room.join()
        self.standings: list[Standing] = []
        self._age = 0

    def leave(self) -> None:
        self.room.leave(self.seat)

    @property
    def own_race(self) -> Race | None:
        """The latest, if the guest is or was in it."""
        race = self.room.race
        return race if race and self.seat in race.racers else None

    @property
    def phase(self) -> str:
        """A late comer is in the lobby, and so is one who is ready for a rematch."""
        return self.own_race.phase if self.own_race and not self.seat.is_ready else "lobby"

    def look_round(self) -> None:
        race = self.room.race_under_way if self.phase == "lobby" else self.own_race
        self.standings, self._age = race.standings() if race else self.room.lobby(), 0

    def has_news_of_others(self, milliseconds: int) -> bool:
        self._age += milliseconds
        if self._age < _REFRESH:
            return False
        before = self._as_told()
        self.look_round()
        return self._as_told() != before

    def _as_told(self) -> object:
        return [(one.seat.name, one.progress) for one in self.standings]

    def racer_bars(self) -> list[RacerBar]:
        return [
            RacerBar(one.seat.name, one.progress, _in_brief(one), one.seat is self.seat)
            for one in self.standings
        ]

    def as_json(self, racer: Racer, reply: Reply, line: int) -> dict[str, Any]:
        """These keys are promised."""
        race, phase = self.own_race, self.phase
        data = race_json(racer, reply, is_secret=phase != "over") | {
            "race": phase,
            "name": self.seat.name,
            "frozen": racer.frozen_for / 1000,
            "rivals": [
                {"name": one.seat.name, "progress": one.progress}
                for one in self.standings
                if one.seat is not self.seat
            ],
            "line": line or None,
        }
        if race and phase == "running":
            data["time_left"] = (race.deadline - race.elapsed) // 1000
        elif race and phase == "over":
            data["results"] = [
                {
                    "name": one.seat.name,
                    "seconds": None if one.time is None else one.time / 1000,
                    "progress": one.progress,
                    "bombs": one.bombs,
                    "wins": one.seat.wins,
                }
                for one in self.standings
            ]
        else:
            data["state"] = None
        return data


def _in_brief(standing: Standing) -> str:
    if standing.time is not None:
        return in_seconds(standing.time)
    return percent_done(standing.progress) if standing.doing == "racing" else standing.doing
