"""Where the time went: pauses, travel, wasted clicks, and the patterns that slow a player down."""

import re

import pytest

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import PATTERNS
from sweeper.themes import PLAIN
from sweeper.training.cut import puzzles_of
from sweeper.training.pace import pace_of
from sweeper.training.timing import timed_moves
from sweeper.ui.render.text import printed
from sweeper.ui.render.words import lay_out
from tests.support.command import objects, run
from tests.support.model_player import model_game
from tests.support.paths import SAMPLES, needs_samples
from tests.support.player import Player
from tests.support.replay_writers import clicks

ROWS = [".*....", "......", "....*.", "*....."]


def wastes(player):
    return {one.kind: (one.clicks, one.cells) for one in pace_of(player.history).wastes}


def test_each_dig_has_its_time_and_its_pause():
    player = Player(ROWS, "classic")
    player("D 1 6; WAIT 2; F 1 2; WAIT 3; C 1 3; WAIT 4; UNDO; WAIT 1; D 4 6 3 6; END; SAVE game")
    digs = objects("replay", "game", "--review")
    assert [(dig["time"], dig["pause"]) for dig in digs] == [(0, 0), (5, 3), (10, 1), (10, 0)]
    assert player("REVIEW").review == digs


@pytest.mark.parametrize(("pattern", "seed"), [("1-1", 0), ("1-1", 1), ("1-2", 2), ("1-2-1", 17)])
def test_a_player_who_is_slow_on_one_pattern_is_told_of_that_one(pattern, seed):
    player = model_game(seed, slow_on=pattern)
    assert [cost.pattern for cost in pace_of(player.history).slow_patterns] == [pattern]
    assert f"you were slow on the {pattern} (2." in player("REVIEW").message


def test_a_player_with_no_weakness_is_told_of_none():
    for seed in range(8):
        player = model_game(seed)
        assert not pace_of(player.history).slow_patterns
        assert not re.search("slow on|at a glance", player("REVIEW").message)


def test_a_pause_is_long_only_against_the_players_own_pace():
    def long_pauses(usual, last):
        player = Player(ROWS, "classic")
        for line in "D 1 6", "D 2 2", "D 1 1", "D 2 1":
            player(line, waited=usual)
        player("D 3 1", waited=last)
        return [one.pause for one in pace_of(player.history).long_pauses]

    assert (long_pauses(300, 2000), long_pauses(3000, 6000)) == ([2], [])


def test_thinking_is_told_from_travel():
    def last_move(path):
        events = [*clicks("L+ L- 1 0"), *((time, "move", 16 * col, 24) for time, col in path)]
        events += [(1100, "L+", 88, 24), (1100, "L-", 88, 24)]
        (move,) = timed_moves(Player(ROWS, at_terminal=True).use_mouse(events).history)
        return move.pause, round(move.travel, 3)

    assert last_move([(100 + 200 * col, col) for col in range(1, 6)]) == (1, 1)
    assert last_move([(1000 + 20 * col, col) for col in range(1, 6)]) == (1, 0.18)


def test_what_is_said_of_each_pause_is_true():
    seen = set()
    for seed in range(4):
        for pause in pace_of(model_game(seed, slow_on="1-1", takes_any=True).history).studied:
            easiest = PATTERNS[next_move(pause.position).pattern].depth
            depth = PATTERNS[pause.proof.pattern].depth
            assert pause.is_other_easier == (easiest < depth)
            seen.add(pause.is_other_easier)
    assert seen == {True, False}


def test_flags_and_clicks_that_were_wasted():
    player = Player(ROWS, "classic", at_terminal=True, flag_win=False)
    player.use_mouse(clicks("L+ L- 0 5; M+ M- 0 2; L+ L- 0 4; R+ R- 2 4; R+ R- 0 1; M+ M- 0 2"))
    assert wastes(player) == {"empty-chord": (1, [(0, 2)]), "empty-click": (1, [(0, 4)])}
    player("D 1 1 2 1 3 1 3 3 3 6 4 5 4 6")  # Until the end, the flag might have served a chord.
    assert wastes(player)["spare-flag"] == (1, [(2, 4)])


@pytest.mark.parametrize(("before", "saved"), [("F 1 1", 3), ("B", 0)])
def test_digs_are_dearer_only_than_a_chord_that_could_be_proved(before, saved):
    player = Player(["*...*", ".....", "....*", "*.*.."], "classic", flood=False, flag_win=False)
    player(f"D 1 2 2 1 2 2; {before}" if saved else "D 2 2")
    for cell in "3 1", "3 2", "3 3", "2 3":
        player(f"D {cell}", waited=500)
    assert ("chord-cheaper" in wastes(player)) == bool(saved)


def test_a_bomb_is_not_among_the_digs_that_a_chord_would_have_made():
    player = Player(["*...*", ".....", "....*", "*.*.."], "classic", flood=False, flag_win=False)
    player("D 1 2 1 3 2 2 2 3 3 2; WAIT 1; D 2 1; WAIT 1; D 1 1")
    assert "chord-cheaper" not in wastes(player)


def test_a_player_who_sets_no_flag_is_not_told_to_chord():
    for flag, is_told in ("F 1 1", True), ("B", False):
        player = Player(["*...*", ".....", "....*", "*.*.."], "classic", flood=False)
        player(f"D 1 2 2 1 2 2 1 3; {flag}")
        for cell in "3 1", "3 2", "3 3", "2 3":
            player(f"D {cell}", waited=500)
        message = player("END; REVIEW").message
        assert "more than chords" in message and ("chord where" in message) == is_told


def test_a_break_is_not_taken_for_thinking():
    player = Player(ROWS, "classic")
    for line, waited in ("D 1 6", 0), ("D 2 2", 500), ("D 1 1", 480_000), ("D 2 1", 500):
        player(line, waited=waited)
    assert "away for 8:00, which is left out below. No other" in player("END; REVIEW").message


def test_a_loss_to_a_bomb_that_could_be_proved_is_put_first():
    message = Player([".*...."], "classic")("D 1 6; WAIT 2; D 1 2; REVIEW").message
    assert "It was not bad luck" in message and "First, dig only what you can prove." in message


def test_a_game_with_no_time_has_no_review_of_pace():
    assert "time went" not in Player(ROWS, "classic")("D 1 6; D 1 2; REVIEW").message


def test_slow_positions_become_drills():
    player = model_game(0, slow_on="1-1")
    puzzles = list(puzzles_of(player.history))
    assert puzzles and all(one.pattern == "1-1" and one.pause > 2 for one in puzzles)
    player("SAVE game")
    assert re.search(r"this spot took you \d\.\d s", run("drill", "game").out)


@pytest.mark.parametrize("columns", [40, 80])
def test_the_review_is_drawn_within_the_screen(columns):
    player = model_game(0, slow_on="1-1")
    player("REVIEW")
    lines = printed(lay_out(player.reply.parts, "", PLAIN, columns - 1))
    assert max(map(len, lines)) < columns
    assert any(re.fullmatch(r" +[-ABC]*A[-ABC]*", line) for line in lines)
    assert re.search(r"worth up to [\d.]+ s\.$", " ".join(lines))


@needs_samples
def test_every_sample_is_reviewed_and_saves_less_than_it_took():
    for path in sorted((SAMPLES / "replays").glob("*-*.*")):
        text = " ".join(run("replay", path, "--review").out.split())
        if found := re.search(r"In ([\d.]+) s.*worth up to ([\d.]+) s", text):
            assert float(found[2]) < float(found[1]), path
        else:
            assert "No one change" in text or "one-click" in path.name, path
