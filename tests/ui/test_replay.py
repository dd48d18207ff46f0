"""Playing a game back."""

from sweeper.ui.frontends import replay
from tests.support.player import Player


def test_replay_keeps_the_games_own_pace(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(replay.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(replay.time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    player = Player()
    player("D 6 6; WAIT 200; D 1 2")
    replay.play_back(player.session.history, speed=4, colour=False)
    out = capsys.readouterr().out
    assert now == [50]
    assert "3:20 > D 1 2" in out
    assert out.endswith("You won: the board is cleared!\n")
