"""Race on a live server, as a program.

Usage: python examples/racer.py ssh -p PORT SECRET@HOST

It joins the lobby, and races once everyone is ready. Its moves are sweeper's own hints.
"""

import json
import subprocess
import sys
import time

from sweeper import View, hint

SECONDS_FOR_A_MOVE = 0.2


def main(ssh, *arguments):
    command = [ssh, "-T", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def send(line):
            print(line, file=server.stdin, flush=True)

        send("NAME example")
        send("READY")
        unanswered = 2
        for game in map(json.loads, server.stdout):
            if game["line"] is not None:  # The others are news, which comes by itself.
                unanswered -= 1
            if game["race"] == "over":
                print(game["message"].splitlines()[0])
                break
            if game["race"] == "running" and game["state"] == "playing" and not unanswered:
                time.sleep(SECONDS_FOR_A_MOVE)
                send(hint(View.from_rows(game["board"], bombs=game["bombs"])).move)
                unanswered += 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
