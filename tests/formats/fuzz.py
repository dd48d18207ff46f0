"""Feed the readers cut, swapped and swollen files, under a cap on memory and time.

Usage: python -m tests.formats.fuzz SEED COUNT. A fault ends it with a traceback.
"""

import faulthandler
import sys
from random import Random

from sweeper.formats import detect
from sweeper.text import InputError, error_lines
from tests.support import grid_writers
from tests.support.analysis import report
from tests.support.replay_writers import WRITERS, clicks

MEMORY = 600 * 1024**2
SECONDS = 60  # For one file. This only tells a hang from slow work.

_ROWS = [".*....", "......", "....*.", "*....."]
_EVENTS = clicks("L+ L- 0 5; R+ 0 1; L+ L- R- 0 2; M+ M- 1 2; L+ L- 3 3")
_OTHERS = [
    b"https://puzz.link/p?mines/4/3/j12h01h",
    b"SAVEFILE:41:Simon\nGAME    :5:Mines\nCPARAMS :5:5x4n3\nDESC    :10:4,1,m1695e\n",
    b'{"seed": 0, "width": 2, "height": 2, "layout": ["1*", "11"], "start": [1, 1]}',
    b'{"bombs": 1, "board": "#1\\n11", "hint": {"command": null}}',
    b"2 2\n*.\n..\nstart 2 2\n\n1 2\n#1\n0 0",
    b'"*  ", "   "',
    b"3 4\n2\n0 2\n2 0",
    b"?pzprv3/mines/2/3/. . . /1 - 1 /",
]


def _whole_file(random):
    kind = random.random()
    if kind < 0.35:
        return random.choice(list(WRITERS.values()))(_ROWS, _EVENTS)
    if kind < 0.5:
        return random.choice(_OTHERS)
    legend = random.choice(grid_writers.BOARD_LEGENDS + grid_writers.POSITION_LEGENDS)
    rows = ["1*1.", "111.", "...."] if "*" in legend else ["####", "12##", ".1##"]
    form = random.choice(
        [form for form in grid_writers.FORMS if grid_writers.can_write(form, legend)]
    )
    if random.random() < 0.3:
        return grid_writers.amid_other_lines(random, rows, 1, legend, form).encode()
    return grid_writers.written(rows, 1, legend, form, random.choice(grid_writers.HEADERS)).encode()


def damaged(random):
    data = bytearray(_whole_file(random))
    for _ in range(random.randint(1, 3)):
        at, other = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        piece = data[other : other + random.choice([1, 1, 2, 8, 40])]
        match random.choice(["cut", "drop", "swap", "swap", "noise", "swell"]):
            case "cut":
                del data[at:]
            case "drop":
                del data[at : at + len(piece)]
            case "swap":
                data[at : at + len(piece)] = piece
            case "noise":
                data[at : at + 1] = random.choice([b"\0", b"\xff", b"\n", random.randbytes(1)])
            case _:
                data[at:at] = piece * random.choice([2, 3, 50, 2000])
    return bytes(data)


def main(seed, count):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    read = 0
    for number in range(count):
        data = damaged(Random(f"{seed} {number}"))
        faulthandler.dump_traceback_later(SECONDS, exit=True)
        try:
            for found in detect.read(data):
                lines = [found.how, *found.notes, *report(found, as_json=False)]
                assert all(map(str.isprintable, lines))
            read += 1
        except InputError as error:
            assert all(map(str.isprintable, error_lines(error)))
        except BaseException:
            print(repr(data[:1000]), file=sys.stderr)
            raise
    print(f"{read} of {count} were read.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
