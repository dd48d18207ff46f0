"""No line, however wrong, harms a game."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sweeper.session.commands import ALL
from tests.support.player import Player

_WORDS = st.sampled_from(
    [*sorted(ALL.by_name.keys() - {"save", "export"}), "seed", "on", "life", "#", '"']
)

_NUMBERS = st.sampled_from(
    ["1", "3", "0", "7", "-1", "1_0", "\xb2", "1.5", "9" * 5000, "(2,", "2)"]
)


@settings(max_examples=1000)
@given(
    st.lists(_WORDS | _NUMBERS | st.text(max_size=6), max_size=5), st.sampled_from([" ", "", "\t"])
)
def test_any_line_is_played_or_refused_and_what_does_not_parse_changes_nothing(words, space):
    player = Player()
    before = player.state
    got = player(space.join(words).replace(";", ""))
    assert all(line.isprintable() for line in got.message.split("\n"))
    if not got.ok and not player.reply.turn:
        assert got.message
        assert player.state == before
