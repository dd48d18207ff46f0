"""``sweeper puzzles``, and drilling what it writes."""

import json
import os
import re
import subprocess
from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sweeper import View, hint
from sweeper.coach.patterns import patterns_on
from sweeper.engine.topology import TOPOLOGIES
from sweeper.training.puzzle import Puzzle, turned
from tests.support.brute_force import around, cells_of
from tests.support.command import COMMAND, board_file, objects, run
from tests.support.paths import posix_only
from tests.support.random_games import on_every_grid


def made(*arguments):
    return objects("puzzles", *arguments)


def chances_by_trial(rows, bombs, topology):
    """Every layout of the frontier is tried, cell by cell. Flags are not trusted."""
    numbers = {
        cell: (".12345678".index(rows[cell[0]][cell[1]]), set(around(rows, cell, topology)))
        for cell in cells_of(rows, ".12345678")
    }
    covered = set(cells_of(rows, "#F"))
    frontier = list(dict.fromkeys(at for _, near in numbers.values() for at in near & covered))
    interior, weights = covered.difference(frontier), Counter()

    def extend(done, layout):
        untried = set(frontier[done:])
        if any(
            not 0 <= n - len(near & layout) <= len(near & untried) for n, near in numbers.values()
        ):
            return
        if untried:
            extend(done + 1, layout)
            extend(done + 1, layout | {frontier[done]})
        elif (left := bombs - len(layout)) >= 0:
            weights.update(dict.fromkeys([None, *layout], comb(len(interior), left)))
            if left and interior:
                weights.update(dict.fromkeys(interior, comb(len(interior) - 1, left - 1)))

    extend(0, set())
    return {cell: Fraction(weights[cell], weights[None]) for cell in covered}


@on_every_grid
def test_the_shares_are_equal_and_the_answers_equal_brute_force(topology):
    shares = [*patterns_on(topology), None]
    puzzles = made("--count", 4 * len(shares), "--seed", 1, *topology.as_options().split())
    assert [puzzle["pattern"] for puzzle in puzzles] == shares * 4
    for puzzle in puzzles:
        rows, bombs = puzzle["board"], puzzle["bombs"]
        chances, hidden = chances_by_trial(rows, bombs, topology), cells_of(rows, "#")
        assert all(chances[cell] == 1 for cell in cells_of(rows, "F"))
        proved = [("F" if chances[at] else "D", at) for at in hidden if chances[at] in (0, 1)]
        lowest = min(map(chances.get, hidden))
        moves = proved or [("D", at) for at in hidden if chances[at] == lowest]
        assert sorted(puzzle["answers"]) == sorted(f"{do} {r + 1} {c + 1}" for do, (r, c) in moves)
        assert bool(proved) == bool(puzzle["pattern"])
        assert all(puzzle["probabilities"][r][c] == pytest.approx(chances[r, c]) for r, c in hidden)
        found = hint(View.read(puzzle))
        assert found.pattern == puzzle["pattern"]
        assert found.explanation.startswith(puzzle["explanation"]) or not proved


def test_no_two_are_the_same_however_they_are_turned():
    boards = [puzzle["board"] for puzzle in made("--count", 330)]
    assert len({min(tuple(turned(rows, way)) for way in range(8)) for rows in boards}) == 330
    assert len({Puzzle(tuple(rows), 10, None).shape() for rows in boards}) == 330


def test_a_shape_on_hexagons_is_the_same_in_each_turn():
    def shape(*rows):
        return Puzzle(rows, 1, None, topology=TOPOLOGIES["hex"]).shape()

    across, slanting = shape("sss", "#1#", "sss"), shape("s#s", "s1s", "ss#")
    assert across == slanting != shape("s#s", "s1s", "s#s")


def test_a_seed_gives_its_set_and_a_longer_set_begins_with_it():
    assert made("--seed", 4) == made("--seed", 4, "--count", 20)[:12] != made("--seed", 5)
    assert {puzzle["pattern"] for puzzle in made("--pattern", "hole")} == {"hole"}
    assert {puzzle["pattern"] for puzzle in made("--pattern", "guess")} == {None}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--json --html a.html", "one of them"),
        ("--pattern hole --grid hex", "shape of the square board"),
        ("--count 1001 --html a.html", "at most 1,000"),
        ("--count 0", "--count"),
        ("--html no/folder.html", "folder.html"),
    ],
)
def test_what_is_refused(arguments, cause):
    done = run("puzzles", *arguments.split())
    assert (done.code, done.out, list(Path().glob("*.html"))) == (2, "", [])
    assert cause in done.err


def test_as_text_the_key_comes_last():
    questions, key = run("puzzles").out.split("\nKey\n")
    assert re.findall(r"^Puzzle (\d+)", questions, re.MULTILINE) == list(map(str, range(1, 13)))
    for number, puzzle in enumerate(made(), 1):
        assert f"{number}. {', '.join(puzzle['answers'])}" in " ".join(key.split())


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_worksheet_has_the_same_puzzles_and_loads_nothing(grid):
    assert run("puzzles", "--grid", grid, "--html", "sheet.html").code == 0
    page = Path("sheet.html").read_text("utf-8")
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)
    questions, key = (
        [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", half)]
        for half in page.split('id="key"')
    )
    for puzzle, asked, answered in zip(made("--grid", grid), questions, key, strict=True):
        faces = [cell.findtext("text", "") for cell in asked.iter("g")]
        assert faces == [face.strip("#F.") for face in "".join(puzzle["board"])]
        marks = {
            f"{cell.findtext('text')} {at // 7 + 1} {at % 7 + 1}"
            for at, cell in enumerate(answered.iter("g"))
            if cell.find("circle") is not None
        }
        assert marks == set(puzzle["answers"])


def test_only_an_unchanged_worksheet_is_replaced():
    codes = [run("puzzles", "--seed", seed, "--html", "sheet.html").code for seed in (1, 2)]
    edited = Path("sheet.html").read_bytes().replace(b"Minesweeper puzzles", b"Class 7")
    Path("sheet.html").write_bytes(edited)
    codes.append(run("puzzles", "--html", "sheet.html").code)
    assert (codes, Path("sheet.html").read_bytes()) == ([0, 0, 2], edited)


@pytest.fixture
def answers():
    """One right answer to each puzzle in set.jsonl."""
    Path("set.jsonl").write_text(text := run("puzzles", "--json").out)
    return [json.loads(line)["answers"][-1] for line in text.splitlines()]


def drilled(lines, source="set.jsonl"):
    Path("answers.txt").write_text("\n".join(lines) + "\n")
    with open("answers.txt") as file:
        command = [*COMMAND, "drill", source, "--json"]
        done = subprocess.run(command, stdin=file, capture_output=True, text=True)
    replies = list(map(json.loads, done.stdout.splitlines()))
    return [one for one in replies if "correct" in one], done


def test_a_class_works_on_the_same_set(answers):
    got = objects("drill", "set.jsonl", stdin="\n".join(answers))
    keys = "board", "bombs", "pattern"
    assert [[one[key] for key in keys] for one in got[::2]] == [
        [one[key] for key in keys] for one in made()
    ]
    assert [(one["puzzle"], one["correct"]) for one in got[1::2]] == [
        (number, True) for number in range(1, 13)
    ]
    assert "12 of 12 puzzles right" in run("drill", "set.jsonl", stdin="\n".join(answers)).out


def test_a_forced_guess_takes_only_a_safest_dig():
    Path("guess.txt").write_text("Mines: 2\n1###\n####\n")
    found = [drilled([line], "guess.txt")[0][0] for line in ("D 1 4", "D 1 2", "F 1 4", "SHOW")]
    assert [one["correct"] for one in found] == [True, False, False, False]
    assert "25%" in found[0]["explanation"] and "33%" in found[1]["explanation"]


@pytest.mark.parametrize("slip", ["nonsense", "D 99 99", "D 3"])
def test_in_a_file_a_refused_answer_is_wrong_and_the_rest_stay_in_step(answers, slip):
    marks, _ = drilled([*answers[:3], slip, *answers[4:]])
    assert [(one["line"], one["puzzle"], one["correct"]) for one in marks] == [
        (number, number, number != 4) for number in range(1, 13)
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines[1:], "1 puzzle has none"),
        (lambda lines: [*lines, "D 1 1"], "line 13: no puzzle is left"),
        (lambda lines: [lines[0], "", *lines[2:]], "line 3: this is for puzzle 2"),
    ],
)
def test_answers_that_may_be_out_of_step_are_told_of(answers, change, words):
    _, done = drilled(change(answers))
    assert (done.returncode, words in done.stderr) == (1, True)


def test_through_a_pipe_a_refused_line_is_tried_again_and_that_is_said():
    done = run("drill", "--pattern", "1-1", "--json", stdin="nonsense\nSKIP")
    assert (done.code, done.out.count('"correct"')) == (0, 1)
    assert "line 2: this is for puzzle 1" in done.err
    marks, _ = drilled(["nonsense", "SKIP"], "--pattern=1-1")
    assert [one["puzzle"] for one in marks] == [1, 2]


def test_a_faulty_puzzle_is_named_before_any_is_set(answers):
    lines = Path("set.jsonl").read_text().splitlines()
    Path("set.jsonl").write_text("\n".join([*lines[:2], lines[2][:50], *lines[3:]]))
    done = run("drill", "set.jsonl")
    assert (done.code, done.out, "Puzzle 3" in done.err) == (2, "", True)


@posix_only
def test_a_source_that_can_be_read_only_once():
    run("play", "--board", board_file(), "--lives", 1, stdin="D 6 6\nD 1 1\nSAVE lost.save")
    reading, writing = os.pipe()
    os.write(writing, Path("lost.save").read_bytes())
    os.close(writing)
    done = run("drill", f"/dev/fd/{reading}", "--json", pass_fds=[reading])
    os.close(reading)
    assert '"board"' in done.out and done.out == run("drill", "lost.save", "--json").out


def test_a_set_is_marked_alike_in_text(answers):
    done = run("drill", "set.jsonl", stdin="\n".join(["SKIP", "F 6 7", *answers[2:-1]]))
    assert "9 of 11 puzzles right" in done.out
    assert (done.code, "1 puzzle has none" in done.err) == (1, True)
