import pytest

from sweeper.session.seeds import random_seed
from sweeper.storage import database
from sweeper.storage.autosave import Autosave
from sweeper.storage.database import Database
from sweeper.training.losses import cause_of_loss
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
        opened.append(Autosave(Database(), cause_of_loss))
        return Player(*arguments, session={"interactive": True, "autosave": opened[-1]}, **options)

    yield make
    for one in opened:
        one.close()


@pytest.fixture
def fresh(sit):
    """Makes players who have been dealt the usual board from a seed that nobody knew."""

    def make(**options):
        player = sit(seed=None, **options)
        player.session.start(player.session.game.deal._replace(origin="seed", seed=random_seed()))
        return player

    return make
