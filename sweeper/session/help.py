"""``HELP``, and what it says of each command. The manual's list of commands says the same."""

from __future__ import annotations

from itertools import starmap

from sweeper.engine.levels import LEVELS
from sweeper.engine.play.effects import EFFECTS
from sweeper.session.command import Command
from sweeper.session.commands import LOOKING, TABLE, commands_for
from sweeper.session.reply import Block, Legend, Reply, Table
from sweeper.session.sitting import Activity
from sweeper.text import InputError

# For each command whose summary is not enough. ``{choices}`` stands for its argument's choices.
_DETAILS = {
    "DIG": "Dig a cell. A blank opens the cells round it. A question mark can be dug, but a flag "
    "must be removed first.",
    "FLAG": "Set a flag. It replaces a question mark. Flagging all the bombs, and nothing else, "
    "wins.",
    "QUESTION": "Set a question mark. It replaces a flag.",
    "CHORD": "If a number has as many flags and known bombs round it as it says, dig its other "
    "neighbours.",
    "SWEEP": "Spend a bombsweep on an unopened cell. In that cell and its neighbours, bombs are "
    "shown and safe cells are opened.",
    "MODE": "Change what a cell typed by itself does: dig, toggle a flag, or toggle a question "
    "mark.",
    "NO": "Decline the mystery effect on offer. Any move does that too.",
    "UNDO": "Take back one line's moves, with the effects that they brought. The clock runs on.",
    "REDO": "Make again the moves that UNDO took back.",
    "HINT": "Give the next move and the simplest reason for it, or else the best guess and its "
    "chance.",
    "NUDGE": "Light the numbers that prove the next move, without telling you the move. A second "
    "NUDGE names the pattern.",
    "WHY": "Say whether a cell is safe, a bomb or undecided, and why. After a loss, it shows the "
    "position before the fatal dig, and with no cell it explains that dig.",
    "ODDS": "Draw each cell's chance of a bomb on the board.",
    "AUTO": "Play every certain move. It stops at a guess, an offer or a dig limit.",
    "RESET": "Start a new game of the same size and rules. Its seed is random, but in a script "
    "or after a seed that you chose, it goes up by 1. If the board came from a file, "
    "you get it again, unless you give bombs or a seed.",
    "RETRY": "Play the same board afresh. That game is assisted, and sets no record.",
    "PAUSE": "Stop the clock and hide the board until the next line.",
    "REVIEW": "Once a game is over, sum it up, and show the moments that mattered and where the "
    "time went. ALL lists every dig.",
    "GAMES": "List the stored games, to replay, review, retry or resume one. A grid, or wrap, may "
    "follow the LEVEL. A RESULT is won, lost or unfinished, and an ORDER is date, time, level, "
    "result or speed.",
    "STATS": "Show your records on this board and these rules.",
    "RULES": "Say how to win, and give this game's seed and rules.",
    "END": "End the game unfinished, reveal the board and leave. After a win or loss it just "
    "leaves.",
    "SAVE": "Save the game, undo and all. It asks before it replaces another game's save, and "
    "replaces no other kind of file.",
    "EXPORT": "Show or write {choices}.",
    "DIAG": "Show the diagnostic once, or after every move.",
    "EFFECT": "Apply an effect now, under any rules: {choices}.",
    "WAIT": "Move a running clock on by whole seconds, without sleeping.",
    "SCROLL": "Where only part of the board fits the terminal, bring this cell to the middle. A "
    "wrapped board slides round to do so, whatever its size.",
    "LOOK": "Describe a cell and its neighbours in words, or read a row.",
    "HELP": "Give the first steps. HELP ALL lists the commands, HELP EFFECTS explains the "
    "effects, and HELP COMMAND says more of one.",
    "BACK": "Go back to the unfinished game that you last left. If there is none, it goes from "
    "any other activity to the menu.",
    "MENU": "Go to the menu. A game that you leave is kept, with its clock stopped.",
    "RESUME": "Go on with the latest unfinished game, even one from another day.",
    "GUIDED": "Start a small game that needs no guess, with a word of help when it is needed. "
    "Its grade is basic, unless you give another.",
    "LEARN": "Go on with the course and then the journey, or start the lesson or board with this "
    "number or name.",
    "DRILL": "Practise on puzzles, or on one pattern. Just after a mistake, it makes a puzzle of "
    "that.",
    "RACE": "Set a time on a board, or race the ghost in a friend's code, a replay file, a save or "
    "a stored win. By itself, it opens a menu.",
    "BOARDS": "Choose the kind of board that a level deals, or its grid: {choices}. The last "
    "turns wrapped edges on or off.",
    "SETTINGS": "Show the settings, or change one and keep it: {choices}. With no value, the "
    "setting takes its next one.",
}
_LEVEL = (
    "Start that level, with the options that you started sweeper with. The seed is chosen as for "
    "R, but one that counts up stays the same if you made no move."
)


def detail_of(command: Command) -> str:
    if command.name.lower() in LEVELS:
        return _LEVEL
    # Other activities have commands of their own with a game's names.
    if (
        command.name not in _DETAILS
        or command not in commands_for("game", at_terminal=True).commands
    ):
        sentence = command.summary.capitalize()
        return sentence if sentence.endswith("?") else f"{sentence}."
    return _DETAILS[command.name].replace("{choices}", command.argument.choices())


def on(activity: Activity, topic: str) -> Reply:
    topic = topic.lower()
    if topic in ("", "me"):
        return activity.help()
    if topic == "all":
        return _everything(activity)
    if topic == "effects":
        return Reply(
            "Under plus rules, half of your digs bring the offer of a mystery effect. Y takes it, "
            "and only then do you learn which it is. N or any move declines.",
            Table("", [(name, effect.summary) for name, effect in EFFECTS.items()]),
        )
    if topic[0].isdigit():
        raise InputError("HELP takes no cell: Q 3 4 sets a question mark, and WHY 3 4 explains.")
    listed = (command for section in TABLE for command in section.commands)
    command = activity.commands.by_name.get(topic) or next(
        (command for command in listed if topic.upper() in command.names), None
    )
    if not command:
        raise activity.commands.not_found(topic)
    others = ", ".join([*command.names[:-1], *command.synonyms])
    return Reply(f"{command.usage}{f' ({others})' if others else ''}: {detail_of(command)}")


def _everything(activity: Activity) -> Reply:
    """The activity's own commands with their meanings, and the names of the others."""
    tables: dict[str, list[tuple[str, str]]] = {}
    anywhere = []
    for section in TABLE:
        commands = [one for one in section.commands if one in activity.commands.commands]
        if section.anywhere and section is not LOOKING:
            anywhere += [one.name for one in commands if one.name.lower() not in (*LEVELS, "help")]
        elif commands:
            rows = [(", ".join(command.names), command.summary) for command in commands]
            tables.setdefault(section.title, []).extend(rows)
    levels = "" if activity.sitting.is_guest else ", or a level"
    also = f"HELP COMMAND says more. Also {' '.join(anywhere)}{levels}."
    return Reply(*starmap(Table, tables.items()), Block(also), Legend())
