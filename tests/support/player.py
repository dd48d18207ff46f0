"""Playing a game in this process."""

from types import SimpleNamespace

from sweeper.engine.cells.layout import Deal, Layout
from sweeper.engine.rules import LEVELS, Level
from sweeper.session.dispatch import dispatch
from sweeper.session.options import Options
from sweeper.session.session import Session
from sweeper.ui.frontends.jsonl import reply_object
from sweeper.ui.terminal.loop import Console

BOARD_A = ["*.*...", *["......"] * 5]


class Player:
    """Call it with lines, parted by semicolons, for the last reply as JSON gives it."""

    def __init__(
        self, board=BOARD_A, rules=None, seed=0, no_guess=False, session=None, kind=(), **changes
    ):
        """With a ``seed`` of None, a terminal draws one."""
        options = Options(rules, changes, no_guess, **dict(kind))
        self.session = Session(options, seed=seed, **(session or {}))
        seed = self.session.seeds.next(0)
        if isinstance(board, list):
            deal = Deal(options.rules_over("challenge"), Layout.from_rows(board), seed, "file")
        else:
            deal = options.deal(LEVELS.get(board) or Level(*board, "challenge"), seed)
        self.session.start(deal)

    def __call__(self, lines):
        for line in lines.split(";"):
            self.reply = dispatch(self.session, line)
        return SimpleNamespace(**reply_object(self.session, self.reply))

    def leave(self):
        """End the sitting, for its last words."""
        words = Console(self.session).farewell()
        self.session.autosave.close()
        return words

    def be_killed(self):
        """As SIGKILL would: nothing more is written, and the locks go."""
        autosave, self.session.autosave = self.session.autosave, None
        if journal := vars(autosave)["_live"]:
            journal.unlock()
        vars(autosave)["_live"] = None

    @property
    def state(self):
        """All that JSON tells, apart from what belongs to one reply."""
        data = vars(self("B"))
        return {key: data[key] for key in data.keys() - {"ok", "message", "effect"}}

    @property
    def truth(self):
        return self.session.game.board.layout.rows()
