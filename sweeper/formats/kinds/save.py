"""The save format: a header with the rules and layout, then the log, a line an entry."""

from __future__ import annotations

import binascii
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar, get_args

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.cells.layout import GRADES, Deal, Layout, Origin
from sweeper.engine.mouse import MouseAction, MouseEvent
from sweeper.engine.moves import Move, parse_cells, typed
from sweeper.engine.packed_moves import PackedMoves
from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.play.history import Entry, History, Stack, Verb
from sweeper.engine.play.turn import Draws
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.rules import (
    EFFECT_POLICIES,
    FIRST_DIGS,
    RULE_SETS,
    Rules,
    has_own_pool,
    with_pool,
)
from sweeper.engine.topology import GRIDS, SQUARE, Topology
from sweeper.formats.reading import (
    Reading,
    bits_of,
    check_start,
    layout_of_bits,
    reading_as,
    sized,
    topology_lines,
)
from sweeper.text import InputError, decode_lines, listed, parse_date, quoted, whole_number

S = TypeVar("S", bound=str)

MAGIC = "sweeper save"
VERSION = 3

_FIRST_LINE = re.compile(f"{MAGIC} [0-9]+", re.IGNORECASE)
_PLAIN_VERBS: tuple[Verb, ...] = tuple(
    verb for verb in get_args(Verb) if verb not in ("play", "effect")
)
_MOST_OUTCOMES = 12  # Nine bombs moved, an offer, its target, and the mouse.
_MOST_DIGS = 8  # Of one move. Each may bring a redraw.
_LONG_LINE = 10_000  # Characters. Its moves are packed, to save memory.
_HEX = re.compile("[0-9a-f]+")
_MOUSE_WORDS: dict[str, MouseAction] = {
    "" if action == "move" else action: action for action in get_args(MouseAction)
}
_MOUSE_EVENT = re.compile(r"([0-9]{1,21})([-+a-zA-Z]*)(?:@([0-9]{1,5}),([0-9]{1,5}))?")
_ONLY_TIME = re.compile(r"\S+ clock(;.*)?")
_SWITCHES = ("retry", "fair", "cruel")  # Of a deal. They are written only when they are on.
_ORIGINS: tuple[Origin, ...] = get_args(Origin)


class Saved(NamedTuple):
    history: History
    token: str  # Names the game, so that its result counts once however often it is loaded.


def header(saved: Saved) -> list[str]:
    deal = saved.history.game.deal
    rules = deal.rules
    optional = {  # Each has a line only if it has a value.
        "effect-pool": " ".join(rules.effect_pool) if has_own_pool(rules) else None,
        "grade": deal.grade,
        "daily": deal.daily,
        **{key: "yes" for key in _SWITCHES if getattr(deal, key)},
    }
    return [
        f"{MAGIC} {VERSION}",
        f"game {saved.token}",
        f"seed {deal.seed}",
        f"origin {deal.origin}",
        f"rules {rules.name}",
        f"lives {rules.lives}",
        f"time-limit {rules.time_limit}",
        f"seconds-per-bomb {rules.seconds_per_bomb}",
        f"effects {rules.effects}",
        f"first-dig {rules.first_dig}",
        f"flood {'yes' if rules.flood else 'no'}",
        f"flag-win {'yes' if rules.flag_win else 'no'}",
        *(f"{key} {value}".rstrip() for key, value in optional.items() if value is not None),
        *topology_lines(deal.layout.grid.topology),
        f"start {typed(deal.start) if deal.start else 'none'}",
        f"layout {deal.layout.grid.dimensions}",
        *deal.layout.plain_rows(),
    ]


def entry_line(entry: Entry) -> str:
    """
    >>> entry_line(Entry(1500, "play", (Move("dig", (2, 3)),), draws=Draws(offer="life")))
    '1.500 D 3 4; offer life'
    """
    moves = entry.moves
    what = str(moves) if isinstance(moves, PackedMoves) else ", ".join(map(str, moves))
    what = what or f"{entry.verb} {entry.effect or ''}".strip()
    parts = [f"{entry.time // 1000}.{entry.time % 1000:03} {what}"]
    parts += [f"moved {typed(source)} to {typed(target)}" for source, target in entry.draws.moved]
    parts += [f"redrew {typed(cell)} as {_in_hex(layout)}" for cell, layout in entry.draws.redraws]
    if entry.draws.offer:
        parts.append(f"offer {entry.draws.offer}")
    if entry.draws.target:
        parts.append(f"target {typed(entry.draws.target)}")
    if entry.mouse:
        parts.append(f"mouse {' '.join(_mouse_words(entry))}")
    return "; ".join(parts)


def _mouse_words(entry: Entry) -> Iterator[str]:
    """For each event: the milliseconds before the entry, any button, and any new place.

    >>> events = (900, "move", 40, 8), (1420, "L+", 56, 40), (1500, "L-", 56, 40)
    >>> list(_mouse_words(Entry(1500, "clock", mouse=events)))
    ['600@40,8', '80L+@56,40', '0L-']
    """
    last = None
    for time, action, x, y in entry.mouse:
        place = "" if (x, y) == last else f"@{x},{y}"
        yield f"{entry.time - time}{'' if action == 'move' else action}{place}"
        last = x, y


def _read_mouse(text: str, time: int) -> Iterator[MouseEvent]:
    place, latest = None, 0
    for word in text.split():
        found = _MOUSE_EVENT.fullmatch(word)
        if found and found[3]:
            place = int(found[3]), int(found[4])
        if not (found and place and found[2] in _MOUSE_WORDS and time - int(found[1]) >= latest):
            raise InputError(f"{quoted(word)} is not an event of the mouse.")
        latest = time - int(found[1])
        yield latest, _MOUSE_WORDS[found[2]], *place


def _in_hex(layout: Layout) -> str:
    """A bit for each cell in reading order, 1 for a bomb, as one number."""
    return f"{int(bits_of(layout), 2):x}"


def _from_hex(text: str, grid: Grid) -> Layout:
    if not _HEX.fullmatch(text) or (number := int(text, 16)).bit_length() > grid.area:
        raise InputError(f"{quoted(text)} is not a layout of a {grid} board.")
    return layout_of_bits(grid, f"{number:0{grid.area}b}")


def game_lines(saved: Saved) -> Iterator[str]:
    """The header and the log, which :func:`restore` reads."""
    return chain(header(saved), map(entry_line, saved.history.log))


def write(saved: Saved) -> Iterator[str]:
    """The lines of a save file. The last holds a checksum of the others."""
    checksum = 0
    for line in game_lines(saved):
        checksum = _checksum(line, checksum)
        yield line
    yield f"checksum {checksum:08x}"


def goes_on_from(saved: Saved, earlier: Iterable[str]) -> bool:
    """Whether this is the game of those lines, with nothing missing but time on the clock.

    They are a header and a log of any version, with or without a checksum.
    """
    lines = essential_lines(earlier)
    return bool(lines) and lines == list(islice(game_lines(saved), 1, len(lines) + 1))


def essential_lines(lines: Iterable[str]) -> list[str]:
    """A game's lines, without the version, the checksum, or any time after the last move."""
    found = list(filter(None, map(_tidy, lines)))
    while found and (_ONLY_TIME.fullmatch(found[-1]) or found[-1].startswith("checksum ")):
        found.pop()
    return found[1:]


def fingerprint(history: History) -> str:
    """A token for a game, made from all that a save of it would hold."""
    import hashlib

    digest = hashlib.sha256()
    for line in write(Saved(history, "")):
        digest.update(f"{line}\n".encode())
    return digest.hexdigest()[:16]


def _checksum(line: str, so_far: int) -> int:
    return binascii.crc32(f"{line}\n".encode(errors="replace"), so_far)


def _tidy(line: str) -> str:
    return " ".join(line.split())


def is_save(lines: Iterable[str]) -> bool:
    return bool(_FIRST_LINE.fullmatch(next(filter(None, map(_tidy, lines)), "")))


def read(lines: list[str], stack: Callable[[], Stack[Any]] = list) -> Saved:
    """Check a save file's lines, and play them through."""
    if not is_save(lines):
        raise InputError(f"It is not a sweeper save, which begins with '{MAGIC}'.")
    *body, last = filter(None, map(_tidy, lines))
    _check_version(body[0] if body else last)
    if not last.startswith("checksum ") or len(last) < len("checksum 12345678"):
        raise InputError(
            "The save is cut off, or has text added: its last line is not the checksum."
        )
    checksum = 0
    for line in body:
        checksum = _checksum(line, checksum)
    if last != f"checksum {checksum:08x}":
        raise InputError("The save is damaged: its lines do not match its checksum.")
    return restore(body, stack)


def restore(lines: Iterable[str], stack: Callable[[], Stack[Any]] = list) -> Saved:
    """Play through a header and entries."""
    reader = _Reader(lines)
    _check_version(reader.line())
    try:
        token = reader.value("game")
        if not (token.isascii() and token.isalnum()):
            raise InputError(f"{quoted(token)} is not a game's name.")
        history = History(_read_deal(reader), stack)
        for line in reader:
            replay_line(history, line)
    except InputError as error:
        raise InputError(f"The save is damaged at line {reader.number}. {error}") from None
    return Saved(history, token)


def replay_line(history: History, line: str) -> None:
    history.replay(_read_entry(line, history.game.grid))


def _check_version(line: str) -> None:
    version = whole_number(line[len(MAGIC) :].strip(), "A save's version", 1)
    if version > VERSION:
        raise InputError(
            f"The save has version {version}, from a newer sweeper. This one reads up to {VERSION}."
        )


class _Reader:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines: Iterator[str] = iter(lines)
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.number += 1
            yield line

    def line(self) -> str:
        for line in self:
            return line
        raise InputError("It ends inside its header.")

    def value(self, key: str) -> str:
        found, _, value = self.line().partition(" ")
        if found != key:
            raise InputError(f"It should begin with '{key}', not {quoted(found)}.")
        return value

    def optional_value(self, key: str) -> str | None:
        """The next line's value if it has this key. If not, that line is left to be read."""
        line = self.line()
        found, _, value = line.partition(" ")
        if found == key:
            return value
        self._lines = chain([line], self._lines)
        self.number -= 1
        return None

    def count(self, key: str) -> int:
        return whole_number(self.value(key), key)


def _one_of(text: str, allowed: Iterable[S]) -> S:
    for word in allowed:
        if word == text:
            return word
    raise InputError(f"{quoted(text)} is not {listed(allowed, 'or')}.")


def _is_yes(text: str) -> bool:
    return _one_of(text, ("yes", "no")) == "yes"


def _cell(text: str) -> Cell:
    cells = parse_cells(text)
    if len(cells) != 1:
        raise InputError(f"{quoted(text)} is not one cell.")
    return cells[0]


def _read_deal(reader: _Reader) -> Deal:
    seed = whole_number(reader.value("seed"), "The seed", 0, MAX_SEED)
    origin = _one_of(reader.value("origin"), _ORIGINS)
    rules = Rules(
        name=_one_of(reader.value("rules"), RULE_SETS),
        lives=reader.count("lives"),
        time_limit=reader.count("time-limit"),
        seconds_per_bomb=reader.count("seconds-per-bomb"),
        effects=_one_of(reader.value("effects"), EFFECT_POLICIES),
        first_dig=_one_of(reader.value("first-dig"), FIRST_DIGS),
        flood=_is_yes(reader.value("flood")),
        flag_win=_is_yes(reader.value("flag-win")),
    )
    if (pool := reader.optional_value("effect-pool")) is not None:
        rules = with_pool(rules, tuple(_one_of(name, EFFECTS) for name in pool.split()))
    grade = _one_of(text, GRADES) if (text := reader.optional_value("grade")) else None
    daily = parse_date(text).isoformat() if (text := reader.optional_value("daily")) else None
    retry, fair, cruel = (_is_yes(reader.optional_value(key) or "no") for key in _SWITCHES)
    kind = _one_of(reader.optional_value("grid") or SQUARE.grid, GRIDS)
    topology = Topology(kind, wrap=_is_yes(reader.optional_value("wrap") or "no"))
    start = reader.value("start")
    width, _, height = reader.value("layout").partition("x")
    grid = sized(width, height, topology)
    layout = Layout.from_rows([reader.line() for _ in range(grid.height)], topology)
    if layout.grid.width != grid.width:
        raise InputError(f"The layout is {layout.grid}, not {grid}.")
    cell = None if start == "none" else check_start(layout, _cell(start))
    return Deal(rules, layout, seed, origin, cell, retry, grade, fair, cruel, daily)


def _read_entry(line: str, grid: Grid) -> Entry:
    action, *outcomes = line.split("; ")
    time, _, what = action.partition(" ")
    seconds, _, thousandths = time.partition(".")
    milliseconds = 1000 * whole_number(seconds, "A time", 0, 10**18)
    milliseconds += whole_number(thousandths, "A time's fraction", 0, 999)
    draws = Draws()
    mouse: tuple[MouseEvent, ...] = ()
    most_redraws = _MOST_DIGS * (what.count(",") + 1) if "redrew" in line else 0
    if len(outcomes) > _MOST_OUTCOMES + most_redraws:
        raise InputError("It has more outcomes than one line can bring.")
    for outcome in outcomes:
        kind, _, value = outcome.partition(" ")
        match _one_of(kind, ("moved", "offer", "target", "redrew", "mouse")):
            case "mouse":
                mouse = tuple(_read_mouse(value, milliseconds))
            case "moved":
                source, _, target = value.partition(" to ")
                draws = draws._replace(moved=(*draws.moved, (_cell(source), _cell(target))))
            case "redrew":
                cell, _, layout = value.partition(" as ")
                redraw = _cell(cell), _from_hex(layout, grid)
                draws = draws._replace(redraws=(*draws.redraws, redraw))
            case "offer":
                draws = draws._replace(offer=_one_of(value, EFFECTS))
            case _:
                draws = draws._replace(target=_cell(value))
    if what.startswith("effect "):
        effect = _one_of(what.removeprefix("effect "), EFFECTS)
        return Entry(milliseconds, "effect", (), effect, draws, mouse)
    if what.islower():
        return Entry(milliseconds, _one_of(what, _PLAIN_VERBS), draws=draws, mouse=mouse)
    is_long = len(what) > _LONG_LINE
    moves = PackedMoves.parse(what) if is_long else tuple(map(Move.parse, what.split(",")))
    return Entry(milliseconds, "play", moves, draws=draws, mouse=mouse)


def read_as_board(data: bytes) -> list[Reading]:
    """A save, where a board is wanted: its layout as the first dig left it."""
    if not is_save(lines := decode_lines(data)):
        return []
    with reading_as(name := "a sweeper save"):
        history = read(lines).history
    return [Reading(name, history.game.board.layout, history.game.deal.start, history=history)]
