"""Three minutes of puzzles that grow harder."""

from itertools import combinations

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import PATTERNS
from sweeper.engine.position import Position
from sweeper.session.rush import Rush
from tests.support.command import objects, run
from tests.support.player import Player


def rushing():
    player = Player(None, at_terminal=True, stores=True)
    player.enter(Rush(player.sitting, 0, ends_sitting=False))
    return player


def solve(player, count, waited=1000):
    """It gives the depth of each puzzle."""
    depths = []
    for _ in range(count):
        puzzle = player.activity.as_json(player.reply, 0)
        depths.append(PATTERNS[puzzle["pattern"]].depth)
        player(str(next_move(Position.from_rows(puzzle["board"], puzzle["bombs"])).move), waited)
    return depths


def test_the_puzzles_grow_harder():
    depths = solve(rushing(), 28)
    assert (set(depths[:5]), set(depths[5:20]), set(depths[25:])) == ({1}, {2}, {3})


def test_it_ends_after_three_minutes_and_a_miss_costs_ten_seconds():
    player = rushing()
    solve(player, 2)
    player("SKIP")
    assert not player.sitting.tick(167_999)
    assert "solved 2 puzzles, and missed 1" in player.sitting.tick(1).message
    player("SKIP")
    assert "over" in player.reply.error


def test_the_best_score_is_kept_only_from_a_whole_rush():
    for count, is_whole, words in (2, True, "solved 2"), (9, False, ""), (3, True, "It was 2"):
        player = rushing()
        solve(player, count)
        assert not is_whole or words in player.sitting.tick(180_000).message
        player("MENU")
        player.leave()
    assert objects("stats")[0]["best_rush"] == 3


def test_no_puzzle_is_a_later_position_of_the_one_before():
    player, boards = rushing(), []
    for _ in range(10):
        boards.append("".join(player.activity.as_json(player.reply, 0)["board"]))
        solve(player, 1)
    for one, other in combinations(boards, 2):
        same = [a == b for a, b in zip(one, other, strict=True) if "#" not in (a, b)]
        assert not (len(same) > 8 and all(same))


def test_it_gives_no_help_but_says_the_puzzle_again():
    said = run("drill", "--rush", "--screen-reader", stdin="NUDGE\nB\n")
    assert "A rush has no NUDGE" in said.out + said.err
    assert said.out.count("Row 1, by column") == said.out.count("3:00 left") == 2


def test_a_script_gets_puzzles_marks_and_then_its_score():
    found = objects("drill", "--rush", stdin="SKIP\n" * 30)
    assert [len(found), found[-1]] == [37, {"score": 0, "time_left": 0, "best": 0}]
    assert "board" in found[0] and found[1]["correct"] is False
    assert objects("stats")[0]["best_rush"] is None
    assert run("drill", "--rush", "--count", 3).code == 2
