"""Play a game through --json, as a program in any language could: write a line, read a line."""

import json
import subprocess
import sys
from typing import Any

COMMAND = [sys.executable, "-m", "sweeper", "play", "beginner", "--seed", "2", "--json"]

with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:

    def send(line: str) -> Any:
        print(line, file=game.stdin, flush=True)
        return json.loads(game.stdout.readline())

    state = json.loads(game.stdout.readline())  # One object comes before any command.
    while state["state"] == "playing":
        # Dig the hidden cell with the lowest chance of a bomb.
        rows = send("ODDS")["probabilities"]
        _, row, col = min(
            (chance, row, col)
            for row, chances in enumerate(rows, 1)
            for col, chance in enumerate(chances, 1)
            if chance is not None
        )
        state = send(f"D {row} {col}")

print(*state["board"], sep="\n")
print(f"{state['state']} ({state['reason']}) after {state['safe_digs']} safe digs")
