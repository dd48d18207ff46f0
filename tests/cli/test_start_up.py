"""A plain game loads little."""

import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.terminal import Terminal

RACING = {"sweeper.racing", "sweeper.session.race", "sweeper.server", "asyncssh"}


def test_a_plain_script_loads_no_solver_database_or_prompt():
    code = (
        "import sys, atexit; from sweeper.cli import main;"
        "atexit.register(lambda: print(*sys.modules)); main(['play', '9', '8'])"
    )
    out = subprocess.run(
        [sys.executable, "-c", code], input="D 1 1", capture_output=True, text=True
    ).stdout
    loaded = set(out.splitlines()[-1].split())
    assert "sweeper.session" in loaded
    assert not loaded & {"sweeper.solver", "sqlite3", "prompt_toolkit"}
    assert not loaded & RACING


def test_a_game_at_a_terminal_loads_nothing_of_the_races():
    code = (
        "import sys, atexit; from sweeper.cli import main;"
        "atexit.register(lambda: print(*sys.modules, file=open('loaded', 'w'))); main(['menu'])"
    )
    with Terminal("", shell=shlex.join([sys.executable, "-c", code])) as game:
        game.ready("race a friend")
        game.enter("beginner", "bombs left")
        game.type("5 5\rquit\r")
        game.wait()
    loaded = set(Path("loaded").read_text().split())
    assert "sweeper.session.game.moves" in loaded and not loaded & RACING
