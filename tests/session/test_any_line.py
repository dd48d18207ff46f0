"""No line, however wrong, harms a game or breaks an activity."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeper.session.commands import TABLE, commands_for
from sweeper.themes import THEMES, Look
from sweeper.ui.render.screen_reader import spoken
from sweeper.ui.render.text import widest
from tests.support.player import Player

_WORDS = st.sampled_from(
    [
        *sorted(commands_for("game", at_terminal=False).by_name.keys() - {"save", "export"}),
        "seed",
        "on",
        "life",
        "#",
        '"',
    ]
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
    if not got.ok and not player.turn:
        assert got.message
        assert player.state == before


_COMMANDS = sorted(
    {name for section in TABLE for command in section.commands for name in command.names}
    - {"SAVE", "EXPORT", "EXPERT", "DAILY"}  # These write files, or are slow.
)
_ARGUMENTS = ["", "", "", "1", "1 1", "2 2 #", "99 1", "all", "on", "pairs", "1-2", "keys", "x"]


@pytest.mark.parametrize("seed", range(20))
def test_any_route_through_the_activities_can_be_drawn_and_spoken(seed):
    random, player = Random(seed), Player(at_terminal=True)
    look, size = Look(*THEMES["default"][:2], 256), random.choice([(80, 24), (40, 12), (200, 55)])
    for _ in range(80):
        offered = [one.line for one in player.activity.shortcuts()]
        word = random.choice(random.choice([_COMMANDS, offered, [""]]))
        line = f"{word} {random.choice(_ARGUMENTS)}"
        player.activity.preview(line)
        player.reply = player.sitting.answer(line, random.choice([0, 20_000]))
        spoken(player.activity, player.reply, is_new=True)
        screen = player.screen(look, size)
        while True:
            frame = screen.frame()
            assert len(frame.main) < size[1], (line, size)
            assert frame.indent + widest(frame.main) < size[0], (line, size)
            if not screen.read_on():
                break
