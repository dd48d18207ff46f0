"""The strong bot of another checkout, as an ``exec:`` bot: python other_checkout.py CHECKOUT.

One process cannot import two releases of the package, so this is how they meet.
"""

from __future__ import annotations

import json
import sys
from dataclasses import replace
from pathlib import Path


def serve(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))
    from sweeper import View
    from sweeper.arena.bots import strong

    for turn in map(json.loads, sys.stdin):
        view = replace(View.from_rows(turn["board"], turn["bombs"]), first_dig=turn["first_dig"])
        print(json.dumps(list(strong(view))), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "sweeper", "__init__.py").is_file():
        raise SystemExit("Error: Give the folder of a checkout, which holds the sweeper package.")
    serve(Path(sys.argv[1]))
