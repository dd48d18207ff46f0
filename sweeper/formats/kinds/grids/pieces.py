r"""Step 1: laying a text out as *pieces*, so that each row is one, whatever language it is in.

A piece ends with its line, but also with a bracket or a quote. So each of these unfolds into the
same three pieces: the word ``grid``, and two rows::

    grid = [[0, 1], [1, 0]]        {"grid": ["01", "10"]}
    grid = [0 1; 1 0]              grid: "01\n10"
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_letters
from typing import Literal, NamedTuple

from sweeper.engine.topology import GRIDS
from sweeper.formats.kinds.grids.marks import is_cell, is_known, mark_of
from sweeper.text import InputError

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", "&": "ampersands"}
SAMPLE = 120  # Characters of a line, which are enough to tell a row from words.
MAX_DEPTH = 32
MAX_LISTS = 500_000

START = re.compile(r"\s*start\W*[0-9]", re.IGNORECASE)
SIZE = re.compile(r"\s*[0-9]{1,4}( ?[xX\xd7] ?)[0-9]{1,4}(?:\1[0-9]{1,7})?\s*")  # 9x9, or 9x9x10.
VALUE = re.compile(r""""[^"]*"|'[^']*'|[^\s,;|]+""")  # One item of a list.

_LETTERS = re.compile(r"[^\W\d_]{2,}")
# Words too short to be told by their letters: "n =", "id:", a time, a heading or an empty comment.
_SHORT_WORDS = re.compile(
    r"""[^\W\d_]["']?\s*(?:=|:\s*$)|[^\W\d_]{2}["']?:|[0-9]:[0-9]{2}"""
    r"|^\s*(?:#{2,6} [0-9]+\.|/\*\*?|\*/|//|%+)\s*$"
)
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_NUMBERS = re.compile(rf"\s*{_NUMBER}(?:[\s,;]+{_NUMBER}){{0,4}}[\s,;]*")

# A line with none of this is one piece as it stands. Long prose is mostly such lines.
_MAY_UNFOLD = re.compile(r"""[][(){}#/%<>|:"`\x80-\U0010ffff]|'''|[rR][oO][wW][ _]?[0-9]""")
_STRING = r"""(?<!\\)"[^"\\]*(?:\\.[^"\\]*){0,9000}"|(?<![\w\\])'[^'\\]*(?:\\.[^'\\]*){0,9000}'"""
_CALLS = re.compile(r"(?:\s*[a-z]\w+\([\w ,.-]*\)[.;]?)+\s*")  # mine(1, 0) is no row.
_BRACKET = re.compile(r"[][(){}]")
# Text is matched too, so that a bracket in a string is passed over.
_BRACKET_OR_TEXT = re.compile(rf"([][(){{}}])|(?:(?:{_STRING})[\s,]*){{1,2000}}|[^][(){{}}\"']+")
_GRID = f"(?i:{'|'.join(GRIDS)})"
_KEY_OR_STRING = re.compile(rf"""[:=]\s*["'](?:[0-9.]{{1,7}}|{_GRID})["']|({_STRING})(?=(\s*:)?)""")
# A # before more of them, before a separator or in a spreadsheet's #DIV/0! is a cell.
_COMMENT_SIGN = re.compile(
    rf"(?<![^\s,;])(#+(?![#\t,;]|[A-Z/0]{{3,}}[!?\t,;])|//+|%+|<-|\((?=[\w ,.]*\)\s*$))|{_STRING}"
)
_STARRED_COMMENT = re.compile(r"^[ \t]*/\*.*\n(?:[ \t]*\*(?: .*)?\n)+[ \t]*\*+/", re.MULTILINE)
_STAR = re.compile(r"\n[ \t]*\*(?!/)")  # In the margin of such a comment.
# What opens or ends a string of many lines. After a name, one quote stays to show where it begins.
_LONG_QUOTE = re.compile(r"""([=(] ?(["']))\2\2(?=\S)|"{3}|'{3}|^ *`(?=[^`]*$)""")
# What chats, forums and Markdown put round a row, or round each cell.
_BOLD_CELL = re.compile(r"(?<=\| )\*\*(\w{1,4})\*\*(?= +\|)")
_PREFIX = re.compile(r"^(?:> ?)*>(?: |$)|^\s*row[ _]?(?=[0-9])", re.IGNORECASE)
_BOX = re.compile(r"[\[(](?:,? *([^][(){}\s,]{1,4}) *,?| {1,3})[\])]")
_CHAT = re.compile(r"\|\|[^\s|]{1,40}\|\||>!.{1,40}!<|:[a-z_]+:\s*:[a-z_]+:|\u20e3")
_CHAT_CELL = re.compile(r""">!|!<|(:\w{1,40}:|[^\s|`,;"][\ufe0f\u20e3]{0,2})""")

#: A whole line, a flat list, a string, or an *aside*: a comment, or what was beside one of those.
Kind = Literal["plain", "listed", "quoted", "aside"]


class Piece(NamedTuple):
    line: int
    text: str
    kind: Kind = "plain"

    @property
    def is_comment(self) -> bool:
        return self.kind == "aside" and self.text[0] in "#/%<("


class RowShape(NamedTuple):
    """What the rows of one table have in common."""

    separator: str  # Empty for a *packed* row, which has a cell in each character.
    cells: int


@dataclass
class Brackets:
    """What stands between two brackets. The whole text has no opener."""

    line: int = 1
    opener: str = ""
    parts: list[Piece | Brackets] = field(default_factory=list)
    is_closed: bool = False


@lru_cache(maxsize=4)  # A line is asked about as a neighbour too.
def is_row(text: str) -> bool:
    """Whether a text has no words, and so may be part of a table."""
    sample = text if len(text) <= SAMPLE else text[:SAMPLE].rstrip(ascii_letters)
    return _is_bare(sample) or (_first_word(sample) is None and not _SHORT_WORDS.search(sample))


def _is_bare(text: str) -> bool:
    """Whether it has only the commonest marks, as most lines of a large grid do."""
    return not text.encode(errors="replace").translate(None, b"*.#?-x0123456789, \t")


def _first_word(text: str, start: int = 0) -> int | None:
    """The place of the first letters that are too varied to be marks, even with one unknown mark.

    >>> [_first_word(text) for text in ("1 Bomb", "in", "EEMEB", "xxFx", "uuF", "NaN")]
    [2, 0, None, None, None, None]
    """
    for run in _LETTERS.finditer(text, start):
        if _is_word(run[0]):
            return run.start()
    return None


@lru_cache(maxsize=4096)
def _is_word(letters: str) -> bool:
    used = set(letters.upper())
    unknown = sum(not is_known(letter) for letter in used)
    is_varied = unknown > 1 or (len(used) > 2 and (unknown == 1 or letters.istitle()))
    return is_varied and not is_known(letters)


@lru_cache(maxsize=64)
def numbers_in(text: str) -> tuple[int, ...]:
    """The numbers of a line that could be a bare header. For any other line there are none."""
    is_header = len(text) <= SAMPLE and (_NUMBERS.fullmatch(text) or SIZE.fullmatch(text))
    return tuple(map(int, re.findall("[0-9]+", text))) if is_header else ()


def fields_of(text: str) -> tuple[str, Sequence[str]]:
    """What seems to part a line's cells, and the cells. Other lines may prove that wrong."""
    separator = max(SEPARATORS, key=text.count)
    count = text.count(separator)
    is_only_at_end = count == 1 and len(text) > 3 and text.rstrip().endswith(separator)
    if (separator in text.strip() or count > 2) and not is_only_at_end:
        return separator, text.split(separator)
    text = text.strip().removesuffix(separator)
    return (" ", text.split()) if " " in text else ("", text)


@lru_cache(maxsize=16)
def shape(text: str) -> RowShape:
    separator, fields = fields_of(text)
    return RowShape(separator, len(fields))


def nested(lines: list[str], first_line: int = 1) -> Brackets:
    """The text, with its brackets paired and its comments set aside."""
    source = _STARRED_COMMENT.sub(lambda found: _STAR.sub("\n", found[0]), "\n".join(lines))
    if sum(map(source.count, "[{(")) > MAX_LISTS:
        raise InputError(f"It has more than {MAX_LISTS:,} lists, which is the limit.")
    stack = [Brackets(is_closed=True)]  # Those that are open, from the outermost.
    for line, whole in enumerate(source.split("\n"), first_line):
        is_outside = len(stack) == 1
        is_simple = _is_bare(whole) or not _MAY_UNFOLD.search(whole)
        if is_simple or (is_outside and _CALLS.fullmatch(whole[: 50 * SAMPLE])):
            stack[-1].parts.append(Piece(line, whole))
            continue
        text, comment = _without_comment(_LONG_QUOTE.sub(r"\1", whole))
        if comment:
            stack[-1].parts.append(Piece(line, comment, "aside"))
        _cut_at_brackets(line, _undecorated(text) if is_outside else text, stack)
    return stack[0]


def _cut_at_brackets(line: int, text: str, stack: list[Brackets]) -> None:
    """Add a line's pieces to the innermost open brackets, opening and closing them on the way."""
    at = 0
    kind: Kind = "plain"
    for token in _BRACKET_OR_TEXT.finditer(text) if _BRACKET.search(text) else ():
        if token[1] in ("[", "{", "("):
            if len(stack) > MAX_DEPTH:
                raise InputError(f"On line {line}, lists are more than {MAX_DEPTH} deep.")
            inner = Brackets(line, token[1])
            stack[-1].parts += Piece(line, text[at : token.start()], "aside"), inner
            stack.append(inner)
            at, kind = token.end(), "plain"
        elif token[1] and len(stack) > 1:
            stack[-1].parts.append(Piece(line, text[at : token.start()], kind))
            stack.pop().is_closed = True
            at, kind = token.end(), "aside"
    stack[-1].parts.append(Piece(line, text[at:], kind))


def unfolded(outer: Brackets) -> Iterator[Piece | Brackets]:
    """Its parts, with each list of cells and each string as a piece of its own."""
    texts = [part.text for part in outer.parts if isinstance(part, Piece)]
    lists_rows = len(outer.parts) - len(texts) > 1 and not re.search("[:=]", "".join(texts))
    for part in outer.parts:
        if isinstance(part, Brackets):
            yield _as_row(part, is_item=lists_rows and bool(outer.opener)) or part
        elif ('"' in part.text or "'" in part.text) and not _are_cells(part.text, fewest=2):
            yield from _strings_apart(part)
        elif outer.opener:
            yield from (part._replace(text=row.rstrip(" ,")) for row in _rows_in(part.text))
        else:
            yield part


def _without_comment(line: str) -> tuple[str, str]:
    """A comment begins at the last sign, such as ``#``, before a word. It is not in quotes."""
    if any(sign in line for sign in "#/%<(") and _first_word(line[: 50 * SAMPLE]) is not None:
        signs = [found.start() for found in _COMMENT_SIGN.finditer(line[: 50 * SAMPLE]) if found[1]]
        if signs and (word := _first_word(line, signs[0])) is not None:
            at = max(sign for sign in signs if sign < word)
            opens_table = "[[" in line[at:] and line.count("[") > line.count("]")
            return (line, "") if opens_table else (line[:at].rstrip(" "), line[at:])
    return line, ""


def _undecorated(line: str) -> str:
    """Without a reply's ``>``, and without the spoilers or brackets round single cells."""
    if START.match(line):
        return _BRACKET.sub(" ", line)
    line = line[prefix.end() :] if (prefix := _PREFIX.match(line)) else line
    line = line if line.isascii() else re.sub("[\u2502\u2503\u2551]", "|", line)
    line = _BOLD_CELL.sub(r"\1", line) if line.count("|") > 2 else line
    if _CHAT.search(line[:SAMPLE]) and _first_word(re.sub(r":\w+:", "", line)) is None:
        return " ".join(map(mark_of, filter(None, _CHAT_CELL.findall(line))))
    boxes = len(_BOX.findall(line[:SAMPLE]))
    if boxes and not _BRACKET.search(_BOX.sub("", line)):
        return _BOX.sub(r"|\1 ", line) + "|" if boxes > 1 else _BOX.sub(r" \1 ", line)
    return line


def _are_cells(text: str, fewest: int = 1) -> bool:
    """Whether it lists cells, and not rows or words. A slip or two is allowed for."""
    values = VALUE.findall(text[: 2 * SAMPLE])[:20]
    cells = sum(is_cell(value.strip("\"'").replace(" ", "_")) for value in values)
    return 2 * cells > len(values) >= fewest and ":" not in text and "=" not in text


def _as_row(brackets: Brackets, *, is_item: bool) -> Piece | None:
    """None unless it is a flat list of cells: on one line, or with one on each.

    An item of a list of lists is a row however its lines are broken.
    """
    pieces = [part for part in brackets.parts if isinstance(part, Piece)]
    if len(pieces) < len(brackets.parts) or not brackets.is_closed:
        return None
    texts = [piece.text for piece in pieces if piece.kind == "plain" and piece.text.strip()]
    if len(texts) > 1 and not is_item and len(VALUE.findall(texts[0])) > 1:  # Each line is a row.
        return None
    text = " ".join(texts).strip().removesuffix(",")
    # Among other rows, one of words is kept too. To pass it over would cut the table in two.
    values = [value.strip("\"'") for value in VALUE.findall(text[:SAMPLE])[:5]]
    is_words = all(is_cell(value) or not is_row(value) for value in values) and ":" not in text
    if (_are_cells(text) or (is_item and values and is_words)) and len(_rows_in(text)) == 1:
        with_commas = text if "," in text else ",".join(VALUE.findall(text))
        return Piece(brackets.line, with_commas, "listed")
    is_packed = len(texts) == 1 and is_row(text) and not re.search("[\"';|]", text)
    return Piece(brackets.line, text, "listed") if is_packed else None


def _rows_in(text: str) -> list[str]:
    """Between brackets, a semicolon or a bar ends a row if something else parts the cells."""
    if ";" not in text and "|" not in text:
        return [text]
    rows = [row for row in re.split("[;|]", text) if row.strip(" ,")]
    are_rows = all(len(VALUE.findall(row[:SAMPLE])) > 1 for row in rows) and "'|'" not in text
    return rows if are_rows else [text]


def _strings_apart(piece: Piece) -> Iterator[Piece | Brackets]:
    """A key stays with the words, and so does a number or a grid's name in quotes after one."""
    line, whole, kind = piece
    at = 0
    for found in _KEY_OR_STRING.finditer(whole):
        string, colon = found.groups()
        if string and not colon:
            text = string[1:-1]
            with suppress(ValueError):
                text = json.loads(f'"{text}"')
            rows = [Piece(line, row, "quoted") for row in text.splitlines()]
            yield Piece(line, whole[at : found.start()], "aside")
            yield from [Brackets(line, "[", [*rows], is_closed=True)] if len(rows) > 1 else rows
            at, kind = found.end(), "aside"
    yield Piece(line, whole[at:], kind)
