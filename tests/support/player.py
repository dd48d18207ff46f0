"""Playing in this process."""

import os
from types import SimpleNamespace

from sweeper.engine.cells.layout import Deal, Layout
from sweeper.engine.levels import LEVELS, Level
from sweeper.engine.mouse import cell_at
from sweeper.session.game import flow
from sweeper.session.games import Games
from sweeper.session.options import Options
from sweeper.session.sitting import Sitting
from sweeper.session.stored_games import StoredGames
from sweeper.storage.database import Database
from sweeper.ui.render.screen import Screen
from sweeper.ui.render.text import side_by_side

BOARD_A = ["*.*...", *["......"] * 5]


class Player:
    """Call it with lines, parted by semicolons, for the last reply as JSON gives it."""

    def __init__(
        self,
        board=BOARD_A,
        rules=None,
        seed=0,
        no_guess=False,
        kind=(),
        at_terminal=False,
        stores=False,
        home=None,
        **changes,
    ):
        """With a ``seed`` of None, a terminal draws one. With no ``board``, no game is begun."""
        options = Options(rules, changes, no_guess, **dict(kind))
        games = StoredGames if stores else Games
        self.games = games(options, lambda: Database(home), seed=seed, at_terminal=at_terminal)
        self.sitting = Sitting(self.games, has_screen=at_terminal)
        seed = self.games.seeds.next(0)
        if isinstance(board, list):
            layout = Layout.from_rows(board, options.topology)
            self.start(Deal(options.rules_over("challenge"), layout, seed, "file"))
        elif board in LEVELS:
            self.start(options.deal(options.level(board), seed))
        elif board:
            self.start(options.deal(Level(*board, "challenge", options.topology), seed))

    def __call__(self, lines, waited=0):
        for line in lines.split(";"):
            self.reply = self.sitting.answer(line, waited)
        return SimpleNamespace(**self.activity.as_json(self.reply, 1))

    def use_mouse(self, events):
        """As the full screen would. Each event is (milliseconds, action, x, y)."""
        now = events[0][0]
        for time, action, x, y in events:
            self.sitting.tick(time - now)
            now, place = time, (x, y) if cell_at(self.activity.grid, x, y) else None
            if (line := self.activity.use_mouse(action, place)) is not None:
                self.reply = self.sitting.answer(line)
        return self

    def start(self, deal):
        self.reply = flow.begin(self.sitting, deal)
        self.activity.picture = self.reply.picture

    def enter(self, activity):
        self.reply = self.sitting.conclude(self.sitting.enter(activity))

    def go_on_with(self, saved):
        self.reply = self.sitting.conclude(flow.go_on_with(self.sitting, saved))

    def begin_daily(self, day):
        self.reply = self.sitting.conclude(flow.daily(self.activity, day))

    def leave(self):
        """End the sitting, for its last words."""
        words = self.games.last_words()
        self.games.close()
        return words

    def be_killed(self):
        """As SIGKILL would: nothing more is written, and the locks go."""
        autosave = self.games.autosave
        if journal := vars(autosave)["_live"]:
            journal.unlock()
        vars(autosave)["_live"] = None

    def screen(self, look, size=(80, 24)):
        screen = Screen(self.sitting, look, os.terminal_size(size))
        screen.show(self.reply)
        return screen

    def screen_lines(self, look, size=(80, 24)):
        """As a terminal would have them, with the styles."""
        main, indent, left = self.screen(look, size).frame()
        return side_by_side([[("", " " * indent)], *left], [[], *main], 0)[1:]

    @property
    def activity(self):
        return self.sitting.activity

    @property
    def history(self):
        return self.games.current.history

    @property
    def game(self):
        return self.history.game

    @property
    def turn(self):
        return self.reply.picture and self.reply.picture.turn

    @property
    def state(self):
        """All that JSON tells, apart from what belongs to one reply."""
        data = vars(self("B"))
        return {key: data[key] for key in data.keys() - {"ok", "message", "effect"}}

    @property
    def truth(self):
        return self.game.board.layout.rows()
