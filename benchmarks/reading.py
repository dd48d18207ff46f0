"""Reading other people's files."""

from __future__ import annotations

from pathlib import Path

from harness import against_click, report, sweeper
from library import REPLAYS

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout


def files() -> None:
    layout = Layout.deal(grid_of(1000, 1000), 150_000, 0)
    for name, marks in ("* and .", {}), ("0 to 8 and -1", {"*": "-1", ".": "0"}):
        rows = layout.rows() if marks else layout.plain_rows()
        lines = (",".join([marks.get(face, face) for face in row]) for row in rows)
        Path("large.csv").write_text("\n".join(lines))
        figure = against_click(sweeper("analyse large.csv"), 5)
        report(f"analyse on a 1000x1000 CSV grid of {name}", figure, "at most 30")
    if not REPLAYS.is_dir():
        print("Skipped: the sample replays are absent.")
    for path in sorted(REPLAYS.glob("*expert*")):
        Path("replay").write_bytes(path.read_bytes())
        report(f"analyse on {path.name}", against_click(sweeper("analyse replay")), "at most 5")
