"""The command answers as it did when it was released."""

import pytest

from .command import cases, objects, sweeper


def recorded(name):
    return pytest.mark.parametrize("case", cases(name), ids=lambda case: case["name"])


def assert_holds(got, released, place):
    """``got`` has every released key and value. It may have more keys."""
    for key, value in released.items():
        if key == "probabilities":
            value = [pytest.approx(row, abs=1e-12) for row in value]
        assert got[key] == value, f"{key}, at {place}"


@recorded("transcripts.jsonl")
def test_a_game_gives_the_released_replies(case):
    released = {}
    replies = objects(case["arguments"], case["lines"])
    assert len(replies) == len(case["replies"])
    for line, got, step in zip(["start", *case["lines"]], replies, case["replies"], strict=False):
        released = {key: released[key] for key in released if key not in step["gone"]}
        released |= step["changed"]
        assert_holds(got, released, line)
        assert isinstance(got["message"], str)
        assert ("layout" in got) == ("layout" in released), line


@recorded("outputs.jsonl")
def test_a_command_prints_the_released_values(case):
    if "bytes" in case:
        assert sweeper(case["name"]).stdout == case["bytes"].encode("latin-1")
    else:
        for got, released in zip(objects(case["name"]), case["objects"], strict=True):
            assert_holds(got, released, case["name"])


def test_a_hint_has_its_keys_and_is_a_move_that_can_be_played():
    game = "play --board small.board"
    found = objects(game, ["D 6 6", "HINT"])[-1]["hint"]
    assert (found["bomb_chance"], type(found["explanation"])) == (0, str)
    assert objects(game, ["D 6 6", found["command"]])[-1]["ok"]
    (position,) = objects("analyse position.txt --bombs 3")
    assert position["hint"].keys() >= {"command", "bomb_chance", "explanation"}


def test_auto_clears_a_board_that_needs_no_guess():
    got = objects("play expert --no-guess --seed 7", ["AUTO"])[-1]
    assert (got["state"], got["reason"], got["assisted"]) == ("won", "cleared", True)


def test_bench_reports_on_a_bot_from_a_file():
    with open("bot.py", "w") as file:
        file.write("def play(view):\n    return view.hidden()[:1]\n")
    (got,) = objects("bench 6 1 --bot bot.py:play --bot fast --games 20 --seed 5 --jobs 1")
    run = {"width": 6, "height": 6, "bombs": 1, "first_dig": "safe", "seed": 5, "complete": True}
    result = {"bot": "bot.py:play", "games": 20, "forfeits": 0, "faults": []}
    result |= {"wins": 12, "win_rate": 0.6, "guesses": 9, "lost_seeds": [5, 6, 9]}
    assert_holds(got, run | result, "bench")
    assert got["versus"].keys() >= result.keys() | {"interval"}
    assert got["difference"] == pytest.approx(got["win_rate"] - got["versus"]["win_rate"])
    assert got["interval"][0] < got["win_rate"] < got["interval"][1]
    assert len(got["difference_interval"]) == 2
    assert got["games_per_second"] > 0
