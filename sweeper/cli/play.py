"""``sweeper play``."""

from __future__ import annotations

import sys
from itertools import islice
from typing import Any

import click

from sweeper.cli import arguments, completion, streams
from sweeper.cli.arguments import choice, flag, number
from sweeper.cli.sitting import new_session
from sweeper.engine.cells.layout import Deal, Grade
from sweeper.engine.rules import EFFECT_POLICIES, FIRST_DIGS, LEVELS, RULE_SETS
from sweeper.session.options import Options
from sweeper.text import InputError
from sweeper.ui.progress import Progress
from sweeper.ui.start import Style, run


@click.command(
    cls=arguments.Command,
    groups={
        "To begin with": "--no-guess --fullscreen --theme",
        "The board": "--grade --fair --cruel --seed --board",
        "The rules": "--rules --lives --time-limit --effects --first-dig --no-flood --flag-win",
        "At a terminal": "--keys --screen-reader --color --no-history",
        "Scripts and testing": "--json --quiet --strict --moves-only --expect --diag",
    },
)
@click.argument("board", nargs=-1, metavar="[LEVEL | SIZE BOMBS]", shell_complete=completion.levels)
@click.option(
    "--board",
    "source",
    metavar="SOURCE",
    shell_complete=completion.files,
    help="Play a board from a file, a link or a game ID.",
)
@flag("--no-guess", text="Play a board that logic alone can clear.")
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
    help="Whether flagging every bomb wins. [default: it does, except with --moves-only]",
)
@flag("--diag", text="Show what is under every cell, after every move.")
@flag("--moves-only", text="Refuse all but honest moves on this board, as when marking a script.")
@click.option("--expect", type=choice(["won", "lost"]), help="Exit with 1 unless the game ends so.")
@arguments.style_options
@arguments.mark_options
def play(
    board: tuple[str, ...],
    source: str | None,
    no_guess: bool,
    grade: Grade | None,
    fair: bool,
    cruel: bool,
    seed: int | None,
    rules: str | None,
    no_flood: bool,
    diag: bool,
    moves_only: bool,
    expect: str | None,
    no_history: bool,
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
      sweeper play --diag            see under every cell
      sweeper play 9 8 < moves.txt   play a script, such as: D 3 4
    """
    style = arguments.checked(Style(**{name: others.pop(name) for name in Style._fields}))
    others["flood"] = False if no_flood else None
    if moves_only and others["flag_win"] is None:  # Sets of flags can be tried at no risk.
        others["flag_win"] = False
    options = Options(
        rules,
        {name: value for name, value in others.items() if value is not None},
        no_guess,
        grade,
        fair,
        cruel,
    )
    _check_together(options, bool(board), source is not None, diag)
    if moves_only and diag:
        raise InputError("--moves-only cannot be used with --diag, which shows the bombs.")
    if source is None and (hidden, bomb) != (None, None):
        raise InputError("--hidden and --bomb say how to read a grid, so they need --board FILE.")
    at_menu = not (board or source or style.as_json or moves_only)
    session = new_session(options, style, no_history=no_history, diagnostic=diag, seed=seed)
    seed = session.seeds.next(0)
    if source is not None:
        deal, notices = _from_source(source, (hidden, bomb), options, seed)
    else:
        level, notices = arguments.parse_board(board) if board else (LEVELS["easy"], [])
        # The menu's board is never played, so it need not meet the options.
        with Progress("Making the board"):
            deal = (options._replace(grade=None) if at_menu else options).deal(level, seed)
    session.start(deal)
    session.choosing, session.moves_only = at_menu, moves_only
    if style.quiet and not style.interactive:
        arguments.notify(notices)
    if expect:  # A reader that closes the pipe early must not make a pass of it.
        click.get_current_context().meta[streams.EXIT_ON_CLOSED_PIPE] = 1
    code = run(session, notices, style)
    if expect and (state := session.game.standing.state) != expect:
        result = "unfinished" if state == "playing" else state
        arguments.notify([f"The game was expected to be {expect}, but it is {result}."])
        code = 1
    if session.next_program == "daily":
        from sweeper.cli.daily import play_daily

        play_daily(None, style, no_history=no_history)
    if session.next_program == "learn":
        from sweeper.cli.learn import learn

        shown = {"theme": style.theme, "color": style.color, "screen_reader": style.screen_reader}
        click.get_current_context().invoke(learn, no_history=no_history, **shown)
    sys.exit(code)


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
    if not (options.no_guess or options.grade):
        return
    asked = "--grade" if options.grade else "--no-guess"
    for given, option, reason in (
        (has_source, "--board", "it makes its own board, and a given one may need a guess"),
        (
            "flood" in options.changes,
            "--no-flood",
            "its start cell must flood to give logic a footing",
        ),
        (
            "first_dig" in options.changes,
            "--first-dig",
            "it makes the first dig for you, and no bomb may move",
        ),
    ):
        if given:
            raise InputError(f"{asked} cannot be used with {option}: {reason}.")


def _from_source(
    source: str, marks: tuple[str | None, str | None], options: Options, seed: int
) -> tuple[Deal, list[str]]:
    from sweeper.formats.reading import Given
    from sweeper.storage.sources import note_reading, open_source

    if source == "-":
        raise InputError("--board cannot read standard input, which is for the moves. Name a file.")
    with Progress("Reading"):
        found, *others = islice(open_source(source, Given(*marks)), 2)
    layout = found.layout or found.beneath
    if not layout:
        raise InputError(
            f"{found.how} It holds a position: it has hidden cells, so its bombs are unknown and "
            f"it cannot be played. {' '.join([*found.notes, 'sweeper analyse'])} shows its odds "
            "and a hint."
        )
    notices = [*[found.how] * found.needs_telling, *found.notes, *note_reading(found)]
    if others:
        notices.append("The source holds several boards, and this is the first.")
    return Deal(options.rules_over("challenge"), layout, seed, "file", found.start), notices
