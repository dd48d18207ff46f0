"""One entry in the registry is all that a new format needs."""

import subprocess
import sys

import pytest

from sweeper.engine.cells.layout import Layout
from sweeper.formats import detect, registry
from sweeper.formats.reading import Reading
from sweeper.formats.registry import Format
from sweeper.session.commands import commands_for
from tests.support.paths import ROOT
from tests.support.player import BOARD_A, Player


def read_slashes(lines):
    if lines[0].startswith("slashes "):
        yield Reading("slashes", Layout.from_rows(lines[0].split()[1].split("/")))


SLASHES = Format(
    "slashes",
    read_lines=read_slashes,
    write_board=lambda layout, start: "slashes " + "/".join(layout.plain_rows()),
)


@pytest.fixture
def registered():
    registry.FORMATS.append(SLASHES)
    yield
    registry.FORMATS.remove(SLASHES)


def test_help_completion_export_and_detection_follow(registered):
    player = Player()
    assert "or slashes" in player("HELP EXPORT").message
    assert commands_for("game", at_terminal=False).expected("export sl").words == [("slashes", "")]
    written = player("EXPORT slashes").message
    assert next(detect.read(written.encode())).layout.plain_rows() == BOARD_A


def test_generate_follows():
    code = (
        f"from {__name__} import *; registry.FORMATS.append(SLASHES);"
        "from sweeper.cli import main; main('generate 6 0 --format slashes'.split())"
    )
    out = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert out == f"slashes {'/'.join(['......'] * 6)}\n"
