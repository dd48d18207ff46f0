"""Random routes through several sittings: no record follows a look, and an honest win gets one.

The model knows only what a player would: what each reply showed, and which commands they gave.
"""

import os
from collections import Counter, defaultdict
from datetime import date
from itertools import count
from random import Random

import pytest
from click.testing import CliRunner

from sweeper.cli.analyse import analyse
from sweeper.cli.drill import drill
from sweeper.cli.replay import replay
from sweeper.cli.resume import find_game
from sweeper.generate.daily import daily_deal
from sweeper.session import options
from sweeper.storage import games, library
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.ui.terminal import Terminal

pytestmark = pytest.mark.usefixtures("quick_disk")

ROUTES = 80
MONDAY = date(2026, 3, 2)
COACH = ["HINT", "NUDGE", "ODDS", "WHY 1 1", "AUTO", "DIAG", "EXPORT text"]
LOOKS = [(analyse, []), (replay, ["--review"]), (drill, ["--count", "1"])]


def board_of(deal):
    return deal.seed, deal.origin


class Model:
    def __init__(self, random, sit):
        self.random, self.sit = random, sit
        self.cells = defaultdict(set)  # By board: every cell that any game has shown.
        self.answered = set()  # The boards whose answer has been looked at.
        self.saves = {}  # Each file's board.
        self.seconds = count(10_000, -1)  # Every win is the quickest yet.
        self.outcomes, self.route = Counter(), []
        self.player = None
        self.open_sitting("play")

    @property
    def game(self):
        return self.player.game

    def open_sitting(self, how):
        self.route.append(how)
        if self.player:
            self.random.choice([self.player.leave, self.player.be_killed])()
        self.is_choosing_seeds = how == "play --seed"
        seed = self.random.randrange(3) if self.is_choosing_seeds else None
        self.player = self.sit((9, 9, 12), seed=seed)
        with whole_history(Database()) as history:
            unfinished = [
                str(one.number)
                for one in library.listings(history, library.Query.own("unfinished"))
            ]
        self.is_unbroken = False
        if how == "daily":
            self.player.begin_daily(MONDAY)
        elif how == "resume" and (choices := [*unfinished, *self.saves]):
            self.player.go_on_with(
                find_game(self.random.choice(choices), Terminal.own(), "unfinished")
            )
        else:
            self.is_unbroken = not self.is_choosing_seeds
        self.type("B")

    def type(self, line):
        self.route.append(line)
        board, history = board_of(self.game.deal), self.player.history
        had_result, was_answered = history.first_result, board in self.answered
        got = self.player(line)
        now = board_of(self.game.deal)
        word = line.split()[0]
        if word in ("LOAD", "BACK", "RETRY") and got.ok:
            self.is_unbroken = False
            self.is_choosing_seeds &= word != "LOAD"
        if word == "R":
            self.is_choosing_seeds |= "seed" in line
            self.is_unbroken = not self.is_choosing_seeds
        if got.state == "won" and not had_result and now == board and word in ("D", "AUTO"):
            self.check_win(got, was_answered or word == "AUTO")
        shown = {
            (row, col)
            for row, faces in enumerate(got.board)
            for col, face in enumerate(faces)
            if face not in "#F"
        }
        knows_more = bool(self.cells[now] - shown) and not self.game.closed_start
        if knows_more or "layout" in vars(got) or line in COACH or (word == "UNDO" and got.ok):
            self.answered.add(now)
        if word == "RETRY":
            self.answered.add(board)
        self.cells[now] |= shown
        return got

    def check_win(self, got, was_answered):
        is_honest = self.is_unbroken and not was_answered
        assert ("best time" in got.message) == is_honest, "; ".join(self.route)
        assert got.assisted or not was_answered, "; ".join(self.route)
        self.outcomes["record" if is_honest else "looked" if was_answered else "no record"] += 1
        if "share" in vars(got):
            assert ("no help" in got.share) == (not was_answered), "; ".join(self.route)
            self.outcomes["daily, helped" if was_answered else "daily, no help"] += 1

    def hidden(self, bomb):
        layout, seen = self.game.board.layout, self.game.position()
        return [
            f"{row + 1} {col + 1}"
            for row, col in seen.hidden()
            if layout.is_bomb((row, col)) == bomb
        ]

    def dig(self, bomb=False):
        if self.game.closed_start:
            self.type("D {} {}".format(*(at + 1 for at in self.game.closed_start)))
        if self.game.playing and (cells := self.hidden(bomb)):
            self.type(f"D {self.random.choice(cells)}")

    def win(self):
        self.dig()
        self.type(f"WAIT {max(0, next(self.seconds) - self.game.seconds)}")
        while self.game.playing and self.hidden(False):
            self.dig()

    def save(self):
        name = f"game-{len(self.saves)}"
        self.type(f"SAVE {name}")
        self.saves[name] = board_of(self.game.deal)

    def look(self):
        """From another terminal, at a save or a stored game."""
        command, flags = self.random.choice([*LOOKS, (replay, ["--speed", "1e9"])])
        sources = dict(self.saves)
        with whole_history(Database()) as history:
            for one in (
                library.listings(history, library.Query.own("unfinished"))
                if command is not analyse
                else ()
            ):
                sources[str(one.number)] = board_of(
                    games.fetch(history, one.number).history.game.deal
                )
        if sources:
            mine = [name for name in sources if sources[name] == board_of(self.game.deal)]
            source = self.random.choice(mine or list(sources))
            self.route.append(f"{command.name} {source} {flags}")
            with open(os.devnull, "rb") as no_lines:
                done = CliRunner().invoke(command, [source, *flags], no_lines)
            assert done.exit_code == 0, done.output
            board = sources[source]
            shows_start_early = board == board_of(daily_deal(MONDAY)) and not self.cells[board]
            if "--speed" not in flags or shows_start_early:
                self.answered.add(board)

    def step(self):
        random = self.random
        steps = [
            (8, self.dig),
            (1, lambda: self.dig(bomb=True)),
            (4, self.win),
            (4, self.save),
            (2, self.look),
            (1, lambda: self.type(random.choice([*COACH, "UNDO"]))),
            (4, lambda: self.type("R")),
            (4, lambda: self.type(random.choice(["RETRY", "BACK", "BACK", "END", "R seed 1"]))),
            (2, lambda: self.saves and self.type(f"LOAD {random.choice(list(self.saves))}")),
            (
                4,
                lambda: self.open_sitting(
                    random.choice(["play", "play --seed", "daily", "resume"])
                ),
            ),
        ]
        (act,) = random.choices([act for _, act in steps], [weight for weight, _ in steps])
        act()


def test_no_record_follows_a_look_and_an_honest_win_gets_one(sit, monkeypatch, tmp_path):
    outcomes = Counter()
    for route in range(ROUTES):
        random, folder = Random(route), tmp_path / str(route)
        folder.mkdir()
        monkeypatch.chdir(folder)
        monkeypatch.setenv("SWEEPER_HOME", str(folder / "home"))
        monkeypatch.setattr(
            options, "random_seed", lambda random=random: random.randrange(99, 2**29)
        )
        model = Model(random, sit)
        if route % 2:
            model.open_sitting("daily")
        for _ in range(30):
            model.step()
        model.player.leave()
        outcomes += model.outcomes
    assert len(outcomes) == 5, outcomes  # The routes have met every kind of win.
