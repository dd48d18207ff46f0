"""Running the installed command, as a script or a grader would."""

import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent

#: Files that the cases name.
FILES = {
    "small.board": "*.*...\n......\n......\n......\n......\n......\n",
    "start.board": "*....\n.....\n....*\nstart 3 1\n",
    "position.txt": "####\n12##\n.1##\n",
}


def sweeper(arguments, script=""):
    """Run in the current folder. The script comes from a file, so that no time passes."""
    for name, text in (FILES | {"script.txt": script}).items():
        Path(name).write_text(text)
    with open("script.txt") as lines:
        return subprocess.run(
            [sys.executable, "-m", "sweeper", *arguments.split()],
            stdin=lines,
            capture_output=True,
            timeout=120,
        )


def objects(arguments, lines=()):
    done = sweeper(f"{arguments} --json", "\n".join(lines))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def cases(name):
    path = HERE / name
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
