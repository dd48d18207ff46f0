"""ms_toollib's figures for replay files."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from sweeper.engine.levels import Level
from sweeper.engine.play.performance import Performance, zini
from sweeper.formats import detect

needs_peer = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib is not installed")

# The peer aborts its process on some files, so it runs in a child.
_PEER = """
import json, sys, ms_toollib as ms
for path in sys.argv[1:]:
    video = getattr(ms, path[-3:].title() + "Video")(path)
    (getattr(video, "parse", None) or video.parse_video)()
    video.analyse()
    video.current_time = 1e9
    print(json.dumps({
        "rows": ["".join("*" if cell < 0 else "." for cell in row) for row in video.board],
        "won": video.is_completed, "time": round(video.rtime, 3), "zini": video.zini,
        "bbbv": video.bbbv, "bbbv_solved": video.bbbv_solved,
        "left": video.left, "right": video.right, "chords": video.double, "ioe": video.ioe,
        "correctness": video.corr, "throughput": video.thrp, "stnb": video.stnb,
    }))
"""


def agrees_with_the_peer(paths, games=None):
    """Our figures are those of the ``games``, or else of the files as we read them."""
    out = subprocess.check_output([sys.executable, "-c", _PEER, *map(str, paths)], text=True)
    games = games or [next(detect.read(Path(path).read_bytes())).history for path in paths]
    for path, history, line in zip(paths, games, out.splitlines(), strict=True):
        theirs, layout = json.loads(line), history.game.board.layout
        ours = Performance.of(history).measures(Level.on(layout.grid, layout.bombs))
        ours |= {"won": ours.pop("result") == "won", "zini": zini(layout)}
        assert theirs.pop("rows") == layout.plain_rows(), path
        theirs["bbbv"] = theirs["bbbv"] or ours["bbbv"]  # It reads that from the header.
        known = {key: value for key, value in ours.items() if value is not None}
        assert known == pytest.approx({key: theirs[key] for key in known}), path
        if ours["time"] and ours["stnb"] is None:
            assert not theirs["stnb"], path
    return True
