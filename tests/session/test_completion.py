"""What may be typed next follows from each command's type of argument."""

import pytest

from sweeper.session.commands import commands_for


@pytest.mark.parametrize(
    ("line", "typed", "words", "is_path"),
    [
        ("und", "und", ["UNDO"], False),
        ("help  red", "red", ["REDO"], False),
        ("DIAG O", "O", ["on", "off"], False),
        ("effect li", "li", ["life", "limit"], False),
        ("r s", "s", ["seed"], False),
        ("export m", "m", ["mbf", "mine"], False),
        ("export mbf my b", "my b", [], True),
        ("load my g", "my g", [], True),
        ("dig 3", "3", [], False),
        ("nonsense x", "x", [], False),
    ],
)
def test_what_is_expected(line, typed, words, is_path):
    got = commands_for("game", at_terminal=False).expected(line)
    assert (got.typed, [word for word, _ in got.words], got.path) == (typed, words, is_path)
