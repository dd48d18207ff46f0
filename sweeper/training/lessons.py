"""The lessons of the course, as data.

In a task's board, ``.`` is open, ``#`` a hidden safe cell, ``*`` a hidden bomb and ``F`` a flagged
one. The numbers are worked out. A lesson's name is stored once it is done, so it must not change.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from sweeper.coach.patterns import Pattern
from sweeper.engine.topology import SQUARE, Topology

#: A provably safe dig; a flag on a provable bomb; a chord; or the dig with the lowest risk.
Goal = Literal["dig", "flag", "chord", "guess"]


class Task(NamedTuple):
    board: str  # Its rows, with spaces between them.
    goal: Goal
    pattern: Pattern | None  # The simplest way to the goal.
    text: str
    topology: Topology = SQUARE


class Lesson(NamedTuple):
    name: str
    title: str
    tasks: tuple[Task, ...]


def _lesson(name: str, title: str, *tasks: Task) -> Lesson:
    return Lesson(name, title, tasks)


LESSONS = (
    _lesson(
        "numbers",
        "What is a number?",
        Task(
            "..... ...#. ..... *....",
            "dig",
            "all-safe",
            "The raised cells are hidden, and some of them are bombs. You win by digging all the "
            "others. A cell is named by its row, then its column. Type 2 4 and Enter to dig row 2, "
            "column 4.",
        ),
        Task(
            "..... .*... ....# .....",
            "dig",
            "all-safe",
            "A number counts the bombs in the eight cells round it, corners too. A blank, shown as "
            "a dot, means none. One of these two hidden cells is a bomb. Dig the other.",
        ),
        Task(
            "#...* ..... ..... *.#..",
            "dig",
            "all-safe",
            "Once more. Two of these four are bombs. Use the numbers, and dig one that is safe.",
        ),
    ),
    _lesson(
        "flags",
        "Flag a bomb",
        Task(
            "..... ..*#* ..### ..*##",
            "flag",
            "all-bombs",
            "If a 1 touches only one hidden cell, that cell must be its bomb. Find one, and mark "
            "it with a flag: type F, then its row and column.",
        ),
        Task(
            "..... .**.. .#### .*##*",
            "flag",
            "all-bombs",
            "The same goes for a 2 that touches only two hidden cells, or a 3 and three. Flag a "
            "bomb.",
        ),
    ),
    _lesson(
        "all-safe",
        "A number that has its bombs",
        Task(
            "..... ..F#* ..### ..*##",
            "dig",
            "all-safe",
            "A 1 that touches a flag has found its bomb. So every other cell that it touches is "
            "safe. Dig one.",
        ),
        Task(
            "..... .FF#* .#### .*#*#",
            "dig",
            "all-safe",
            "A 2 with two flags is finished in the same way. Most of a game is these two steps, in "
            "turn. Dig a safe cell.",
        ),
    ),
    _lesson(
        "chords",
        "Dig several at once",
        Task(
            "..... ..F#* ...## ##### *####",
            "chord",
            None,
            "When a number has all its flags, you can dig all its other cells at once. That is a "
            "chord. Type the number's own cell: 3 3.",
        ),
        Task(
            "...... ...... ..F... *####* ##*###",
            "chord",
            None,
            "Find a number that has its flag and still touches hidden cells, and type its cell. A "
            "chord trusts your flags, so be sure of them.",
        ),
    ),
    _lesson(
        "1-1",
        "The 1-1",
        Task(
            "#*##* *##*# ..... .....",
            "dig",
            "1-1",
            "No single number helps here, so read two together. The 1 at the edge of the board has "
            "its bomb in one of two cells. The 1 next to it touches both, so that bomb is its bomb "
            "too. Dig its third cell.",
        ),
        Task(
            "..#*# ..*## ..### ..##* ..*##",
            "dig",
            "1-1",
            "Every pattern works turned or mirrored. Find two 1s that start from the edge, and dig "
            "the third cell along.",
        ),
    ),
    _lesson(
        "1-2",
        "The 1-2",
        Task(
            "#*#**# ...... ......",
            "flag",
            "1-2",
            "A 2 beside a 1 shares two cells with it, and the 1 allows only one bomb there. So the "
            "2's other bomb is in its third cell, on the side away from the 1. Flag it.",
        ),
        Task(
            "#*#.. ##*.. ##*.. ###.. #**.. ###..",
            "flag",
            "1-2",
            "Find a 1 and a 2 side by side along the hidden cells, and flag the 2's far cell.",
        ),
    ),
    _lesson(
        "1-2-1",
        "The 1-2-1",
        Task(
            "*##*# #*#*# ..... .....",
            "dig",
            "1-2-1",
            "A 1-2-1 is a 1-2 from both sides. The bombs are straight above the two 1s, and the "
            "cell above the 2 is safe. Dig it.",
        ),
    ),
    _lesson(
        "1-2-2-1",
        "The 1-2-2-1",
        Task(
            "#*####*# *##**##* ........ ........",
            "flag",
            "1-2-2-1",
            "In a 1-2-2-1 it is the other way round: the bombs are straight above the two 2s. Flag "
            "one.",
        ),
    ),
    _lesson(
        "reducing",
        "Patterns in disguise",
        Task(
            "#*#*# ..... ..F.. .....",
            "dig",
            "1-2-1",
            "Subtract 1 from a number for each flag that it touches, and read what is left. This "
            "2-3-2 shares one flag, so it is really a 1-2-1. Dig a safe cell.",
        ),
    ),
    _lesson(
        "hole",
        "The hole",
        Task(
            "#*##* ##### *#.*# ..... .....",
            "dig",
            "hole",
            "One cell has been dug into the hidden ones. The 1 below it has its bomb on one side "
            "of the hole or the other. The 1 in the hole touches both, so all beyond it is safe. "
            "Dig there.",
        ),
    ),
    _lesson(
        "triangle",
        "The triangle",
        Task(
            "*#### ##*#* ##... ###.. ##*..",
            "dig",
            "triangle",
            "Two numbers can share three cells, and the same thinking works. Ask how many bombs "
            "must be among the shared cells, and what that leaves for the other number. Dig a safe "
            "cell.",
        ),
    ),
    _lesson(
        "chain",
        "Chains",
        Task(
            "#*##* ###*# *#### ..### ..*##",
            "dig",
            "chain",
            "Some moves take three numbers or more. Suppose that a cell is a bomb, and follow what "
            "must come of it. If a number ends up wrong, the cell is safe. Find one.",
        ),
    ),
    _lesson(
        "count",
        "Count the bombs",
        Task(
            "##### #.### ##*## #####",
            "dig",
            "count",
            "When the numbers run out, look at the count of bombs left. If the numbers need all of "
            "them, every other cell is safe. Dig one.",
        ),
    ),
    _lesson(
        "guessing",
        "Guess well",
        Task(
            "..*##### ..####*#",
            "guess",
            None,
            "Sometimes nothing can be proved, and you must guess. Do not take a 50/50 while a "
            "better cell is there. Compare the cells next to a number with those far from any, and "
            "dig the safest.",
        ),
        Task(
            "###*#* #.#**# ##*#**",
            "guess",
            None,
            "It can go the other way. Here the cells far from any number are crowded with bombs. "
            "Dig the safest.",
        ),
    ),
)

_HEX, _WRAPPED, _KNIGHT = Topology("hex"), Topology(wrap=True), Topology("knight")
GRID_LESSONS = (
    _lesson(
        "hex",
        "Hexagons",
        Task(
            "..... .*... ...#. .....",
            "flag",
            "all-bombs",
            "A hexagon touches six others: two in its own row, two above and two below. Rows 2 and "
            "4 sit half a cell to the right, so count along a row from its start. Flag the bomb.",
            _HEX,
        ),
        Task(
            "#**## .#### ...#* .*##* *####",
            "dig",
            "1-1",
            "Two hexagons share at most two neighbours, so the 1-2-1 and the other shapes do not "
            "hold here. The 1-1 and the 1-2 do. Find two 1s that share a bomb, and dig past them.",
            _HEX,
        ),
    ),
    _lesson(
        "wrap",
        "Wrapped edges",
        Task(
            "..*.. ##*#* *##*# ..... ..... .....",
            "flag",
            "all-bombs",
            "Here opposite edges meet: the bottom row touches the top, and the last column the "
            "first. That is why the bottom row has 1s. Flag their bomb.",
            _WRAPPED,
        ),
        Task(
            "F#F.. ##*#* *##*# ..... ..... .....",
            "dig",
            "all-safe",
            "To see across an edge, slide the board round: SCROLL 6 3 brings that cell to the "
            "middle. Find a number in row 6 that has its bombs, and dig a cell that it touches.",
            _WRAPPED,
        ),
    ),
    _lesson(
        "knight",
        "The knight's move",
        Task(
            "...*. ..#.. ..... ..... .....",
            "flag",
            "all-bombs",
            "Here a number counts the bombs a knight's move away: two cells one way, and one to "
            "the side. LOOK 3 3 shows where those are for the 1 in the middle. Flag its bomb.",
            _KNIGHT,
        ),
        Task(
            "##*## #*### ##.*# ##### #####",
            "dig",
            "all-safe",
            "A blank may have bombs right beside it. Only the cells a knight's move away are safe, "
            "and floods and chords go the same way. Dig a cell that this blank proves.",
            _KNIGHT,
        ),
    ),
)
