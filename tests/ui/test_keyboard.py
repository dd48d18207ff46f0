"""What a terminal sends and can show, however it was left or set up."""

import os
import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser

from sweeper.themes import UNICODE
from sweeper.ui.drivers.devices import KeyFilter, interruptible
from tests.support.terminal import SMALL

UNKNOWN = [
    "\x1b[I",
    "\x1b[O",
    "\x1bOE",
    "\x1b[0m",
    "\x1b[99~",
    "\x1b[57441;2u",
    "\x1b[?62;22c",
    "\x1b[?2004;1$y",
    "\x1b[12;40R",
    "\x1b[4 q",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1bP>|XTerm(390)\x1b\\",
]
NOISE = "".join(UNKNOWN)


def keys_of(reads, *, filtered=True):
    keys = []
    parser = KeyFilter(Vt100Parser(keys.append)) if filtered else Vt100Parser(keys.append)
    for data in reads:
        parser.feed(data)
    parser.flush()
    return [(key.key, key.data) for key in keys]


@pytest.mark.parametrize("sequence", UNKNOWN)
def test_an_unknown_sequence_is_ignored_however_it_is_split(sequence):
    text = f"a{sequence}y"
    for reads in [text], list(text):
        assert keys_of(reads) == [("a", "a"), ("y", "y")]


def test_the_keypad_types_what_is_on_its_keys():
    keypad = [f"\x1bO{letter}" for letter in "pqrstuvwxyjklmnoXM"]
    assert keys_of([*keypad, "\x1bO2q"]) == keys_of(["0123456789*+,-./=\r1"])


def test_keys_clicks_and_pastes_are_passed_on():
    others = ["\x1b[<0;7;3M", "\x1b[<0;7;3m", "\x1b[32;7;3M", "\x1b[M Oq", "\x1bb", "\x1b\x1b[A"]
    for sequence in [*ANSI_SEQUENCES, *others, "\x1b[200~d 1 1\r\x1b[201~"]:
        for text in sequence, f"{sequence}1":
            expected = keys_of([text], filtered=False)
            assert keys_of([text]) == keys_of(text) == expected, repr(text)


@pytest.mark.parametrize("options", ["", "--fullscreen"])
def test_a_game_is_played_on_the_keypad_among_reports(open_game, options):
    game = open_game(f"{SMALL} {options}")
    game.type(f"{NOISE}f \x1bOq{NOISE} \x1bOs\x1bOM")
    assert game.shows(r"Flagged \(1,3\)")


@pytest.mark.parametrize("command", ["drill --pattern 1-2-1 --seed 1", "learn 1"])
def test_a_puzzle_is_answered_on_the_keypad_among_reports(open_game, command):
    game = open_game(command)
    game.type(f"{NOISE}\x1bOq {NOISE}\x1bOr")
    assert game.shows(r"\n> 1 2\Z")


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_a_position_is_typed_on_the_keypad_among_reports(open_game, term):
    editor = open_game("analyse", ready=False, TERM=term)
    editor.shows(r"Type or paste.*1 \|")
    editor.type(f"{NOISE}\x1bOq#\r##\r{NOISE}\r")
    editor.ready("correct a cell")
    assert editor.enter(f"bombs {NOISE}\x1bOq", "33%")


@pytest.mark.parametrize(
    ("command", "line", "answer"),
    [(SMALL, "f \x1bOq \x1bOs", r"Flagged \(1,3\)"), ("learn 1", "\x1bOy\x1bOy 1", r"\(99,1\)")],
)
def test_a_prompt_with_no_editing_keys_is_no_different(open_game, command, line, answer):
    assert open_game(command, TERM="dumb").enter(NOISE + line, answer)


@pytest.mark.parametrize(
    ("settings", "is_unicode"),
    [
        ("LANG=C LC_CTYPE=C.UTF-8", True),
        ("LANG=C.UTF-8 LC_CTYPE=C", False),
        ("LANG=C", False),
        ("LANG=C.UTF-8 LC_CTYPE=C.UTF-8 LC_ALL=POSIX", False),
        ("LANG=C.UTF-8 LC_CTYPE=C.UTF-8 PYTHONUTF8=1", True),
        ("LANG=C.UTF-8 PYTHONIOENCODING=ascii", False),
        ("LANG=xx_YY.UTF-8", True),
        ("", True),
    ],
)
def test_the_locale_decides_between_unicode_and_ascii(open_game, monkeypatch, settings, is_unicode):
    for name in "LANG", "LC_CTYPE":
        monkeypatch.delenv(name, raising=False)
    environment = {"LC_ALL": ""} | dict(setting.split("=") for setting in settings.split())
    game = open_game(SMALL, **environment)
    assert game.cell(1, 1).data == (UNICODE.faces["#"] if is_unicode else "#")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("value", [0, 255], ids=["Linux", "macOS"])
def test_keys_are_disabled_with_the_platforms_own_value(monkeypatch, value):
    import termios

    monkeypatch.setattr(os, "fpathconf", lambda terminal, name: {"PC_VDISABLE": value}[name])
    other_end, terminal = os.openpty()
    with interruptible(SimpleNamespace(fileno=lambda: terminal)):
        keys = termios.tcgetattr(terminal)[6]
    os.close(terminal)
    os.close(other_end)
    assert keys[termios.VSUSP] == keys[termios.VQUIT] == bytes([value])
