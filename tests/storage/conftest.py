import pytest

from sweeper.session.options import random_seed
from sweeper.storage import database
from tests.support.player import Player


@pytest.fixture
def quick_disk(monkeypatch):
    """For tests that write the database very often, and cut no power."""
    monkeypatch.setattr(database, "_SETTINGS", ["synchronous = OFF"])


@pytest.fixture
def sit():
    """Makes players as on a terminal, each with its own connection."""
    opened = []

    def make(*arguments, **options):
        player = Player(*arguments, at_terminal=True, stores=True, **options)
        opened.append(player.games.autosave)
        return player

    yield make
    for one in opened:
        one.close()


@pytest.fixture
def fresh(sit):
    """Makes players who have been dealt the usual board from a seed that nobody knew."""

    def make(**options):
        player = sit(seed=None, **options)
        player.start(player.game.deal._replace(origin="seed", seed=random_seed()))
        return player

    return make
