"""On Windows no shell expands the arguments, and click must not either."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click.core
import pytest

from sweeper.cli import main


def test_a_star_is_a_mark_and_not_the_names_of_files(monkeypatch, capsys):
    Path("position").write_text("1 *\n* *\n")
    arguments = ["analyse", "position", "--hidden", "*", "--bombs", "1"]
    monkeypatch.setattr(sys, "argv", ["sweeper", *arguments])
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sweeper.cli._prepare_streams", lambda: None)
    with pytest.raises(SystemExit) as end:
        main(prog_name="sweeper")
    assert (end.value.code, "33%" in capsys.readouterr().out) == (0, True)
