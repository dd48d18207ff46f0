"""Fair and cruel play."""

from pathlib import Path
from random import Random

import pytest

from sweeper import View, probabilities
from sweeper.engine.position import Position
from sweeper.formats.kinds import save
from sweeper.solver.sampling import sample_layout
from sweeper.storage.records import category
from sweeper.text import InputError
from tests.engine.test_chance import assert_uniform
from tests.support.brute_force import cells_of, fitting_layouts, random_position
from tests.support.command import objects, run
from tests.support.paths import DATA
from tests.support.player import Player
from tests.support.random_games import random_line

FAIR, CRUEL, BOTH = {"fair": True}, {"cruel": True}, {"fair": True, "cruel": True}


def dig(player, cell):
    return player(f"D {cell[0] + 1} {cell[1] + 1}")


def chances_of(got):
    chances = probabilities(View.from_rows(got.board, got.bombs))
    return {(r, c): chances[r][c] for r, c in cells_of(got.board, "#")}


@pytest.mark.parametrize("rules", ["classic", "challenge", "plus"])
@pytest.mark.parametrize("kind", [FAIR, BOTH])
def test_a_bot_that_never_guesses_needlessly_wins_every_fair_game(rules, kind):
    moved = 0
    for seed in range(12):
        random = Random(seed)
        player = Player(
            (9, 8, 22), rules, seed, kind=kind, first_dig=random.choice(["any", "safe"])
        )
        got = player("B")
        while got.state == "playing":
            chances = chances_of(got)
            safe = [cell for cell, chance in chances.items() if not chance]
            got = dig(
                player, random.choice(safe or [cell for cell in chances if chances[cell] < 1])
            )
            got = player("Y") if got.offer else got
        assert (got.state, got.detonated) == ("won", 0)
        moved += len(player.game.redrawn)
    assert moved > 12


def test_each_dig_has_the_outcome_that_the_rules_give_it():
    seen = set()
    for seed in range(60):
        random, kind = Random(seed), [FAIR, CRUEL, BOTH][seed % 3]
        player = Player((7, 7, 11), seed=seed, kind=kind, lives=99, flag_win=False)
        got = player("D 4 4")
        while got.state == "playing":
            chances, truth = chances_of(got), player.truth
            row, col = cell = random.choice(list(chances))
            forced, hits = all(chances.values()), truth[row][col] == "*"
            if 0 < chances[cell] < 1 and kind.get("fair" if forced else "cruel"):
                hits = not forced
            got = dig(player, cell)
            assert (got.board[row][col] == "X") == hits
            assert (player.truth == truth) == (hits == (truth[row][col] == "*"))
            seen.add((forced, hits, player.truth == truth))
    assert len(seen) == 6


def test_a_redraw_is_uniform():
    random, tested = Random(1), 0
    while tested < 8:
        rows, bombs = random_position(random, 9, "#")
        layouts, position = fitting_layouts(rows, bombs), Position.from_rows(rows, bombs)
        if 5 <= len(layouts) <= 40:
            tested += 1
            draws = [
                frozenset(map(position.grid.cell, sample_layout(position, random.random)))
                for _ in range(900)
            ]
            assert set(draws) == set(map(frozenset, layouts))
            assert_uniform(draws, len(layouts))


def test_components_that_vary_in_their_bombs_are_weighed_rightly():
    rows, random = ["#1#1###1#1#"], Random(2)
    position = Position.from_rows(rows, 4)
    draws = [tuple(sample_layout(position, random.random)) for _ in range(1500)]
    assert_uniform(draws, len(fitting_layouts(rows, 4)))


def test_a_forced_first_dig_leaves_every_other_layout_as_likely():
    def after(seed):
        player = Player((3, 2, 2), seed=seed, kind=FAIR, first_dig="any", flood=False)
        player("D 1 1")
        return tuple(player.truth)

    assert_uniform(map(after, range(800)), 10)


def test_nothing_shown_changes_and_a_save_holds_the_redraws(monkeypatch):
    redraws = 0
    for seed in range(60):
        random = Random(seed)
        player = Player((7, 6, 12), "plus", seed, kind=BOTH, lives=99, time_limit=0)
        shown = {}
        for _ in range(30):
            board = player(random_line(random, player, ["UNDO", "UNDO", "REDO"])).board
            shown |= {
                (r, c): board[r][c].replace("X", "*") for r, c in cells_of(board, ".12345678*X")
            }
            assert all(player.truth[r][c] == face for (r, c), face in shown.items())
        player("SAVE game")
        redraws += len(player.game.redrawn)
        with monkeypatch.context() as patch:
            patch.setattr("sweeper.coach.arbiter.new_bombs", None)
            twin = Player()
            assert twin("LOAD game").ok
        assert (twin.state, twin.truth) == (player.state, player.truth)
        for _ in range(8):
            line = random_line(random, player, ["UNDO"])
            assert twin(line) == player(line)
    assert redraws > 60


def test_a_save_whose_redraw_changes_what_was_shown_is_refused():
    player = Player("expert", seed=7, no_guess=True, kind=CRUEL)
    player("D 1 2; SAVE game")
    *header, entry, _ = Path("game").read_text().splitlines()
    for layout in "ff", "f" * 24 + "7", "zz":
        with pytest.raises(InputError, match="damaged"):
            save.restore([*header, f"{entry.partition(' as ')[0]} as {layout}"])


def test_the_game_says_where_it_stepped_in_only_once_it_is_over():
    player = Player("expert", seed=7, no_guess=True, kind=CRUEL, lives=2)
    assert player.game.deal.fair
    assert "Cruel" not in player("D 1 2").message
    assert "Cruel play put a bomb under (1,2)." in player("E").message
    assert category(player.game.deal)[1].endswith("--no-guess --fair --cruel")
    assert "fatal" in player("R").message


def test_past_the_solvers_bound_a_dig_is_played_as_it_lies_and_says_so(monkeypatch):
    monkeypatch.setattr("sweeper.solver.analysis.STEPS", 0)
    got = Player("expert", seed=7, no_guess=True, kind=CRUEL)("D 1 2")
    assert (got.detonated, "too complex" in got.message) == (0, True)


def test_no_bomb_moves_once_the_layout_is_shown():
    player = Player("expert", seed=7, no_guess=True, kind=CRUEL)
    assert "no bomb will move" in player("DIAG").message
    assert player("D 1 2").detonated == 0


@pytest.mark.parametrize("options", ["--fair --board x", "--cruel --diag easy"])
def test_options_that_cannot_combine_are_refused(options):
    done = run("play", *options.split())
    assert (done.code, "moves bombs" in done.err) == (2, True)


def test_what_a_seed_and_moves_give_is_pinned():
    """A failure here is a broken promise."""
    script = "D 5 5\nD 1 1\nD 9 9\nD 1 9\nD 9 1\nE"
    arguments = ("play", 9, 20, "--fair", "--cruel", "--lives", 9, "--seed")
    fair, cruel = (objects(*arguments, seed, stdin=script)[-1] for seed in (1, 2))
    assert "from under (1,1)" in fair["message"]
    assert fair["layout"][:4] == ["12*1.12*1", "1*32.1*21", "12*1.111.", "243211222"]
    assert "under (1,9) and (9,1)" in cruel["message"]
    assert cruel["layout"][:4] == [".1*22*22*", ".13*54*21", "..2***321", "2222322*1"]


def test_what_is_said_afterwards_knows_of_fair_play():
    script = "D 5 5\nD 1 1\nD 9 9\nD 1 9\nREVIEW\nRETRY"
    *_, review, retry = objects("play", "beginner", "--fair", "--cruel", "--seed", 3, stdin=script)
    assert "Fair play made 2 guesses safe" in review["message"]
    assert "Cruel play left 1 risk no chance. No luck" in " ".join(review["message"].split())
    assert "lucky" not in review["message"]
    assert "No bomb will move" in retry["message"]
    assert "fatal" not in retry["message"]


def test_a_save_with_redraws_opens_without_the_solver(monkeypatch):
    monkeypatch.delattr("sweeper.coach.arbiter.new_bombs")
    (got,) = objects("resume", DATA / "version-2-redraws.save")
    assert (got["board"][0], got["board"][8], got["lives"]) == (".1######X", "########X", 7)
