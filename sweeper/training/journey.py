"""The journey that follows the course, as data: small whole boards that logic alone can clear.

In a board, ``*`` is a bomb and ``o`` the start. A stage's name is stored once it is done, so it
must not change.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.topology import TOPOLOGIES, Topology
from sweeper.training.lessons import GRID_LESSONS, LESSONS, Lesson


class Stage(NamedTuple):
    name: str
    grade: Grade
    grid: str  # A key of `TOPOLOGIES`.
    board: str  # Its rows, with spaces between them.

    @property
    def topology(self) -> Topology:
        return TOPOLOGIES[self.grid]

    @property
    def title(self) -> str:
        return f"{self.grid}, {self.grade}"

    @property
    def perfect_name(self) -> str:
        """This is stored too, once it is cleared with no mistake and no help."""
        return f"{self.name} perfect"

    def opened(self) -> LiveBoard:
        """The board with its start open."""
        rows = self.board.split()
        board = LiveBoard(Layout.from_rows([row.replace("o", ".") for row in rows], self.topology))
        board.open(board.grid.pad(map(str.encode, rows)).index(b"o"))
        return board


JOURNEY = (
    Stage("j1", "basic", "square", "...... .....* ...*.. *..... .*..o."),
    Stage("j2", "basic", "square", "..**.. *..... ...... ..*... o....* ...*.."),
    Stage("j3", "basic", "square", "..o.... .....*. ..*..*. .....*. .*..... ....**."),
    Stage(
        "j4", "basic", "square", ".*....*. .*...*.. ..*..... .......* ..*....* ....**.. .o......"
    ),
    Stage("j5", "pairs", "square", "*..**. .....* ....*. ...... ..*... .....o"),
    Stage("j6", "pairs", "square", "...*... .*..... ....*.o ....*.. *..**.* ......."),
    Stage("j7", "pairs", "square", "..**.*. ....... ...*... ...*.*. *..*.*. ....... *.o...."),
    Stage(
        "j8", "pairs", "square", "*....... ....*... .*.....* ......** .**..*.* ........ *.....o."
    ),
    Stage(
        "j9",
        "pairs",
        "square",
        ".....*.** ........* *......*. *.*..*... ...*.*... .......*. .o....*..",
    ),
    Stage("j10", "deep", "square", "..*... ..*.*. ...*.. ...... *..o.. .*...*"),
    Stage("j11", "deep", "square", "....... **..... .....** ..*..** **....* ..*.... .....o."),
    Stage(
        "j12",
        "deep",
        "square",
        "..*.*.... ..*...*.. *....*.*. ......*** ..*...... ..*.o..*. *........",
    ),
    Stage("j13", "basic", "hex", "*..... ..*..o ...*.. .....* ...*.."),
    Stage("j14", "basic", "hex", "...*.*. ....... o.*.... ..*.*.. .....*. *....*."),
    Stage("j15", "basic", "hex", "*....*.* ...**... ...*..*. .*.*.... ........ ..*.*... .......o"),
    Stage("j16", "pairs", "hex", ".*.... ....** ..**.. .**... o..... ....*."),
    Stage("j17", "pairs", "hex", ".....** .*..... ..*.... ...**.. *..**.. .o....* .....*."),
    Stage(
        "j18",
        "pairs",
        "hex",
        ".*......* .....*... ..*.*..*. .*.**.... ....*.o.. .**.*...* ..*......",
    ),
    Stage("j19", "deep", "hex", "..*.... .*..*.. ...o..* **....* ..*..*. ....*.."),
    Stage("j20", "deep", "hex", "..**...* ..*....* **.*..o. ........ ....*..* ..*...** *......."),
    Stage("j21", "basic", "wrapped square", ".*.*... *.....* ..o.... ......* ...*... ......."),
    Stage(
        "j22", "basic", "wrapped square", "...*.*. o...*.. ....*.. *...... .*..... ....... *.*...."
    ),
    Stage("j23", "pairs", "wrapped square", ".*..... ..*..*. ...*..* .o....* ....... ..*..*."),
    Stage(
        "j24",
        "pairs",
        "wrapped square",
        ".....*.. .*...... .....**. ...*.... o.*.*.*. ........ ...***.*",
    ),
    Stage(
        "j25", "deep", "wrapped square", "...o... .....*. .*..... ..*..*. .*...*. **.*..* .*....."
    ),
    Stage("j26", "basic", "wrapped hex", "*....* ....*. o..... .*.**. ..*... ......"),
    Stage("j27", "pairs", "wrapped hex", "..*...* ...o..* ..*.... *..**.. ....... ..*.*.*"),
    Stage("j28", "basic", "knight", "..... *.... *.... ..*o. ..*.*"),
    Stage("j29", "basic", "knight", "..*... ...*.. o.***. ....*. ......"),
    Stage("j30", "basic", "knight", "....*. .o*..* *..... ...... ...*.. *.*.*."),
    Stage("j31", "pairs", "knight", ".*.... .o*... *...*. ....** ...... ...*.*"),
    Stage("j32", "pairs", "knight", "...**.. *....*. *.*..*. .*..*.. o...**. ......."),
    Stage("j33", "deep", "knight", "o..... ....*. ..**.* **.... .*...* ..*..."),
    Stage("j34", "basic", "wrapped knight", ".*..*.. .....*. ....... .o.*... .....*. ...*..."),
    Stage(
        "j35", "pairs", "wrapped knight", "...*... ...*... ....... o.*.*.. ....... *...**. .*.*..."
    ),
    Stage(
        "j36",
        "evil",
        "square",
        "..*.*... ......*. **..*... .....**. *..*.... ..*...*. ..*.o..* ..*.....",
    ),
    Stage(
        "j37",
        "evil",
        "square",
        "...*.*.... **....*.** ......*... *...*...*. ..o.....** *...*..... ..*..**... ......*...",
    ),
    Stage(
        "j38",
        "evil",
        "hex",
        ".*.....** ...**.... .......*. .*....*.. ....*..*. ..**.o..* ...*..... ...*.**.*",
    ),
    Stage(
        "j39",
        "evil",
        "wrapped square",
        ".*..*...* *....**.. *........ ...*.*... **...**.. ......... *..o..... **...*...",
    ),
    Stage(
        "j40", "evil", "knight", "........ *...*... *.....*. ....*... *.**.*.. *..*..o. **.*..*."
    ),
)


def _with_lessons() -> Iterator[Lesson | Stage]:
    """Each grid's lesson comes just before the first board that needs it."""
    waiting = {lesson.tasks[0].topology: lesson for lesson in GRID_LESSONS}
    for stage in JOURNEY:
        if stage.topology in waiting:
            yield waiting.pop(stage.topology)
        yield stage


#: All that `sweeper learn` goes through, in order.
WAY = (*LESSONS, *_with_lessons())
