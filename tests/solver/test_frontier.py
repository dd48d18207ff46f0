"""The frontier that is kept from move to move, against the solver that starts afresh."""

from random import Random

import pytest

from sweeper.coach.review import verdict_on
from sweeper.coach.running_judge import RunningJudge
from sweeper.engine.cells.bitboard import apply_patches
from sweeper.engine.cells.grid import COVERED, DIGGABLE
from sweeper.engine.play.effects import EFFECTS
from sweeper.solver.analysis import AnalysisWithoutTotal, analyse
from sweeper.solver.frontier import frontier_of
from sweeper.training.game_review import review_game
from tests.support.brute_force import cells_of
from tests.support.player import Player

SIZES = [(5, 70), (70, 5), (19, 20), (20, 41), (45, 30), (70, 24)]


def random_game(seed):
    """A player, and lines for it that dig, blunder, mark, undo, bring effects and redraw."""
    random = Random(seed)
    width, height = random.choice(SIZES)
    kind = random.choice([{}, {}, {"fair": True, "cruel": True}])
    bombs = int(width * height * random.choice([0.1, 0.17, 0.24]))
    player = Player((width, height, bombs), seed=seed, kind=kind, lives=99, flag_win=False)

    def lines():
        for _ in range(70):
            got = player("B")
            if got.state != "playing":
                return
            row, col = random.choice(cells_of(got.board, "#?F") or [(0, 0)])
            effect = random.choice([name for name in EFFECTS if name != "limit"])
            others = [f"{letter} {row + 1} {col + 1}" for letter in "DDDFFQS"]
            others += ["UNDO", "UNDO", "REDO", f"EFFECT {effect}", f"EFFECT {effect}"]
            position = player.game.position()
            safe = [position.grid.cell(at) for at in analyse(position).certain(bomb=False)]
            digs = " ".join(f"{r + 1} {c + 1}" for r, c in random.sample(safe, min(3, len(safe))))
            yield f"D {digs}" if digs and random.random() < 0.6 else random.choice(others)

    return player, lines()


@pytest.mark.parametrize("seed", range(24))
def test_it_proves_just_what_the_fresh_solver_does(seed):
    player, lines = random_game(seed)
    game = player.game
    frontier, cells = frontier_of(game.position()), bytearray(game.board.cells)
    for line in lines:
        player(line)
        patches = player.turn.patches if player.turn else []
        frontier.apply(patches)
        apply_patches(cells, patches)
        assert frontier.cells == cells == game.board.cells
        fresh = AnalysisWithoutTotal(game.position())
        unknown = [at for at, face in enumerate(cells) if face in COVERED + b"/"]
        assert list(filter(frontier.is_safe, unknown)) == fresh.certain(bomb=False)
        assert frontier.bombs() == fresh.certain(bomb=True)
        if not frontier.total_may_matter():
            assert analyse(game.position()).certain(bomb=False) == fresh.certain(bomb=False)


@pytest.mark.parametrize("seed", range(12))
def test_a_review_judges_each_dig_as_a_fresh_look_does(seed, monkeypatch):
    player, lines = random_game(seed)
    for line in lines:
        player(line)
    running = review_game(player.history).digs
    pattern, strict = RunningJudge.pattern, player.game.deal.is_fair_or_cruel

    def fresh_verdict(self, cell):
        return verdict_on(self.position(), cell, fair_or_cruel=strict)

    def fresh_pattern(self, cell, verdict):
        return pattern(RunningJudge(self.position()), cell, verdict)

    monkeypatch.setattr(RunningJudge, "verdict", fresh_verdict)
    monkeypatch.setattr(RunningJudge, "pattern", fresh_pattern)
    assert review_game(player.history).digs == running


@pytest.mark.parametrize("seed", range(12))
def test_auto_leaves_no_move_that_the_fresh_solver_proves(seed):
    player, lines = random_game(seed)
    for line in lines:
        player(line)
    detonated = player("B").detonated
    got = player("AUTO")
    assert got.detonated == detonated
    if got.state == "playing":
        position = player.game.position()
        analysis = analyse(position)
        assert not [at for at in analysis.certain(bomb=False) if position.cells[at] in COVERED]
        assert not [at for at in analysis.certain(bomb=True) if position.cells[at] in DIGGABLE]


def test_auto_uses_the_total_on_a_large_board_too():
    rows = ["." * 120] * 98 + ["**" + "." * 118, ".*" + "." * 118]  # A corner is walled off.
    got = Player(rows, flag_win=False)("D 1 100; AUTO")
    assert (got.reason, got.board[-1][0]) == ("cleared", "3")


def test_a_very_long_turn_is_told_saved_and_undone_whole():
    player = Player((120, 100, 1900), no_guess=True, flag_win=False)
    before = player("B").board
    got = player("AUTO")
    assert (got.reason, f"Dug {got.safe_digs} cells" in got.message) == ("cleared", True)
    assert got.safe_digs > 2000
    loaded = player("SAVE game; R; LOAD game")
    assert (loaded.board, loaded.safe_digs, player("UNDO").board) == (
        got.board,
        got.safe_digs,
        before,
    )
