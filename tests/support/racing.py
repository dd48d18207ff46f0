"""Races in this process, on a clock that the test moves."""

from random import Random
from types import SimpleNamespace

from sweeper import View, hint
from sweeper.engine.levels import LEVELS
from sweeper.racing.room import COUNTDOWN, Room
from sweeper.session.games import Games
from sweeper.session.options import Options
from sweeper.session.race import choosing
from sweeper.session.race.live import Lobby
from sweeper.session.race.visit import Visit
from sweeper.session.sitting import Sitting
from tests.support.brute_force import around, cells_of
from tests.support.player import Player


def safe_dig(board, bombs):
    return str(hint(View.from_rows(board, bombs=bombs)).move)


def dig_on_a_bomb(layout, board):
    return next(f"D {r + 1} {c + 1}" for r, c in cells_of(layout, "*") if board[r][c] == "#")


def share_solved(layout, board):
    """The 3BV, worked out apart from the product's."""
    units, seen = [], set()
    for cell in cells_of(layout, "."):
        if cell not in seen:
            opening = [cell]
            seen.add(cell)
            for one in opening:
                found = [(r, c) for r, c in around(layout, one) if layout[r][c] == "."]
                opening += [other for other in found if other not in seen]
                seen.update(found)
            units.append(opening)
    numbers = cells_of(layout, "12345678")
    units += [[cell] for cell in numbers if not seen.intersection(around(layout, cell))]
    return sum(all(board[r][c] not in "#F?" for r, c in unit) for unit in units) / len(units)


class Racer(Player):
    """One who races what ``sweeper race`` would be given."""

    def __init__(self, *words, seed=7, **options):
        super().__init__(None, seed=seed, **options)
        self.reply = self.sitting.conclude(choosing.begin(self.sitting, list(map(str, words))))

    @property
    def history(self):
        return self.activity.history

    def clear(self, gaps=(1000,)):
        """Before each dig, so many milliseconds pass, in turn. It gives every reply."""
        replies = [self("B")]
        while replies[-1].state == "playing":
            row, col = next(
                (r, c)
                for r, c in cells_of(self.truth, ".12345678")
                if replies[-1].board[r][c] == "#"
            )
            replies.append(self(f"D {row + 1} {col + 1}", gaps[len(replies) % len(gaps)]))
        return replies


class Party:
    def __init__(self, level="intermediate", seed=0):
        self.now, self.guests = 0, []
        self.room = Room(LEVELS.get(level, level), lambda: self.now, Random(seed))

    def join(self, name=None, **options):
        guest = Guest(self, **options)
        self.guests.append(guest)
        if name:
            assert guest(f"NAME {name}").ok
        return guest

    def wait(self, milliseconds):
        self.now += milliseconds
        for guest in self.guests:
            guest.hear(guest.sitting.tick(milliseconds), 0)

    def race(self, *names):
        """With all who are there, and these."""
        for name in names:
            self.join(name)
        for guest in self.guests:
            guest("READY")
        self.wait(0)
        self.wait(COUNTDOWN)
        return self.guests[:]

    @property
    def layout(self):
        return self.room.race.deal.layout.rows()


class Guest(Player):
    def __init__(self, party, has_screen=False):
        self.party, self.visit, self.heard = party, Visit(party.room), []
        self.games = Games(Options(), None, at_terminal=has_screen)
        self.sitting = Sitting(self.games, has_screen=has_screen, is_guest=True)
        self.hear(self.sitting.conclude(self.sitting.enter(Lobby(self.sitting, self.visit))), 0)

    def __call__(self, lines):
        for line in lines.split(";"):
            self.hear(self.sitting.answer(line), 1)
        return self.last

    def hear(self, reply, line):
        if reply:
            self.reply = reply
            self.heard.append(self.activity.as_json(reply, line))

    @property
    def last(self):
        return SimpleNamespace(**self.heard[-1])

    def dig(self, times=1):
        for _ in range(times):
            self(safe_dig(self.last.board, self.last.bombs))
        return self.last

    def clear(self):
        while self.last.state == "playing":
            self.dig()
        return self.last

    def drop(self):
        self.party.guests.remove(self)
        self.visit.leave()
