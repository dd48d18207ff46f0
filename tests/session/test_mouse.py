"""The mouse in a live game: its rules, what is kept of it, and the figures that follow."""

from pathlib import Path
from random import Random

import pytest

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.performance import Performance
from sweeper.formats import detect
from sweeper.formats.kinds import save
from sweeper.storage.files import load_game
from sweeper.text import InputError
from tests.support.peer import agrees_with_the_peer, needs_peer
from tests.support.player import Player
from tests.support.replay_writers import clicks, rawvf

ROWS = [".*....", "......", "....*.", "*....."]


def played(script, rows=ROWS, **options):
    player = Player(rows, "classic", at_terminal=True, flag_win=False, **options)
    return player.use_mouse(clicks(script))


def counts(history):
    found = Performance.of(history)
    return found.left, found.right, found.chords


@pytest.mark.parametrize("chord", ["L+ R+ L- R-", "L+ R+ R- L-", "R+ L+ L- R-", "R+ L+ R- L-"])
def test_both_buttons_chord_in_any_order(chord):
    player = played(f"L+ L- 1 1; R+ R- 0 1; {chord} 1 1")
    assert (player.game.board.opened > 5, counts(player.history)) == (True, (1, 1, 1))


def test_the_one_and_a_half_click_keeps_its_flag():
    player = played("L+ L- 1 1; R+ 0 1")
    assert player.game.position().face((0, 1)) == "F"
    player.use_mouse(clicks("move L+ L- R- 1 1"))
    assert player.game.position().rows()[0][:3] == "1F1"
    assert counts(player.history) == (1, 1, 1)


def test_a_flag_before_the_first_dig_does_not_start_the_clock():
    assert played("R+ R- 0 1; move move L+ L- 1 1; L+ L- 0 0").game.elapsed == 200


def test_wasted_clicks_count():
    player = played("L+ L- 0 5;" + "L+ L- 0 5;" * 20 + "R+ R- 0 5; M+ M- 3 5")
    assert counts(player.history) == (21, 1, 1)
    assert Performance.of(player.history).effective == 1


@pytest.mark.parametrize(
    ("typed", "script", "expected"),
    [
        ("F 1 2", "L+ L- 1 1", (1, 1, 1)),  # A left click that chords.
        ("D 1 1 2 1", "L+ L- 0 0", (3, 1, 0)),  # One that flags round a number.
        ("M", "L+ L- 0 1; L+ L- 0 1", (1, 2, 0)),
        ("M; M", "L+ L- 0 1", (1, 1, 0)),
    ],
)
def test_our_own_kinds_of_click_count_as_standard_ones(typed, script, expected):
    player = played("L+ L- 1 1")
    player(typed)
    assert counts(player.use_mouse(clicks(script)).history) == expected


def test_a_save_keeps_every_event():
    script = "L+ L- 1 1; move 2 2; move 9 9; L+ L- 1 1; R+ 0 1; move 1 1"
    player = played(script)
    player("SAVE game")
    events = [event for entry in load_game("game")[0].history.log for event in entry.mouse]
    expected = [(max(time - 100, 0), *rest) for time, *rest in clicks(script)]
    expected[3] = (200, "move", 96, 64)  # Off the board.
    assert events == [*expected, (600, "cancel", 96, 64)]


def test_a_game_that_was_killed_in_mid_click_goes_on_with_no_button_down():
    player = played("L+ L- 1 1; R+ 0 1", stores=True)
    player.be_killed()
    again = Player(None, at_terminal=True, stores=True)
    again("RESUME")
    assert counts(again.use_mouse(clicks("L+ L- 3 5; L+ L- 3 5")).history) == (3, 1, 0)
    again.leave()


@pytest.mark.parametrize("events", ["5L+", "9@1,1 5X@1,1", "1@1,1 5", "2000@1,1", "1@-1,1"])
def test_a_save_with_faulty_events_is_refused(events):
    history = played("L+ L- 1 1").history
    with pytest.raises(InputError, match="not an event of the mouse"):
        save.replay_line(history, f"1.000 clock; mouse {events}")


def random_events(random, layout, count):
    """Mostly sound play, in which any button may be pressed or let go at any time."""
    grid, down, time = layout.grid, set(), 0
    for _ in range(count):
        button = random.choice("LLLRRRM")
        action = button + "-+"[button not in down]
        down ^= {button} if random.random() < 0.97 else set()  # A report may be lost.
        cell = random.randrange(grid.height + 1), random.randrange(grid.width)
        while cell in grid and layout.is_bomb(cell) != (action == "R+") and random.random() < 0.95:
            cell = random.randrange(grid.height), random.randrange(grid.width)
        time += 10 * random.randrange(30)
        place = 16 * cell[1] + 8, 16 * cell[0] + 8
        yield time, "shiftL+" if action == "L+" and random.random() < 0.1 else action, *place


def random_game(seed, is_standard):
    random = Random(seed)
    layout = Layout.deal(grid_of(8, 8), 10, seed)
    row, col = divmod("".join(layout.plain_rows()).index("."), 8)
    first = clicks(f"L+ L- {row} {col}")
    events = first + [(100 + time, *rest) for time, *rest in random_events(random, layout, 150)]
    player = Player(layout.plain_rows(), "classic", at_terminal=not is_standard, flag_win=False)
    if is_standard:
        return player.use_mouse(events), events
    for at in range(0, len(events), 15):
        if player.use_mouse(events[at : at + 15]).game.playing:
            player(random.choice(["M", "M", "B", "F 4 4", "Q 5 5"]))
    return player, events


def test_live_play_and_a_replay_file_follow_the_same_rules():
    for seed in range(60):
        player, events = random_game(seed, is_standard=True)  # In a script, a number never chords.
        data = rawvf(player.game.board.layout.plain_rows(), events).replace(b"Wi", b"Marks: on\nWi")
        (found,) = detect.read(data)
        assert found.history.game.board.cells == player.game.board.cells, seed
        assert Performance.of(found.history) == Performance.of(player.history), seed


def exported_games(seeds):
    games = {}
    for seed in seeds:
        player, _ = random_game(seed, is_standard=False)
        assert player(f"EXPORT evf {seed}.evf").ok
        games[f"{seed}.evf"] = player.history
    return games


def test_an_export_is_the_same_game_with_the_same_figures():
    for path, history in exported_games(range(80)).items():
        (found,) = detect.read(Path(path).read_bytes())
        assert found.history.game.board.cells == history.game.board.cells.replace(b"?", b"#"), path
        assert Performance.of(found.history) == Performance.of(history), path


@needs_peer
def test_the_peer_gets_our_figures_from_an_export():
    games = exported_games(range(80))
    assert agrees_with_the_peer(list(games), list(games.values()))
