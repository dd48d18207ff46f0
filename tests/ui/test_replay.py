"""Playing a game back."""

import io

from sweeper.session.replay import Replay
from sweeper.themes import PLAIN
from sweeper.ui.drivers.script import TextDriver
from sweeper.ui.terminal import Terminal
from tests.support.player import Player
from tests.support.terminal import LEFT, RIGHT


def test_replay_keeps_the_games_own_pace():
    now, terminal = [0.0], Terminal(None, io.StringIO(), io.StringIO(), {})
    terminal.clock, terminal.sleep = lambda: now[0], lambda time: now.append(now.pop() + time)
    player = Player()
    player("D 6 6; WAIT 200; D 1 2")
    sitting = player.sitting
    greeting = sitting.enter(Replay(sitting, player.history, 4))
    TextDriver(sitting, terminal, PLAIN, is_spoken=False).run(greeting, ())
    assert now == [50]
    assert "3:20 > D 1 2." in terminal.output.getvalue()


def test_a_time_out_is_the_last_step():
    player = Player(time_limit=5, at_terminal=True)
    player("D 6 6; WAIT 9; REPLAY; LAST")
    assert "move 2 of 2" in player.activity.title
    assert player.activity.game.standing.reason == "time"


def test_keys_steer_a_replay(open_game):
    Player()("F 1 1; WAIT 900; D 6 6; WAIT 900; D 1 2; SAVE game")
    game = open_game("replay game", ready=False)
    for keys, shown in [
        ("", "Replay: move 1 of 3"),
        (RIGHT, "Paused: move 2 of 3.*> D 6 6"),
        (LEFT + LEFT, "Paused: move 0 of 3.*bombs left 2"),
        ("+++-", "4x"),
        ("+" * 9 + " ", "move 3 of 3.*You won"),
    ]:
        game.type(keys)
        game.shows(shown)
    game.type("q")
    assert (game.wait(), "^[" in game.text, "You won" in game.text) == (0, False, True)


def test_a_replay_that_is_not_steered_ends_by_itself(open_game):
    Player()("D 6 6; SAVE game")
    game = open_game("replay game", ready=False)
    assert (game.wait(), "unfinished" in game.text) == (0, True)
