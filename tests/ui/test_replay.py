"""Playing a game back."""

from sweeper.session.playback import Playback
from sweeper.ui.frontends import replay
from sweeper.ui.output import PLAIN
from tests.support.player import Player
from tests.support.terminal import LEFT, RIGHT


def test_replay_keeps_the_games_own_pace(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(replay.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(replay.time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    player = Player()
    player("D 6 6; WAIT 200; D 1 2")
    replay.print_back(Playback(player.session.history), speed=4, look=PLAIN)
    assert now == [50]
    assert "3:20 > D 1 2." in capsys.readouterr().out


def test_a_time_out_is_the_last_step():
    player = Player(time_limit=5)
    player("D 6 6; WAIT 9")
    playback = Playback(player.session.history)
    playback.go_to(playback.steps)
    assert (playback.steps, playback.session.game.standing.reason) == (2, "time")


def test_keys_steer_a_replay(open_game):
    Player()("F 1 1; WAIT 900; D 6 6; WAIT 900; D 1 2; SAVE game")
    game = open_game("replay game", ready=False)
    for keys, shown in [
        ("", "Replay move 1 of 3"),
        (RIGHT, "> D 6 6.*Paused move 2 of 3"),
        (LEFT + LEFT, "bombs left 2.*Paused move 0 of 3"),
        ("+++-", "4x"),
        ("+" * 9 + " ", "You won.*move 3 of 3"),
    ]:
        game.type(keys)
        game.shows(shown)
    game.type("q")
    assert (game.wait(), "^[" in game.text, "You won" in game.text) == (0, False, True)


def test_a_replay_that_is_not_steered_ends_by_itself(open_game):
    Player()("D 6 6; SAVE game")
    game = open_game("replay game", ready=False)
    assert (game.wait(), "unfinished" in game.text) == (0, True)
