"""``sweeper drill``: its JSON, the order of its puzzles, and what it remembers."""

import json
import math
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import islice, pairwise

import pytest

from sweeper import View, hint
from sweeper.session.drill import Drill
from sweeper.storage import practice
from sweeper.storage.database import Database
from sweeper.storage.records import summaries
from sweeper.training import deck as deck_module
from sweeper.training.deck import Deck
from sweeper.training.invent import invent
from sweeper.training.losses import losses
from sweeper.training.puzzle import ORIENTATIONS, turned
from sweeper.training.schedule import rescheduled
from tests.support.command import objects, run
from tests.support.paths import DATA
from tests.support.player import Player
from tests.support.terminal import Terminal

CARD = practice.Card("1#", 1, "all-bombs", None, None, 0, 1e9, "")


@pytest.fixture
def database():
    with Database() as opened:
        yield opened


def solve(rows, bombs):
    return str(hint(View.from_rows(rows, bombs)).move)


def new_drill(pattern=None):
    """A player at a terminal, who has the first puzzle."""
    player = Player(None, at_terminal=True, stores=True)
    player.enter(Drill(player.sitting, pattern, seed=0))
    return player


def draw_of(player):
    return vars(player.activity)["_draw"]


def lose_by_a_mistake():
    player = Player("expert", seed=7, no_guess=True, at_terminal=True, stores=True)
    player("D 12 17; SAVE game")
    player.leave()


def test_json_gives_a_puzzle_then_its_mark_then_the_next(home):
    arguments = "drill", "--pattern", "hole", "--count", 2, "--seed", 4
    (puzzle,) = objects(*arguments)
    answer = solve(puzzle["board"], puzzle["bombs"])
    opposite = answer.translate(str.maketrans("DF", "FD"))
    script = ["D 1", "zork", "D 99 1", "NUDGE", answer, "SKIP", answer]
    first, *refusals, nudge, right, second, skipped = objects(*arguments, stdin="\n".join(script))
    assert (first, [one["ok"] for one in refusals]) == (puzzle, [False] * 3)
    assert ("correct" in nudge, right["correct"], skipped["correct"]) == (False, True, False)
    assert "hole" in right["explanation"] and second["pattern"] == "hole" and second != first
    assert objects(*arguments, stdin=opposite)[1]["correct"] is False
    assert not home.exists()


def test_ones_own_mistakes_come_first_and_then_the_weakest_pattern(database):
    lose_by_a_mistake()
    drill = new_drill()
    assert "You dug the cell" in drill.reply.message
    puzzle = draw_of(drill).puzzle
    assert drill(solve(puzzle.rows, puzzle.bombs)).correct
    with database.transaction(write=True) as connection:
        for _ in range(3):
            practice.add_answer(connection, practice.Answer("triangle", False, 1.0, time.time()))
    later = new_drill()
    assert (draw_of(later).source, draw_of(later).puzzle.pattern) == ("new", "triangle")


@pytest.mark.parametrize("source", ["game", "1"])
def test_a_source_gives_that_games_mistakes(database, source):
    lose_by_a_mistake()
    puzzle, mark = objects("drill", source, stdin="SKIP\nSKIP")
    assert (
        solve(puzzle["board"], puzzle["bombs"]) in mark["explanation"],
        len(puzzle["board"]) < 13,
    ) == (True, True)
    Player()("D 6 6 1 2; SAVE game")
    assert "no mistake" in run("drill", "game").out


def test_a_missed_puzzle_comes_back_turned_and_only_the_first_answer_counts(database, monkeypatch):
    drill = new_drill()
    missed = draw_of(drill).puzzle
    right = solve(missed.rows, missed.bombs)
    assert not drill(right.translate(str.maketrans("DF", "FD"))).correct
    assert drill(right).correct
    assert [answer.correct for answer in practice.answers(database, missed.pattern)] == [False]
    drill("")
    assert draw_of(drill).source == "new"
    in_two_minutes = time.time() + 120
    monkeypatch.setattr(deck_module.time, "time", lambda: in_two_minutes)
    later = new_drill()
    answer_rightly(drill)
    drill("")
    for sitting in drill, later:
        turns = [turned(missed.rows, orientation) for orientation in range(1, ORIENTATIONS)]
        assert (draw_of(sitting).source, list(draw_of(sitting).puzzle.rows) in turns) == (
            "again",
            True,
        )


def answered(card, correct, seconds=1.0):
    """The card after an answer that is given just as it falls due."""
    return rescheduled(card, practice.Answer(card.pattern, correct, seconds, card.due))


def stored_cards(database):
    return practice.due_cards(database, math.inf)


def answer_rightly(drill):
    puzzle = draw_of(drill).puzzle
    assert drill(solve(puzzle.rows, puzzle.bombs)).correct


def test_the_intervals_grow_and_a_miss_shrinks_them():
    cards = [answered(CARD, False)]
    for _ in range(6):
        cards.append(answered(cards[-1], True))
    intervals = [later.due - earlier.due for earlier, later in pairwise(cards)]
    assert intervals == sorted(set(intervals))
    assert answered(cards[-1], False).due - cards[-1].due < 3600


def test_a_slow_right_answer_comes_back_sooner_but_still_makes_progress():
    assert answered(CARD, True, 30).due - CARD.due == 300
    for card in CARD, answered(CARD, False):
        for _ in range(6):
            slow, quick = answered(card, True, 30), answered(card, True, 2)
            assert slow.due < quick.due or slow.due == quick.due == card.due + 86400  # Whole days.
            card = slow
        assert answered(card, True, 30).due - card.due > 3 * 86400


def test_a_games_mistake_keeps_its_state_when_that_game_is_drilled_again(database):
    lose_by_a_mistake()
    puzzle = objects("drill", "game")[0]
    for line, seen in ("show", "One answer"), (solve(puzzle["board"], puzzle["bombs"]), "Right!"):
        with Terminal("drill game") as drill:
            drill.ready("Puzzle 1 of 1")
            drill.enter(line, seen)
    (card,) = stored_cards(database)
    assert (card.showings, card.due - time.time()) == (2, pytest.approx(600, abs=60))
    later = new_drill()  # It finds the same mistake in the history, and it is not due.
    assert (draw_of(later).source, stored_cards(database)) == ("new", [card])


@pytest.mark.parametrize("orientation", [0, 5])
def test_a_missed_puzzle_keeps_its_state_when_it_is_invented_again(database, orientation):
    drill = new_drill("hole")
    board = " ".join(turned(draw_of(drill).puzzle.rows, orientation))
    missed = answered(draw_of(drill).card._replace(board=board, due=time.time()), False)
    with database.transaction(write=True) as connection:
        practice.put_card(connection, missed, replace=True)
    answer_rightly(drill)
    (card,) = stored_cards(database)
    assert (card.showings, card.due - time.time()) == (2, pytest.approx(600, abs=60))


def look_of(rows):
    """The open part of a board, in whichever orientation sorts first."""
    turns = [turned(rows, orientation) for orientation in range(ORIENTATIONS)]
    return min(" ".join(row.rstrip("#") for row in turn).strip() for turn in turns)


@pytest.mark.parametrize("pattern", ["chain", "1-2-2-1"])
def test_no_puzzle_is_repeated_in_a_sitting(pattern):
    got = objects("drill", "--pattern", pattern, "--seed", 1, "--count", 40, stdin="SKIP\n" * 40)
    assert len({look_of(one["board"]) for one in got if "board" in one}) == 40


def test_of_cards_that_look_alike_a_sitting_has_one(database):
    with database.transaction(write=True) as connection:
        for board in ".1## 12## ####", "#### ##21 ##1.", ".1### 12### ##### #####":
            practice.put_card(connection, CARD._replace(board=board, bombs=3), replace=True)
    draws = Deck(database, 0, keep=False).personal()
    assert [next(draws).source for _ in range(2)] == ["game", "new"]


@pytest.mark.parametrize(
    "damage",
    [
        *({"stability": value} for value in (-1, 0, 1e308, math.nan, None, [1])),
        *({"difficulty": value} for value in (-1, 11, math.inf, None, "x")),
        *({"step": value} for value in (-9, 7, 0.0, "0", [])),
        *({"state": value} for value in (0, 2, math.inf, None)),
        *({"last_review": value} for value in (None, 5, "2001-01-01T00:00:00")),
    ],
    ids=str,
)
def test_a_card_with_a_damaged_memory_is_passed_over_and_starts_afresh_if_met(database, damage):
    sound = answered(CARD, False)
    damaged = sound._replace(memory=json.dumps(json.loads(sound.memory) | damage))
    for card, source in (sound, "again"), (damaged, "new"):
        with database.transaction(write=True) as connection:
            practice.put_card(connection, card, replace=True)
        drill = new_drill()
        assert draw_of(drill).source == source
        answer_rightly(drill)
    assert answered(damaged, False).memory == answered(CARD._replace(due=sound.due), False).memory


def test_a_damaged_card_is_passed_over(database):
    with database.transaction(write=True) as connection:
        for board, bombs in ("junk", 1), ("#3", 1), ("1#", "x"):
            practice.put_card(
                connection, practice.Card(board, bombs, "?", 7, 7, 1, 0.0, "{"), replace=True
            )
    drill = new_drill()
    assert draw_of(drill).source == "new"


def test_stats_shows_patterns_over_time_avoidable_losses_and_what_is_next(database):
    lose_by_a_mistake()
    Player(["*.", "..", ".."], "classic", stores=True)("D 3 1; D 1 1")
    with database.transaction(write=True) as connection:
        for number in range(20):
            answer = practice.Answer(
                "1-2", number in (0, 10, 11), 9.0 - number // 10 * 4, 1e9 + 86400 * (number // 10)
            )
            practice.add_answer(connection, answer)
    (got,) = objects("stats")
    assert (got["avoidable_losses"], got["judged_losses"], got["practise_next"]) == (1, 2, "1-2")
    assert [(day["accuracy"], day["seconds"]) for day in got["patterns"][0]["days"]] == [
        (0.1, 9),
        (0.2, 5),
    ]
    out = " ".join(run("stats").out.split())
    assert "1 of 2 losses" in out and "10% in 9.0 s 20% in 5.0 s" in out and "--pattern 1-2" in out


def test_a_version_1_database_keeps_every_row_and_its_games_feed_the_drills(home):
    def rows():
        """In the columns that version 1 had."""
        with closing(sqlite3.connect(home / "history.sqlite3")) as connection:
            return [
                [row[:columns] for row in connection.execute(f"SELECT * FROM {table}")]
                for table, columns in (("games", 9), ("lines", 3), ("results", 7))
            ]

    home.mkdir()
    shutil.copy(DATA / "version-1-mistakes.sqlite3", home / "history.sqlite3")
    before = rows()
    assert "You dug the cell" in " ".join(run("drill").out.split())
    (got,) = objects("stats")
    assert (got["avoidable_losses"], sum(board["assisted_wins"] for board in got["boards"])) == (
        1,
        1,
    )
    assert rows() == before


def test_a_version_2_database_opens(home):
    home.mkdir()
    shutil.copy(DATA / "version-2.sqlite3", home / "history.sqlite3")
    assert json.loads(run("stats", "--json").out)["patterns"][0]["puzzles"] == 1
    assert "done" in run("learn", "--list").out
    assert "back again" in run("drill").out


def test_at_a_terminal_a_wrong_answer_can_be_tried_again(home):
    (puzzle,) = objects("drill", "--pattern", "1-1", "--seed", 3)
    right = solve(puzzle["board"], puzzle["bombs"])
    with Terminal("drill --pattern 1-1 --seed 3 --count 1") as drill:
        drill.ready("Puzzle 1 of 1")
        drill.enter(right.replace("D", "F"), "Not right")
        drill.enter("nudge", "=.*Look at")
        drill.enter(right, "Right!")
        assert drill.cell(*map(int, right.split()[1:])).bg == "5fd7af"
        drill.type("\r")
        assert (drill.wait(), "0 of 1 puzzle" in drill.text) == (0, True)
    assert objects("stats")[0]["patterns"][0]["accuracy"] == 0


def test_a_due_puzzle_is_not_buried_under_new_mistakes(database):
    with database.transaction(write=True) as connection:
        for number, puzzle in enumerate(islice(invent("hole", 1), 5), 1):
            board, showings = " ".join(puzzle.rows), int(number == 5)
            card = practice.Card(board, puzzle.bombs, "", None, None, showings, 0.0, "")
            practice.put_card(connection, card, replace=True)
    draws = Deck(database, 0, keep=False).personal()
    assert [next(draws).source for _ in range(4)] == ["game", "game", "again", "game"]


def test_a_version_1_database_can_be_read_while_it_cannot_be_upgraded(home, monkeypatch):
    monkeypatch.setattr("sweeper.storage.database._PATIENCE", 0.01)
    home.mkdir()
    shutil.copy(DATA / "version-1-mistakes.sqlite3", home / "history.sqlite3")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other, Database() as database:
        other.execute("BEGIN IMMEDIATE")
        assert (len(summaries(database)), losses(database).judged) == (2, 0)
        other.close()  # A write-ahead log cannot be given up while another program has it open.
        database.close()
        assert losses(database).avoidable == 1
