"""The level menu, which comes first when no board is named."""

from __future__ import annotations

from sweeper.engine.rules import LEVELS, time_allowed
from sweeper.session.commands import ALL
from sweeper.session.handlers import flow, moves
from sweeper.session.lookup import split_command
from sweeper.session.reply import Reply, Section
from sweeper.session.session import Session
from sweeper.text import InputError, listed, minutes, plural, quoted

NEWCOMER = "New here? Try beginner for a first game, or learn for the course."

#: What a terminal's menu has after the levels: subcommands, each with its facts.
PROGRAMS = {
    "daily": "today's board, the same for everyone",
    "learn": "a course, from the first number on",
}


def entries(session: Session) -> list[str]:
    """The menu's names, in the order of their numbers."""
    return [*LEVELS, *(PROGRAMS if session.interactive else ())]


def facts(session: Session, name: str) -> list[str]:
    """What a level is, with the options that were typed. The most telling facts are first."""
    if name in PROGRAMS:
        return PROGRAMS[name].split(", ")
    level = LEVELS[name]
    rules = session.options.rules_over(level.rules)
    found = [f"{level.width}x{level.height}", plural(level.bombs, "bomb"), f"{rules.name} rules"]
    if allowed := time_allowed(rules, level.bombs):
        found.append(f"{minutes(allowed)} to finish")
    if rules.effects != "off":
        found.append("mystery effects")
    return found


def as_reply(session: Session) -> Reply:
    """The menu in words, for a front end that does not draw it."""
    reply = Reply(f"Choose a level by name or number. Enter means {session.offered}.")
    rows = [
        (f"{number} {name}", ", ".join(facts(session, name)))
        for number, name in enumerate(entries(session), 1)
    ]
    reply.sections = [Section("", rows)]
    reply.footer = [NEWCOMER] * session.newcomer
    return reply


def choose(session: Session, text: str) -> Reply:
    """Answer a line at the menu. A move starts the level on offer, and is then played."""
    names = {str(number): name for number, name in enumerate(entries(session), 1)}
    name = (names | {"tutorial": "learn"}).get(text.lower(), text.lower() or session.offered)
    if session.interactive and name in PROGRAMS:
        session.next_program = name
        return flow.leave(session, None)
    command = ALL.by_name.get(name)
    if command and command.at_menu:
        return command.run(session, "")
    word, rest = split_command(text)
    command = ALL.by_name.get(word)
    if command and command.explains and session.interactive:
        return command.run(session, rest)
    if not (
        command.is_move
        if command
        else not text[0].isalpha() and len(text.replace(",", " ").split()) > 1
    ):
        raise InputError(
            f"{quoted(text)} is not a level. Choose {listed(names.values(), 'or')}, or 1 to "
            f"{len(names)}."
        )
    opening = flow.level(session.offered if session.offered in LEVELS else "easy", session, None)
    try:
        reply = command.run(session, rest) if command else moves.bare_cells(session, text, None)
    except InputError as error:
        reply = Reply.refusal(error)
    reply.sentences[:0] = opening.sentences
    reply.show, reply.introduces = "board", True
    return reply
