"""A plain game loads little."""

import subprocess
import sys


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
