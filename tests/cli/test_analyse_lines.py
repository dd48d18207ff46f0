"""One answer for each question: ``analyse --stream``, and ``--json`` on many positions."""

import json
import subprocess
from dataclasses import asdict
from pathlib import Path
from random import Random

import pytest

from sweeper import View, judge, probabilities
from sweeper.engine.topology import TOPOLOGIES
from tests.support.brute_force import random_position
from tests.support.command import COMMAND, run

WALL = {"board": ["###", "121"], "bombs": 2}
GOOD = json.dumps(WALL)


def answers(done):
    return [json.loads(line) for line in done.out.splitlines()]


def streamed(*lines):
    text = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    done = run("analyse", "-", "--stream", stdin="\n".join(text) + "\n")
    assert (done.code, done.err, len(answers(done))) == (0, "", len(lines))
    return answers(done)


def test_each_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "analyse", "-", "--stream"], **pipes) as solver:
        for line in b"[", GOOD.encode(), b"", b"\xff\xfe{", GOOD.encode():
            solver.stdin.write(line + b"\n")
            solver.stdin.flush()
            assert ("error" in json.loads(solver.stdout.readline())) == (line != GOOD.encode())
    assert solver.returncode == 0


def test_the_answers_are_those_of_python():
    random, asked = Random(2), []
    for topology in list(TOPOLOGIES.values()) * 15:
        rows, bombs = random_position(random, marks="#", topology=topology)
        view = View.from_rows(rows, bombs, **topology._asdict())
        question = {"board": rows, "bombs": bombs, "dig": random.choice(view.hidden())}
        asked.append((view, question | topology._asdict()))
    for (view, question), got in zip(asked, streamed(*(one for _, one in asked)), strict=True):
        found = judge(view, question["dig"])
        assert got["dig"].pop("command") == str(found.move)
        assert got["dig"].items() <= asdict(found).items() and len(got["dig"]) == 5
        chances = probabilities(view)
        assert all(got["probabilities"][r][c] == chances[r][c] for r, c in view.hidden())


def test_any_id_comes_back_and_is_no_part_of_the_board():
    ids = [7, "a\nb", None, 1.5, [[1, 0], [0, 1]], {"bombs": 9}]
    got = streamed(*(WALL | {"id": one} for one in ids), *({"id": one} for one in ids), WALL)
    assert [one["id"] for one in got[:-1]] == ids * 2
    assert [one.get("board") for one in got] == [WALL["board"]] * 6 + [None] * 6 + [WALL["board"]]
    assert "id" not in got[-1]


def test_a_dig_is_a_cell_from_0_or_a_command_from_1():
    first, second = streamed(WALL | {"dig": [0, 1]}, WALL | {"dig": "d 1 2"})
    assert first == second
    assert (first["dig"]["command"], first["dig"]["verdict"]) == ("D 1 2", "certain")


def test_minus_one_is_hidden_in_a_stream():
    (got,) = streamed({"board": [[-1, 1], [1, 1]], "bombs": 1})
    assert got["board"] == ["#1", "11"]


def test_a_bad_line_gets_its_cause_and_the_stream_goes_on():
    bad = [
        ("{", "not JSON"),
        ("[" * 100_000, "too deep"),
        (WALL | {"bombs": 1}, "bomb"),
        (WALL | {"bombs": "two"}, "whole number"),
        (WALL | {"board": ["###", "12"]}, "cells"),
        (WALL | {"grid": "cube"}, "cube"),
        (WALL | {"dig": [5, 5]}, "off the"),
        (WALL | {"dig": [1, 1]}, "not hidden"),
        (WALL | {"dig": "F 1 1"}, "A dig is"),
        (WALL | {"dig": [0, 0], "bombs": None}, "total"),
        ("#" * (17 << 20), "long"),
    ]
    *errors, last = streamed(*(line for line, _ in bad), WALL)
    for (_, cause), got in zip(bad, errors, strict=True):
        assert list(got) == ["error"] and cause in got["error"]
    assert last["hint"]["command"] == "D 1 2"


@pytest.mark.parametrize("bad", range(3))
@pytest.mark.parametrize(
    ("good", "fault"),
    [
        (GOOD, json.dumps(WALL | {"bombs": 1})),
        (GOOD, json.dumps(WALL | {"board": ["###", "12"]})),
        (GOOD, GOOD[:-5]),
        ("Mines: 2\n###\n121\n", "Mines: 2\n###\n131\n"),
        ("Mines: 2\n###\n121\n", "Mines: 9\n###\n121\n"),
        ("5x4:4,1,m1695e", "5x4:4,1,m16"),
    ],
)
def test_the_objects_of_a_file_line_up_with_its_positions(good, fault, bad):
    Path("many").write_text("\n".join(fault if at == bad else good for at in range(3)) + "\n")
    done = run("analyse", "many", "--json")
    assert ["error" in one for one in answers(done)] == [at == bad for at in range(3)]
    assert (done.code, f"Board {bad + 1}" in done.err) == (2, True)


def test_a_file_of_questions_gets_the_same_answers_either_way():
    lines = [WALL | {"id": 1, "dig": [0, 0]}, WALL | {"id": 2, "bombs": 3}, WALL | {"id": 3}]
    Path("asked.jsonl").write_text("\r\n\r\n".join(map(json.dumps, lines)), "utf-8-sig")
    with open("asked.jsonl", "rb") as file:
        out = subprocess.check_output([*COMMAND, "analyse", "--stream"], stdin=file)
    assert list(map(json.loads, out.splitlines())) == streamed(*lines)
    assert answers(run("analyse", "asked.jsonl", "--json")) == streamed(*lines)


def test_a_total_may_be_text_or_have_a_point():
    plain, *others = streamed(*(WALL | {"bombs": total} for total in (2, 2.0, "2")))
    assert others == [plain, plain]


def as_lines(values):
    return "\n".join(map(json.dumps, values))


@pytest.mark.parametrize(
    "write",
    [
        as_lines,
        json.dumps,
        lambda values: json.dumps(values, indent=2),
        lambda values: json.dumps({"positions": values}, indent=2),
        lambda values: json.dumps({"title": "Walls", "tags": ["easy", "wall"], "all": values}),
        lambda values: "\n".join(json.dumps(value, indent=2) for value in values),
        lambda values: f"// Asked today\n{as_lines(values)}",
    ],
)
@pytest.mark.parametrize("board", [None, [], 5])
def test_a_record_with_no_board_neither_vanishes_nor_lends_its_total(write, board):
    values = [WALL, {"board": board, "bombs": 3}, {"board": ["##1#", "##1#"]}]
    text = write([value | {"id": f"{at}\u2026"} for at, value in enumerate(values)])
    got = answers(run("analyse", "-", "--json", stdin=text.replace("\\u2026", "\u2026")))
    assert [(one["id"], "error" in one, one.get("bombs")) for one in got] == [
        ("0\u2026", False, 2),
        ("1\u2026", True, None),
        ("2\u2026", False, None),
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_what_is_said_beside_a_list_is_of_each_position_that_is_silent(indent):
    rows = ["##1#", "##1#"]
    first = [{"board": rows, "id": 1}, {"board": None}, {"board": rows, "mines": 3, "dig": [0, 0]}]
    second = [{"grid": rows}, {"board": rows, "bombs": 1, "grid": "square"}]
    whole = {"id": 9, "bombs": 2, "train": first, "test": second, "grid": "knight"}
    got = answers(run("analyse", "-", "--json", stdin=json.dumps(whole, indent=indent)))
    assert [(one.get("id"), one.get("bombs"), one.get("grid")) for one in got] == [
        (1, 2, "knight"),
        (None, None, None),
        (None, 3, "knight"),
        (None, 2, "knight"),
        (None, 1, "square"),
    ]


def test_a_gap_in_a_list_of_bare_boards_keeps_its_place():
    text = json.dumps({"boards": [WALL["board"], None, WALL["board"]], "bombs": 2})
    got = answers(run("analyse", "-", "--json", stdin=text))
    assert [one.get("bombs") for one in got] == [2, None, 2]


@pytest.mark.parametrize("write", [json.dumps, lambda rows: json.dumps({"data": rows})])
def test_words_for_cells_do_not_make_each_row_a_board(write):
    text = write([["hidden", "hidden", "hidden"], ["hidden", "2", "1"]])
    (got,) = answers(run("analyse", "-", "--json", stdin=text))
    assert got["board"] == ["###", "#21"]


@pytest.mark.parametrize("spoiler", ["||{}||", ">!{}!<"])
def test_nor_do_a_chats_spoilers(spoiler):
    rows = [[spoiler.format(cell) for cell in row] for row in ("*10", "110", "000")]
    (got,) = answers(run("analyse", "-", "--json", stdin=json.dumps(rows)))
    assert got["layout"] == ["*1.", "11.", "..."]


@pytest.mark.parametrize("first", [GOOD[:-5], GOOD[: GOOD.index(",") + 1], "not json"])
def test_a_spoilt_first_line_is_not_passed_over(first):
    got = answers(run("analyse", "-", "--json", stdin=f"{first}\n{GOOD}\n{GOOD}"))
    assert ["error" in one for one in got] == [True, False, False]


@pytest.mark.parametrize("bad", range(3))
@pytest.mark.parametrize(
    ("good", "fault"),
    [
        ("Position\n###\n121\n", "Position\n###\n12\n"),
        ("Position\n###\n121\n", "Position\n#Z#\n1Q1\n"),
        ("Position\n-1,-1,-1\n1,2,1\n", "Position\n-1,-1,-1\n1,2\n"),
    ],
)
def test_a_small_spoilt_grid_keeps_its_place_in_a_series(good, fault, bad):
    text = "\n".join(fault if at == bad else good for at in range(3))
    got = answers(run("analyse", "-", "--json", stdin=text))
    assert ["error" in one for one in got] == [at == bad for at in range(3)]


@pytest.mark.parametrize(
    "text",
    [
        '{"width": 3, "height": 2, "mines": 2}\n["###", "121"]',
        f"{GOOD}\nSaved by my tool",
        json.dumps(WALL | {"dig": [0, 1]}, indent=2),
    ],
)
def test_one_position_with_other_things_round_it(text):
    done = run("analyse", "-", "--json", stdin=text)
    (got,) = answers(done)
    assert (done.code, got["board"], got["bombs"]) == (0, WALL["board"], 2)
    assert ("dig" in got) == ("dig" in text)


@pytest.mark.parametrize(("more", "options"), [({"dig": [0, 0]}, []), ({}, ["--hidden", "-1"])])
def test_in_a_file_minus_one_is_hidden_if_that_is_said_or_a_dig_is_asked(more, options):
    text = json.dumps({"board": [[-1, 1], [1, 1]], "bombs": 1} | more)
    assert answers(run("analyse", "-", "--json", *options, stdin=text))[0]["board"] == ["#1", "11"]
