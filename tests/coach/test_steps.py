"""A proof, a step at a time."""

import re
import textwrap
from collections import Counter
from random import Random

from sweeper import Game, Move, Rules
from sweeper.coach.advice import next_move, why
from sweeper.coach.spotlight import Spotlight, Step
from sweeper.coach.wording import steps_of
from sweeper.engine.position import Position
from sweeper.engine.view import position_of
from sweeper.solver.analysis import analyse
from tests.support.brute_force import random_position


def expert_positions(seed):
    """Each round digs every safe cell, or else the safest. An odd seed also flags."""
    game = Game(30, 16, 99, seed=seed, rules=Rules(first_dig="opening"))
    game.play(Move("dig", (8, 15)))
    while game.state == "playing":
        yield (position := position_of(game.view))
        rows = analyse(position).rows()
        chances = {cell: rows[cell[0]][cell[1]] for cell in position.hidden()}
        moves = [Move("flag", cell) for cell in chances if chances[cell] == 1 and seed % 2]
        digs = [cell for cell in chances if not chances[cell]] or [min(chances, key=chances.get)]
        for move in moves + [Move("dig", cell) for cell in digs]:
            if game.state == "playing" and position_of(game.view).face(move.cell) == "#":
                game.play(move)


def check_steps(advice, analysis):
    grid, steps = analysis.grid, steps_of(advice.proof, named=False)
    assert all(len(textwrap.wrap(step.sentence, 79)) <= 2 for step in advice.steps)
    for sentence, lit in steps:
        cells = list(lit.cells())
        assert ". " not in sentence
        assert all(cell in grid for cell in cells)
        assert len(set(cells)) == len(cells), "A cell is lit in one way only."
        assert cells or sentence.endswith(("bomb is left.", "bombs are left."))
        places = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"\((\d+),(\d+)\)", sentence)}
        assert places <= set(cells)
        values = re.findall(r"[Tt]he (?:\S+-hand |upper |lower )?(\d)\b(?! cells)", sentence)
        assert Counter(values) <= Counter(map(analysis.position.face, lit.numbers))
        assert all(analysis.chance(grid.index(cell)) == 1 for cell in lit.bombs)
        assert all(analysis.chance(grid.index(cell)) == 0 for cell in lit.safe)
    for step in steps[: -2 if "flag" in steps[-1].sentence else -1]:
        assert not step.spotlight.target
    assert steps[-1].spotlight[:2] == advice.spotlight[:2]


def test_each_step_is_short_and_true_and_lights_what_it_names():
    random, patterns, lengths, supposed = Random(0), Counter(), [], 0
    positions = [position for seed in range(24) for position in expert_positions(seed)]
    positions += [Position.from_rows(*random_position(random, 12)) for _ in range(300)]
    for position in positions:
        analysis = analyse(position)
        certain = analysis.certain(bomb=False) + analysis.certain(bomb=True)[::8]
        cells = map(position.grid.cell, random.sample(certain, min(4, len(certain))))
        for advice in next_move(position), *(why(position, cell) for cell in cells):
            if advice.steps:
                steps = steps_of(advice.proof, named=False)
                check_steps(advice, analysis)
                patterns[advice.pattern] += 1
                lengths += [len(step.sentence) for step in steps]
                supposed += steps[0].sentence.startswith("Suppose")
    assert len(patterns) == 10 and supposed > 10
    assert sum(length <= 79 for length in lengths) > 0.8 * len(lengths)


def test_a_guess_one_number_and_a_plain_pair_have_no_steps():
    for rows, bombs in (["##", "11"], 1), (["*1#"], 1), (["####", "11##"], 2):
        assert next_move(Position.from_rows(rows, bombs)).steps == []


def test_a_wall_is_told_in_three_steps():
    advice = next_move(Position.from_rows(["###", "121"], 2))
    facing, numbers = ((0, 0), (0, 1), (0, 2)), ((1, 0), (1, 1), (1, 2))
    assert [step.spotlight for step in steps_of(advice.proof)] == [
        Spotlight(numbers=((1, 1),), shared=facing),
        Spotlight(numbers=numbers, shared=facing),
        Spotlight((0, 1), False, numbers, bombs=((0, 0), (0, 2))),
    ]
    unnamed = " ".join(step.sentence for step in steps_of(advice.proof, named=False))
    assert advice.explanation == f"Pattern: 1-2-1. {unnamed}"
    assert " ".join(step.sentence for step in advice.steps) == f"{unnamed} Pattern: 1-2-1."


def test_the_steps_to_a_flag_end_with_the_guess_that_must_follow():
    advice = next_move(Position.from_rows(["/#/#//##", "/121//##"], 3))
    *_, proved, then = advice.steps
    assert (advice.move.action, proved.spotlight.target) == ("flag", advice.move.cell)
    assert then.sentence.startswith("Then, for want of a safe cell: D 1 8,")
    assert advice.explanation.endswith(then.sentence) and then.spotlight == Spotlight((0, 7))


def test_what_is_only_supposed_is_not_lit_as_proved():
    first, *middle, last = why(Position.from_rows(["#/1#21", "F#/#/#"], 4), (0, 1)).steps
    assert first == Step("Suppose that (1,2) is a bomb.", Spotlight(supposed_bombs=((0, 1),)))
    assert middle and not any(lit.bombs or lit.safe for _, lit in middle)
    assert all(lit.supposed_bombs or lit.supposed_safe for _, lit in middle)
    assert last == Step("So (1,2) is safe. Pattern: chain.", Spotlight((0, 1), False))


def test_the_steps_for_a_wrong_flag_end_by_saying_so():
    steps = next_move(Position.from_rows(["1#1F"], 1)).steps
    sentence = "So the flag at (1,4) is wrong. Pattern: all-safe."
    assert steps[-1] == Step(sentence, Spotlight((0, 3), False))
