"""The command table. The dispatcher, help, completion and the manual all follow from it.

To add a command, write its handler in ``handlers/``, give it an entry in ``COMMANDS`` with an
argument type from ``arguments``, and run ``python docs/make.py`` to list it in the manual.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from sweeper.engine.cells.grid import Grid
from sweeper.engine.moves import LETTERS, Action
from sweeper.engine.rules import LEVELS
from sweeper.session.arguments import (
    Argument,
    BombsAndSeed,
    CellList,
    Expected,
    FileName,
    FormatAndFile,
    NameOfEffect,
    Nothing,
    OneCell,
    RowOrCell,
    Seconds,
    Switch,
)
from sweeper.session.command import Command
from sweeper.session.handlers import coach, files, flow, looking, moves
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, listed, quoted


class _CommandName(Argument[Command | None]):
    usage = "[COMMAND]"

    def parse(self, text: str, command: str, grid: Grid) -> Command | None:
        return find(text.lower()) if text else None

    def expects(self, text: str) -> Expected:
        return _names(text, COMMANDS + LEVEL_COMMANDS)


def _help(session: Session, command: Command | None) -> Reply:
    if command:
        short = f" ({command.names[0]})" if len(command.names) > 1 else ""
        return Reply(f"{command.usage}{short}: {command.detail}")
    reply = Reply(
        "Dig every cell that is not a bomb. A number counts the bombs that touch it.",
        "A cell is ROW COL, from 1 at the top left: D 3 4. HELP COMMAND says more.",
    )
    reply.table = [(", ".join(command.names), command.summary) for command in COMMANDS]
    reply.footer = [
        f"A level's name starts it: {listed(LEVELS, 'or')}.",
        ", ".join(f"{face} {meaning}" for face, meaning in looking.FACES.items()),
    ]
    return reply


def _on_cells(action: Action, summary: str, detail: str) -> Command:
    names = f"{LETTERS[action]} {action.upper()}"
    return Command(names, CellList(), partial(moves.act, action), summary, detail, is_move=True)


COMMANDS = (
    _on_cells(
        "dig",
        "dig a cell",
        "Dig a cell. A blank floods. A question mark can be dug, but a flag must be removed first.",
    ),
    _on_cells(
        "flag",
        "mark a bomb",
        "Set a flag. It replaces a question mark. Flagging all the bombs, and nothing else, wins.",
    ),
    _on_cells("unflag", "remove a flag", "Remove a flag."),
    _on_cells("question", "set a question mark", "Set a question mark. It replaces a flag."),
    _on_cells("unquestion", "remove a question mark", "Remove a question mark."),
    _on_cells(
        "chord",
        "dig round a number",
        "On a number with that many flags and shown or detonated bombs round it, dig its "
        "other neighbours.",
    ),
    _on_cells(
        "sweep",
        "spend a bombsweep",
        "Spend a bombsweep on an unopened cell. There and round it, bombs are shown and safe "
        "cells opened.",
    ),
    Command(
        "M MODE",
        Nothing(),
        moves.mode,
        "change what 3 4 does",
        "Cycle dig, flag, question. A bare ROW COL acts in that mode, and toggles a mark.",
    ),
    Command(
        "Y YES",
        Nothing(),
        partial(moves.answer, True),
        "take a mystery effect",
        "Take the mystery effect on offer.",
    ),
    Command(
        "N NO",
        Nothing(),
        partial(moves.answer, False),
        "decline it",
        "Decline the mystery effect on offer. Any move does that too.",
    ),
    Command(
        "UNDO",
        Nothing(),
        moves.undo,
        "take a move back",
        "Take back one line's moves, with the effects that they brought. The clock runs on.",
    ),
    Command(
        "REDO", Nothing(), moves.redo, "make it again", "Make the moves that UNDO took back again."
    ),
    Command(
        "HINT",
        Nothing(),
        coach.hint,
        "the next move, and why",
        "Give the next move and the simplest reason for it, or else the best guess and its chance.",
    ),
    Command(
        "WHY",
        OneCell(),
        coach.why,
        "is this cell safe?",
        "Say whether a cell is safe, a bomb or undecided, and why.",
    ),
    Command(
        "ODDS",
        Nothing(),
        coach.odds,
        "each cell's chance",
        "Draw each cell's chance of a bomb on the board.",
    ),
    Command(
        "AUTO",
        Nothing(),
        coach.auto,
        "play all certain moves",
        "Play every certain move. It stops at a guess, an offer or a dig limit.",
        is_move=True,
    ),
    Command("B BOARD", Nothing(), looking.board, "show the board", "Show the board again."),
    Command(
        "SCROLL",
        OneCell("40 60"),
        looking.scroll,
        "move round a big board",
        "Centre the window on a cell, where the board does not fit the terminal.",
    ),
    Command(
        "LOOK",
        RowOrCell(),
        looking.look,
        "read out a row or cell",
        "Describe a cell and its neighbours in words, or read a row.",
    ),
    Command(
        "R RESET",
        BombsAndSeed(),
        flow.reset,
        "start a new game",
        "Start a new game of the same size and rules. The seed goes up by 1 unless it is given. "
        "A file's board is played again unless bombs or a seed are given.",
    ),
    Command(
        "PAUSE",
        Nothing(),
        flow.pause,
        "stop the clock",
        "Stop the clock and hide the board until the next line.",
    ),
    Command(
        "SAVE",
        FileName(),
        files.save,
        "save the game",
        "Save the game, undo and all. It replaces an earlier save, but no other file.",
    ),
    Command("LOAD", FileName(), files.load, "load a saved game", "Go on with a saved game."),
    Command(
        "EXPORT",
        FormatAndFile(),
        files.export,
        "share the board",
        "Show or write {choices}.",
    ),
    Command(
        "DIAG",
        Switch(),
        looking.diagnostic,
        "see under every cell",
        "Show the diagnostic once, or after every move.",
    ),
    Command(
        "EFFECT",
        NameOfEffect(),
        moves.effect,
        "try out an effect",
        "Apply an effect now, under any rules: {choices}.",
        is_move=True,
    ),
    Command(
        "WAIT",
        Seconds(),
        flow.wait,
        "move the clock on",
        "Move a running clock on by whole seconds, without sleeping.",
    ),
    Command(
        "H HELP",
        _CommandName(),
        _help,
        "show this help",
        "List the commands and the legend, or explain one command.",
    ),
    Command(
        "E END",
        Nothing(),
        flow.end,
        "reveal and leave",
        "End the game unfinished, reveal the board and leave. After a win or loss it just leaves.",
    ),
    Command(
        "EXIT QUIT",
        Nothing(),
        flow.leave,
        "leave (or Ctrl-D)",
        "Leave without revealing the board.",
        at_menu=True,
    ),
)

LEVEL_COMMANDS = tuple(
    Command(
        name.upper(),
        Nothing(),
        partial(flow.level, name),
        f"{level.width}x{level.height}, {level.bombs} bombs, {level.rules} rules",
        f"Start {name}, with the options that were typed. The seed goes up by 1 if a "
        "move was made.",
        at_menu=True,
    )
    for name, level in LEVELS.items()
)

BY_NAME = {name.lower(): command for command in COMMANDS + LEVEL_COMMANDS for name in command.names}


def find(word: str) -> Command:
    if word in BY_NAME:
        return BY_NAME[word]
    from difflib import get_close_matches

    near = get_close_matches(word[:40], [name for name in BY_NAME if len(name) > 2], 1, 0.5)
    advice = f"Did you mean {near[0].upper()}? " if near else ""
    raise InputError(f"There is no command {quoted(word)}. {advice}H lists the commands.")


def available(session: Session) -> tuple[Command, ...]:
    """The commands that are worth suggesting now."""
    return LEVEL_COMMANDS if session.choosing else COMMANDS + LEVEL_COMMANDS


def starting_with(word: str, commands: Sequence[Command]) -> list[Command]:
    """The commands with a name that begins with ``word``. One that it names exactly is first."""
    found = [
        command
        for command in commands
        if any(name.startswith(word.upper()) for name in command.names)
    ]
    return sorted(found, key=lambda command: command is not BY_NAME.get(word.lower()))


def _names(word: str, commands: Sequence[Command]) -> Expected:
    return Expected(word, [(match.name, match.summary) for match in starting_with(word, commands)])


def expected(session: Session, line: str) -> Expected:
    """What the word at the end of a half-typed line may be."""
    first, space, rest = line.lstrip().partition(" ")
    if not space:
        return _names(first, available(session))
    command = BY_NAME.get(first.lower())
    return command.argument.expects(rest.lstrip()) if command else Expected(rest)
