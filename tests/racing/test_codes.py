"""Race codes: what they hold, what they survive, and what is refused."""

import string
import textwrap
from random import Random

import pytest

from sweeper.engine.levels import LEVELS, Level
from sweeper.racing import code
from sweeper.racing.ghost import Ghost
from sweeper.racing.racer import new_race
from sweeper.text import InputError
from tests.support.paths import DATA

WORD = (DATA / "version-1.race").read_text().strip()


def random_ghost(random, level, name="Ann"):
    deal = new_race(level, range(random.randrange(10**6), 10**7))
    times = sorted(random.randrange(300_000) for _ in range(deal.layout.bbbv.digs))
    return Ghost(name, deal.layout, deal.start, times)


def test_a_code_of_version_1_opens():
    ghost, deal = code.read(WORD), new_race(LEVELS["expert"], [7])
    assert (ghost.name, ghost.layout, ghost.start) == ("Ann", deal.layout, deal.start)
    assert (ghost.times[-1], ghost.progress_at(30_000)) == (74_000, 0.4)


@pytest.mark.parametrize("seed", range(30))
def test_a_code_holds_the_board_the_name_and_the_pace(seed):
    random = Random(seed)
    width, height = random.randint(6, 40), random.randint(6, 40)
    ghost = random_ghost(random, Level(width, height, width * height // 6, ""), "Zoë 李")
    found = code.read(code.write(ghost))
    assert found[:3] == ghost[:3]
    assert (len(found.times), found.times[-1]) == (len(ghost.times), ghost.times[-1])
    assert found.times == sorted(found.times)
    for time in range(0, 310_000, 1009):
        slack = 0.05 + 1 / len(ghost.times)
        assert abs(found.progress_at(time) - ghost.progress_at(time)) <= slack


def test_the_largest_board_has_a_code():
    ghost = random_ghost(Random(0), Level(100, 100, 2000, ""), "\U0001f4a3" * 7)
    assert code.read(code.write(ghost))[:3] == ghost[:3]


@pytest.mark.parametrize("name", ["A", "x" * 16, "李" * 16, "\U0001f4a3" * 16])
def test_on_expert_it_is_one_short_word_of_letters_and_digits(name):
    ghost = random_ghost(Random(0), LEVELS["expert"], name)
    word = code.write(ghost._replace(times=[10**15] * len(ghost.times)))
    assert word.isascii() and word.isalnum() and len(word) <= 200
    assert name.startswith(code.read(word).name)


@pytest.mark.parametrize(
    "text",
    [
        *(
            form.format(WORD)
            for form in ["'{}'", "“{}”", "<{}>", "[{}].", "`{}`", "**{}**", "({})!"]
        ),
        f"beat this: sweeper race {WORD} good luck",
        f"my swprace code: {WORD[:30]}... oops, again: {WORD}",
        WORD[0].upper() + WORD[1:],
        *(
            end.join(textwrap.wrap(WORD, 50))
            for end in ["\n", "\r\n", " ", "\n> ", "-\n", "\u200b"]
        ),
        "\n".join(textwrap.wrap(WORD, 5)),
    ],
)
def test_it_survives_a_chat(text):
    assert code.looks_like_code(text)
    assert code.read(text) == code.read(WORD)


def test_any_cut_or_change_is_refused_as_such():
    random = Random(0)
    spoilt = [WORD + "x", WORD[10:]]
    for at in range(len(WORD)):
        other = random.choice((string.ascii_letters + string.digits).replace(WORD[at], ""))
        spoilt += [WORD[:at] + WORD[at + 1 :], WORD[: max(at, len("swprace"))]]
        spoilt += [WORD[:at] + other + WORD[at + 1 :]] if other.lower() != WORD[at] else []
    for text in spoilt:
        assert code.looks_like_code(text)
        with pytest.raises(InputError, match="cut off or changed"):
            code.read(text)


def test_a_newer_version_is_named():
    with pytest.raises(InputError, match="version 3, from a newer sweeper"):
        code.read(code.word_for(b"\3 anything"))


def test_a_made_up_code_with_a_true_checksum_is_read_safely_or_refused():
    random, names = Random(0), []
    for _ in range(500):
        shares = bytes(40) if random.random() < 0.8 else random.randbytes(40)
        sizes = bytes(random.choice([0, 1, 3, 6, 8, 200]) for _ in range(4))
        start = random.choice([b"\1", bytes([2, random.randrange(8)])])
        rest = bytes(random.choice([0, 1, 27, 64, 155]) for _ in range(random.randrange(40)))
        try:
            names.append(code.read(code.word_for(start + sizes + b"time" + shares + rest)).name)
        except InputError as error:
            assert "cut off or changed" in str(error)
    assert len(names) > 5 and all(name.isprintable() and len(name) <= 16 for name in names)
