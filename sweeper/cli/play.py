"""``sweeper play``."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from sweeper.cli import EXIT_ON_CLOSED_PIPE, arguments
from sweeper.cli.arguments import choice, flag, number
from sweeper.cli.sitting import Launch, game_options, own_database
from sweeper.engine.cells.layout import Deal, Grade
from sweeper.engine.play.history import History
from sweeper.engine.rules import EFFECT_POLICIES, FIRST_DIGS, RULE_SETS
from sweeper.session.game import flow
from sweeper.session.options import Options, parse_board
from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.text import InputError, percent_done, plural
from sweeper.ui.drivers.script import read_lines

if TYPE_CHECKING:
    from sweeper.formats.reading import Given


@click.command(
    cls=arguments.Command,
    groups={
        "To begin with": "--no-guess --fullscreen --theme",
        "The board": "--grid --wrap --grade --fair --cruel --seed --board",
        "The rules": "--rules --lives --time-limit --effects --first-dig --no-flood --flag-win",
        "At a terminal": "--keys --screen-reader --color --no-history",
        "Scripts and testing": "--json --quiet --strict --diag",
        "Marking": "--moves-only --expect --fail-needless",
    },
)
@click.argument(
    "board", nargs=-1, metavar="[LEVEL | SIZE BOMBS]", shell_complete=arguments.complete_levels
)
@click.option(
    "--board",
    "source",
    metavar="SOURCE",
    shell_complete=arguments.complete_files,
    help="Play a board from a file, a link or a game ID.",
)
@flag("--no-guess", text="Play a board that logic alone can clear.")
@arguments.grid_options
@arguments.grade_option
@flag("--fair", text="A guess that cannot be avoided is always safe.")
@flag("--cruel", text="A guess that could be avoided always hits a bomb.")
@arguments.seed_option(
    "The same seed gives the same game. [default: 0 in a script, or else random]"
)
@click.option(
    "--rules",
    type=choice(list(RULE_SETS)),
    help="The rule set. Each option below changes one rule.",
)
@click.option("--lives", type=number(1), metavar="N", help="The Nth bomb ends the game.")
@click.option("--time-limit", type=number(), metavar="SECONDS", help="0 means no limit.")
@click.option("--effects", type=choice(EFFECT_POLICIES), help="What to do about mystery effects.")
@click.option(
    "--first-dig", type=choice(FIRST_DIGS), help="What the first dig is sure to be. [default: safe]"
)
@flag("--no-flood", text="A dig opens one cell only.")
@click.option(
    "--flag-win/--no-flag-win",
    default=None,
    help="Whether flagging every bomb wins. [default: it does, except in marking]",
)
@flag("--diag", text="Show what is under every cell, after every move.")
@flag("--moves-only", text="Refuse all but honest moves on this board, as when marking a script.")
@click.option("--expect", type=choice(["won", "lost"]), help="Exit with 1 unless the game ends so.")
@flag("--fail-needless", text="Exit with 1 if a dig was a needless guess, even a lucky one.")
@game_options
@arguments.mark_options
def play(
    board: tuple[str, ...],
    source: str | None,
    no_guess: bool,
    grid: str | None,
    wrap: bool,
    grade: Grade | None,
    fair: bool,
    cruel: bool,
    seed: int | None,
    rules: str | None,
    lives: int | None,
    time_limit: int | None,
    effects: str | None,
    first_dig: str | None,
    no_flood: bool,
    flag_win: bool | None,
    diag: bool,
    moves_only: bool,
    expect: str | None,
    fail_needless: bool,
    hidden: str | None,
    bomb: str | None,
    **others: Any,
) -> None:
    """Play a game, at the prompt or from a script.

    LEVEL is easy, hard, beginner, intermediate or expert. SIZE is a side, or WIDTHxHEIGHT.

    \b
    Examples:
      sweeper play                   choose a level
      sweeper play 9 8               a 9x9 board with 8 bombs and 3 lives
      sweeper play 30x16 99 --rules classic --seed 7
      sweeper play beginner --grid hex
      sweeper play --diag            see under every cell
      sweeper play 9 8 < moves.txt   play a script, such as: D 3 4
    """
    launch = Launch(others)
    if (moves_only or fail_needless) and flag_win is None:  # Sets of flags can be tried at no risk.
        flag_win = False
    asked = {
        "lives": lives,
        "time_limit": time_limit,
        "effects": effects,
        "first_dig": first_dig,
        "flood": False if no_flood else None,
        "flag_win": flag_win,
    }
    changes = {name: value for name, value in asked.items() if value is not None}
    options = Options(rules, changes, no_guess, grade, fair, cruel, arguments.topology(grid, wrap))
    _check_together(options, bool(board), source is not None, diag)
    if moves_only and diag:
        raise InputError("--moves-only cannot be used with --diag, which shows the bombs.")
    if source is None and (hidden, bomb) != (None, None):
        raise InputError("--hidden and --bomb say how to read a grid, so they need --board FILE.")
    sitting = launch.sitting(options, seed=seed, diagnostic=diag, moves_only=moves_only)
    lines = read_lines(launch.terminal)
    at_menu = not (board or source or launch.as_json or moves_only)
    if at_menu and not launch.at_terminal:
        if first := next(lines, None):
            lines = chain([first], lines)
        elif not diag:
            raise InputError(
                "No board was named, and there is no input to name one. "
                "Give a level or a size, as in: sweeper play easy, or: sweeper play 9 8"
            )
        at_menu = first is not None

    def begin() -> Reply:
        if at_menu:
            from sweeper.session.menu import Home

            return sitting.enter(Home(sitting, welcomes=False))
        if source is None:
            deal, notices = _dealt(sitting, board or ["easy"])
        else:
            from sweeper.formats.reading import Given

            deal, notices = _read(sitting, source, Given(hidden, bomb, None, grid, wrap))
        if launch.is_quiet and not launch.at_terminal:
            launch.terminal.notify(notices)
        return flow.begin(sitting, deal).after(*notices)

    if expect or fail_needless:  # A reader that closes the pipe early must not make a pass of it.
        click.get_current_context().meta[EXIT_ON_CLOSED_PIPE] = 1
    code, last = launch.run(sitting, begin, lines), sitting.games.current
    state = last.history.game.standing.state if last else "playing"
    if expect and state != expect:
        result = "unfinished" if state == "playing" else state
        cleared = percent_done(last.history.game.board.share_cleared if last else 0)
        launch.terminal.notify(
            [f"The game was expected to be {expect}, but it is {result}, with {cleared} cleared."]
        )
        code = 1
    if fail_needless and last and (fault := _on_needless_guesses(last.history)):
        launch.terminal.notify([fault])
        code = 1
    sys.exit(code)


def _on_needless_guesses(history: History) -> str | None:
    """A dig whose risk is only an estimate may have a proof, so it is given the benefit."""
    from sweeper.coach.review import in_words
    from sweeper.training.game_review import review_game

    digs = review_game(history, with_patterns=False).digs
    needless = [dig for dig in digs if dig.verdict.kind == "needless" and dig.verdict.exact]
    if not needless:
        return None
    first = needless[0]
    return (
        f"The game has {plural(len(needless), 'needless guess', 'needless guesses')}. The first "
        f"came with {percent_done(first.cleared)} cleared: {in_words(first.cell, first.verdict)}"
    )


def _check_together(options: Options, has_size: bool, has_source: bool, diag: bool) -> None:
    if has_size and has_source:
        raise InputError("--board has a size and bombs of its own: leave out the level or size.")
    redrawing = "--fair" if options.fair else "--cruel" if options.cruel else ""
    if redrawing and (has_source or diag):
        option, reason = (
            ("--board", "a given board's bombs stay where they are")
            if has_source
            else ("--diag", "bombs that have been shown cannot move")
        )
        raise InputError(f"{redrawing} cannot be used with {option}: it moves bombs, and {reason}.")
    if has_source and (options.no_guess or options.grade):
        asked = "--grade" if options.grade else "--no-guess"
        reason = "it makes its own board, and a given one may need a guess"
        raise InputError(f"{asked} cannot be used with --board: {reason}.")
    options.check()


def _dealt(sitting: Sitting, board: Sequence[str]) -> tuple[Deal, list[str]]:
    """The first deal, on a level or a size, and any notices."""
    options = sitting.games.options
    level, notices = parse_board(board, options.topology)
    with sitting.work.stoppable(flow.MAKING):
        return options.deal(level, sitting.games.seeds.next(0)), notices


def _read(sitting: Sitting, source: str, given: Given) -> tuple[Deal, list[str]]:
    """The first deal, on the board in a source, and any notices."""
    from sweeper.storage.sources import note_reading, open_source

    if source == "-":
        raise InputError("--board cannot read standard input, which is for the moves. Name a file.")
    with sitting.work.stoppable("Reading"):
        found, *others = islice(open_source(source, given), 2)
    layout = found.layout or found.beneath
    if not layout:
        raise InputError(
            f"{found.how} It holds a position: it has hidden cells, so its bombs are unknown and "
            f"it cannot be played. {' '.join([*found.notes, 'sweeper analyse'])} shows its odds "
            "and a hint."
        )
    notices = [found.how] if found.needs_telling else []
    notices += [*found.notes, *note_reading(found, own_database)]
    if others:
        notices.append("The source holds several boards, and this is the first.")
    rules, seed = sitting.games.options.rules_over("challenge"), sitting.games.seeds.next(0)
    return Deal(rules, layout, seed, "file", found.start), notices
