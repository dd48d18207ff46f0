"""The command table, for every activity. Help, completion and the manual all follow from it.

``HELP NAME`` gives a command's summary, unless ``help.py`` has more to say of it. After a change,
run ``python docs/make.py`` to bring the manual up to date.
"""

from __future__ import annotations

from functools import cache

from sweeper.engine.cells.layout import GRADES
from sweeper.engine.levels import LEVELS
from sweeper.engine.moves import LETTERS, SYNONYMS, Action
from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.topology import GRIDS
from sweeper.session.arguments import (
    BombsAndSeed,
    CellAndMark,
    FileName,
    FormatAndFile,
    OneCell,
    OneOf,
    Orders,
    RowOrCell,
    Seconds,
    Text,
)
from sweeper.session.command import BARE_CELL, Command, Lookup
from sweeper.storage.config import CHOICES


class Section:
    """Commands that work in the same ``activities``, named by their ``kind``. ``*`` is all."""

    def __init__(
        self, title: str, activities: str, *commands: Command, anywhere: bool = False
    ) -> None:
        self.title = title
        self.activities = activities.split()
        self.commands = commands
        self.anywhere = anywhere  # At a terminal, they work in every other activity too.


def _on_cells(action: Action, summary: str) -> Command:
    return Command(
        f"{LETTERS[action]} {action.upper()}",
        "game.moves.act",
        summary,
        Orders(action),
        given=(action,),
        synonyms=" ".join(SYNONYMS.get(action, ())).upper(),
        is_move=True,
        is_honest=True,
    )


def _answer(action: Action, summary: str) -> Command:
    names, synonyms = f"{LETTERS[action]} {action}", " ".join(SYNONYMS.get(action, ()))
    return Command(
        names.upper(), "move", summary, OneCell(), given=(action,), synonyms=synonyms.upper()
    )


_USES_OF_A_GAME = {
    "REPLAY": "watch it",
    "REVIEW": "review it",
    "RETRY": "play its board again",
    "DRILL": "practise its mistakes and slow spots",
    "RESUME": "go on with it",
    "RACE": "race against it",
}
_ON_OR_OFF = OneOf("[ON|OFF]", ("on", "off"))
_EVERY_DIG = OneOf("[ALL]", ("all",))
MOVES = Section(
    "Moves",
    "game race live",
    Command(BARE_CELL, "game.moves.bare_cells", "", Orders(None), is_move=True, is_honest=True),
    _on_cells("dig", "dig a cell"),
    _on_cells("flag", "mark a bomb"),
    _on_cells("unflag", "remove a flag"),
    _on_cells("question", "set a question mark"),
    _on_cells("unquestion", "remove a question mark"),
    _on_cells("chord", "dig round a number"),
    Command("M MODE", "game.moves.mode", "change what 3 4 does", is_honest=True),
)
MOVES_OF_A_GAME = Section(
    "Moves",
    "game",
    _on_cells("sweep", "spend a bombsweep"),
    Command("Y YES", "game.moves.answer", "take a mystery effect", given=(True,), is_honest=True),
    Command("N NO", "game.moves.answer", "decline it", given=(False,), is_honest=True),
    Command("UNDO", "game.moves.undo", "take a move back"),
    Command("REDO", "game.moves.redo", "make it again"),
)
COACH = Section(
    "The coach",
    "game",
    Command("HINT", "game.coach.hint", "the next move, and why", opens_start=True),
    Command("NUDGE", "game.coach.nudge", "where to look", opens_start=True),
    Command(
        "WHY", "game.coach.why", "is this cell safe?", OneCell(optional=True), opens_start=True
    ),
    Command("ODDS", "game.coach.odds", "each cell's chance", opens_start=True),
    Command("AUTO", "game.coach.auto", "play all certain moves", is_move=True, opens_start=True),
)
GAMES = Section(
    "Games",
    "game",
    Command(
        "R RESET", "game.flow.reset", "start a new game", BombsAndSeed(), synonyms="NEW RESTART"
    ),
    Command("RETRY", "game.flow.retry", "this board again"),
    Command("PAUSE", "pause", "stop the clock"),
    Command("REVIEW", "game.hindsight.review", "the key moments", _EVERY_DIG),
    Command("STATS", "records.on_this_board", "your records"),
    Command("RULES", "rules", "this game's rules", is_honest=True),
    Command("E END", "end", "reveal and leave", is_honest=True, opens_start=True),
)
MORE = Section(
    "More",
    "game",
    Command("SAVE", "game.files.save", "save the game", FileName()),
    Command("LOAD", "game.files.load", "load a saved game", FileName()),
    Command("EXPORT", "game.files.export", "share the board", FormatAndFile("FORMAT [FILE]")),
    Command("DIAG", "diagnostic", "see under every cell", _ON_OR_OFF, opens_start=True),
    Command(
        "EFFECT",
        "game.moves.effect",
        "try out an effect",
        OneOf("NAME", EFFECTS),
        is_move=True,
        opens_start=True,
    ),
    Command("WAIT", "wait", "move the clock on", Seconds(), is_honest=True),
)
PRACTICE = Section(
    "Drills and lessons",
    "drill lesson",
    Command(BARE_CELL, "move", "", OneCell(), given=("dig",)),
    _answer("dig", "dig a cell"),
    _answer("flag", "flag a bomb"),
    _answer("chord", "dig round a number, in a lesson"),
    Command("N NUDGE", "nudge", "say where to look", synonyms="HINT"),
    Command("SHOW", "show", "show an answer", synonyms="SEE"),
    Command("S SKIP", "skip", "show an answer, and give this one up"),
    Command("R RETRY", "question", "ask this one again", synonyms="B"),
    Command("NEXT", "next", "go on to the next one"),
    Command("QUIT", "quit", "leave", synonyms="Q END EXIT :Q"),
)
JOURNEY = Section(
    "The journey",
    "journey",
    Command(BARE_CELL, "move", "", OneCell(), given=("dig",)),
    _answer("dig", "dig a cell"),
    _answer("flag", "flag a bomb"),
    _answer("chord", "dig round a number"),
    Command("N NUDGE", "nudge", "say where to look"),
    Command("SHOW", "show", "show a move", synonyms="HINT SEE"),
    Command("R RETRY", "retry", "begin this board again"),
    Command("S SKIP", "skip", "go on to the next board", synonyms="NEXT"),
    Command("QUIT", "quit", "leave", synonyms="Q END EXIT :Q"),
)
RUSH = Section(
    "A rush",
    "rush",
    Command(BARE_CELL, "move", "", OneCell(), given=("dig",)),
    _answer("dig", "dig a cell"),
    _answer("flag", "flag a bomb"),
    Command("S SKIP", "skip", "give this one up, for 10 seconds"),
    Command("QUIT", "quit", "leave", synonyms="Q END EXIT :Q"),
)
RACE = Section(
    "A race against a ghost",
    "race",
    Command("CODE", "result", "show the result and its code", synonyms="RESULT"),
    Command("NAME", "sign", "sign your codes", Text("[NAME]")),
    Command("R RESET", "reset", "set a time on a new board", synonyms="NEW RESTART"),
    Command("RETRY", "retry", "race on this board again"),
    Command("REVIEW", "review", "look back on it", _EVERY_DIG),
    Command("RULES", "rules", "give the rules of a race"),
    Command("WAIT", "wait", "move the clock on", Seconds()),
    Command("E END", "end", "give up"),
)
LOBBY = Section(
    "The lobby of a live race",
    "lobby",
    Command("NAME", "rename", "choose a name, or take yours back", Text("[NAME]")),
    Command("READY", "ready", "be in the next race", _ON_OR_OFF, synonyms="REMATCH"),
    Command("BOT", "bot", "add a bot, or take it out", Text("[PACE|OFF]", ("off",))),
    Command("REVIEW", "review", "look back on your race", _EVERY_DIG),
)
LIVE = Section("A live race", "live", Command("E END", "end", "give up"))
GUEST = Section(
    "A live race",
    "lobby live",
    Command("RULES", "rules", "give the rules of a race"),
    Command(
        "SET SETTINGS", "race.live.settings", "change a setting", Text("[KEY [VALUE]]", CHOICES)
    ),
    Command("MOUSE", "menu.mouse", "turn the mouse on or off", _ON_OR_OFF),
)
LIBRARY = Section(
    "The list of games",
    "library",
    Command("OPEN", "open", "choose a game", Text("NUMBER")),
    *(
        Command(action, "use", summary, Text("[NUMBER]"), given=(action,))
        for action, summary in _USES_OF_A_GAME.items()
    ),
    Command("OLDER", "turn_page", "show the next page", given=(1,)),
    Command("NEWER", "turn_page", "show the page before", given=(-1,)),
)
CHOSEN = Section(
    "A game from the list",
    "chosen",
    *(Command(action, action.lower(), summary) for action, summary in _USES_OF_A_GAME.items()),
    Command("CLOSE", "close", "go back to the list"),
)
REPLAY = Section(
    "Replays",
    "replay",
    Command("PLAY", "play_or_pause", "play, or pause", synonyms="PAUSE"),
    Command("NEXT", "step", "one move on", given=(1,)),
    Command("PREVIOUS", "step", "one move back", given=(-1,)),
    Command("FIRST", "jump", "go to the start", given=("first",)),
    Command("LAST", "jump", "go to the end", given=("last",)),
    Command("FASTER", "change_speed", "double the speed", given=(2,)),
    Command("SLOWER", "change_speed", "halve the speed", given=(0.5,)),
    Command("CLOSE", "close", "stop watching"),
)
EDITOR = Section(
    "The position editor",
    "editor",
    Command(BARE_CELL, "correct", "", CellAndMark()),
    Command("BOMBS", "set_total", "give the total of bombs", Text("N"), synonyms="MINES TOTAL"),
    Command("HIDDEN", "set_mark", "say what marks a hidden cell", Text("MARK"), given=("hidden",)),
    Command("BOMB", "set_mark", "say what marks a bomb", Text("MARK"), given=("bomb",)),
    Command("ODDS", "solve_again", "show the odds and the hint again", synonyms="HINT"),
    Command("WHY", "why", "is this cell safe?", OneCell()),
    Command("E EDIT", "edit", "go through the rows again"),
    Command("N NEW", "start_afresh", "start another position"),
    Command("QUIT", "quit", "leave", synonyms="Q EXIT"),
)
MENUS = Section(
    "Menus",
    "menu library chosen",
    Command("NEXT", "step", "mark the next row", given=(1,)),
    Command("PREVIOUS", "step", "mark the row before", given=(-1,)),
)
LOOKING = Section(
    "Any board",
    "*",
    Command("B BOARD", "looking.board", "show the board again", is_honest=True),
    Command("SCROLL", "looking.scroll", "move round a big board", OneCell("40 60"), is_honest=True),
    Command("LOOK", "looking.look", "read out a row or cell", RowOrCell(), is_honest=True),
    anywhere=True,
)
BASICS = Section(
    "Anywhere",
    "*",
    Command(
        "H HELP",
        "help.on",
        "the first steps",
        Text("[ALL|EFFECTS|COMMAND]", ("all", "effects")),
        synonyms="? RULES",
        is_honest=True,
    ),
    Command("EXIT QUIT", "quit", "leave (or Ctrl-D)", is_honest=True),
    anywhere=True,
)
STARTING = Section(
    "Anywhere",
    "game menu",
    Command("BACK", "game.flow.back", "the game you left"),
    *(
        Command(
            name.upper(),
            "game.flow.level",
            f"{level.width}x{level.height}, {level.bombs} bombs, {level.rules} rules",
            given=(name,),
        )
        for name, level in LEVELS.items()
    ),
    anywhere=True,
)
PLACES = Section(
    "Anywhere, at a terminal",
    "",
    Command("MENU", "menu.home", "go to the menu", synonyms="HOME"),
    Command("RESUME", "game.flow.resume", "go on with a game", synonyms="CONTINUE"),
    Command("GUIDED", "game.flow.guided", "a gentle game, with help", OneOf("[GRADE]", GRADES[:3])),
    Command("DAILY", "game.flow.daily", "play today's board"),
    Command(
        "LEARN",
        "learning.learn",
        "the course, then the journey",
        Text("[LESSON]"),
        synonyms="TUTORIAL",
    ),
    Command("LESSONS", "learning.choose", "choose a lesson"),
    Command("DRILL", "drill.drill", "practise on puzzles", Text("[PATTERN]")),
    Command("RUSH", "rush.rush", "three minutes of puzzles"),
    Command("RACE", "race.choosing.race", "race a ghost", Text("[BOARD|CODE|FILE|NUMBER]", LEVELS)),
    Command("GAMES", "library.browse", "list your games", Text("[LEVEL] [RESULT] [ORDER]", LEVELS)),
    Command("REPLAY", "replay.replay", "watch the game that has just ended"),
    Command("ANALYSE", "editor.analyse", "type or paste a position to solve", synonyms="ANALYZE"),
    Command("RECORDS", "records.everything", "show all your records", synonyms="STATS"),
    Command(
        "BOARDS",
        "menu.boards",
        "no-guess boards, or another grid",
        OneOf("[KIND]", ("random", "no-guess", *GRADES, *GRIDS, "wrap")),
    ),
    Command(
        "SET SETTINGS",
        "menu.settings",
        "change a setting",
        Text("[KEY [VALUE]]", CHOICES),
        synonyms="CONFIG",
    ),
    Command("MOUSE", "menu.mouse", "turn the mouse on or off", _ON_OR_OFF),
    anywhere=True,
)

#: Where two sections have a command of the same name, the earlier one has it.
TABLE = (
    *(MOVES, MOVES_OF_A_GAME, COACH, GAMES, MORE),
    *(RACE, LOBBY, LIVE, GUEST),
    *(PRACTICE, JOURNEY, RUSH, LIBRARY, CHOSEN, REPLAY, EDITOR, MENUS),
    *(LOOKING, BASICS, STARTING, PLACES),
)


@cache
def commands_for(kind: str, *, at_terminal: bool, only_honest: bool = False) -> Lookup:
    return Lookup(
        [
            command
            for section in TABLE
            if {kind, "*"} & set(section.activities) or (section.anywhere and at_terminal)
            for command in section.commands
            if command.is_honest or not only_honest
        ]
    )
