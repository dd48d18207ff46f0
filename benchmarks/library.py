"""Reviews of replays, importing many, and the records and the list of a very long history."""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from harness import Process, against_click, new_game, ratio, report, sweeper

from sweeper.coach.patterns import PATTERNS
from sweeper.engine.cells.grid import DIGGABLE
from sweeper.engine.levels import LEVELS
from sweeper.engine.mouse import centre_of
from sweeper.engine.play.history import History
from sweeper.formats.kinds.replays import evf
from sweeper.formats.kinds.save import Saved
from sweeper.session.options import Options
from sweeper.storage import games, records
from sweeper.storage.database import Database

REPLAYS = Path(__file__).resolve().parents[2] / "shared" / "samples" / "replays"

_STEP = 5  # Sixteenths of a cell between two reports of the pointer, as on a terminal.


def _mouse_game(seed: int) -> History:
    """An expert game, won by a pointer that goes straight to the nearest safe cell."""
    play = new_game(Options(), LEVELS["expert"], seed)
    game, at = play.game, (8, 15)
    play.sitting.answer("BOARD")
    while game.playing:
        safe = (
            game.grid.cell(index)
            for index, face in enumerate(game.board.cells)
            if face in DIGGABLE and game.board.layout.truth[index] != ord("*")
        )
        cell = min(safe, key=lambda cell: abs(cell[0] - at[0]) + abs(cell[1] - at[1]))
        (x, y), (to_x, to_y), at = centre_of(at), centre_of(cell), cell
        steps = max(abs(to_x - x), abs(to_y - y)) // _STEP + 1
        for step in range(1, steps + 1):
            play.sitting.tick(30)
            play.use_mouse("move", (x + (to_x - x) * step // steps, y + (to_y - y) * step // steps))
        play.use_mouse("L+", (to_x, to_y))
        play.sitting.tick(80)
        play.sitting.answer(play.use_mouse("L-", (to_x, to_y)))
    return play.history


def _homes() -> Iterator[str]:
    while True:
        os.environ["SWEEPER_HOME"] = home = tempfile.mkdtemp(dir=".")
        yield home


def replay_reviews() -> None:
    if not REPLAYS.is_dir():
        print("Skipped: the sample replays are absent.")
    for path in sorted(REPLAYS.glob("*expert*")):
        shutil.copy(path, "replay")
        figure = against_click(sweeper("replay replay --review"))
        report(f"replay --review of {path.name}", figure, "at most 5")


def imports() -> None:
    homes = _homes()
    for folder in "100", "1000":
        os.mkdir(folder)
    for seed in range(1000):
        data = evf.write(_mouse_game(seed))[0]
        for folder in ("100", "1000") if seed < 100 else ("1000",):
            Path(folder, f"{seed}.evf").write_bytes(data)

    def afresh(folder: str) -> Process:
        next(homes)
        return sweeper(f"import {folder}")

    growth = ratio(lambda: afresh("1000")(), lambda: afresh("100")(), 3)
    report("Importing 1,000 expert replays against 100", growth, "about 10")
    memory = afresh("1000").megabytes() / afresh("100").megabytes()
    report("  its memory against theirs", memory, "about 1")
    next(homes)
    with Database() as database, database.transaction(write=True) as connection:
        for seed in range(100):
            games.store(connection, Saved(_mouse_game(seed), str(seed)), time.time())
    report("An expert game played here by mouse", os.path.getsize(database.path) / 1e5, "", " kB")
    if real := sorted(REPLAYS.glob("*expert*")):
        next(homes)
        Process(sweeper("import").command + list(map(str, real[:1])))()
        before = os.path.getsize(Database().path)
        Process(sweeper("import").command + list(map(str, real)))()
        size = (os.path.getsize(Database().path) - before) / (len(real) - 1)
        report("An imported expert replay", size / 1000, "", " kB")


def long_history() -> None:
    """Three years of games on three levels. Only their rows are there, and not their moves."""
    next(_homes())
    random, now, columns = Random(0), time.time(), ", ".join(records.Result._fields)
    row = games.row_of(Saved(_mouse_game(0), ""), now)
    with Database() as database, database.transaction(write=True) as connection:
        for game in range(100_000):
            board, won = random.choice(["9x9/10", "16x16/40", "30x16/99"]), random.random() < 0.5
            token, seconds, when = str(game), random.uniform(5, 300), now - 1000 * (100_000 - game)
            result = records.Result(token, board, "classic", won, cause="luck", played=when)
            if won:
                figures = {"bbbv": 150, "clicks": 200, "has_flags": game % 3 > 0}
                result = result._replace(seconds=seconds, ranked=True, cause=None, **figures)
            timing = records.Timing(random.choice(list(PATTERNS)), random.random(), 1.0)
            places = ", ".join("?" * len(result))
            connection.execute(f"INSERT INTO results ({columns}) VALUES ({places})", result)
            connection.execute("INSERT INTO timings VALUES (?, ?, ?, ?, ?)", (token, when, *timing))
            own = {"token": token, "board": board, "state": "won" if won else "lost"}
            games.write(connection, None, row | own | {"elapsed": seconds, "updated": when}, [])
    for command in (
        "stats",
        "games",
        "games --level expert --result won --sort time",
        "games --sort level",
    ):
        report(f"{command} over 100,000 games", against_click(sweeper(command)), "at most 5")
