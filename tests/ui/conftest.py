import pytest

from tests.support.command import board_file
from tests.support.terminal import Terminal


@pytest.fixture
def open_game():
    """Starts sweeper on a terminal, with ``board.txt`` at hand, and waits for its prompt."""
    board_file()
    opened = []

    def make(*arguments, ready=True, **options):
        opened.append(Terminal(*arguments, **options))
        if ready:
            opened[-1].ready()
        return opened[-1]

    yield make
    for terminal in opened:
        terminal.child.close(force=True)
