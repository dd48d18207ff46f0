"""Random games for the property tests."""

import pytest
from hypothesis import strategies as st

from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.topology import SQUARE, TOPOLOGIES
from tests.support.brute_force import cells_of, random_size
from tests.support.player import Player

randoms = st.randoms(use_true_random=True)
on_every_grid = pytest.mark.parametrize("topology", TOPOLOGIES.values(), ids=str)
on_other_grids = pytest.mark.parametrize("topology", list(TOPOLOGIES.values())[1:], ids=str)


def random_player(random, topology=SQUARE):
    width, height = random_size(random, 7, 7, topology)
    bombs = round(width * height * random.choice([0, 0.1, 0.15, 0.2, 0.3, 0.6, 1]))
    return Player(
        (width, height, bombs),
        kind={"topology": topology},
        rules=random.choice(["classic", "challenge", "plus"]),
        seed=random.getrandbits(32),
        lives=random.choice([1, 3, 9]),
        effects=random.choice(["ask", "accept", "off"]),
        first_dig=random.choice(["any", "safe", "opening"]),
        flood=random.random() < 0.8,
        flag_win=random.random() < 0.6,
        **random.choice([{}, {}, {"time_limit": 0}, {"time_limit": 70}]),
    )


def random_line(random, player, others=()):
    """Mostly sensible, so that games last and chords happen."""
    roll = random.random()
    if roll < 0.12:
        return f"EFFECT {random.choice(list(EFFECTS))}"
    if roll < 0.35:
        return random.choice(["Y", "Y", "N", f"WAIT {random.randint(0, 25)}", *others])
    letter = random.choice(["D", "D", "D", "F", "F", "UF", "Q", "UQ", "C", "C", "S"])
    wanted = {"D": ".12345678", "F": "*", "C": "123"}.get(letter) if random.random() < 0.8 else None
    pool = cells_of(player.truth, wanted) or cells_of(player.truth)
    cells = random.choices(pool, k=random.choice([1, 1, 1, 3]))
    return f"{letter} {' '.join(f'{row + 1} {col + 1}' for row, col in cells)}"
