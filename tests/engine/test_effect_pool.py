"""A new effect is offered only under rules that name it."""

import pytest

from sweeper.engine.play.effects import EFFECTS, Effect
from sweeper.engine.rules import RULE_SETS, Rules
from sweeper.storage.records import category
from tests.support.player import Player

POOL = (*Rules().effect_pool, "two-lives")


def add_two_lives(context):
    context.standing.lives += 2
    return True


def add_ninth_effect(monkeypatch):
    monkeypatch.setitem(EFFECTS, "two-lives", Effect(add_two_lives, "lives", "two more lives"))
    monkeypatch.setitem(RULE_SETS, "trial", RULE_SETS["plus"] | {"effect_pool": POOL})


def first_effects(**options):
    return [
        Player("easy", seed=seed, effects="accept", **options)("D 5 5").effect
        for seed in range(150)
    ]


def test_a_ninth_effect_leaves_every_released_rule_set_alone(monkeypatch):
    released = {name: first_effects(rules=name) for name in ("classic", "challenge", "plus")}
    add_ninth_effect(monkeypatch)
    assert {name: first_effects(rules=name) for name in released} == released


@pytest.mark.parametrize("options", [{"rules": "trial"}, {"effect_pool": POOL}])
def test_a_new_rule_set_or_option_offers_it_and_a_save_keeps_that(monkeypatch, options):
    add_ninth_effect(monkeypatch)
    seed = first_effects(**options).index("two-lives")
    player = Player("easy", seed=seed, **options)
    assert category(player.game.deal) != category(Player("easy").game.deal)
    player("SAVE game")
    got = Player()("LOAD game; D 5 5; Y")
    assert (got.effect, got.lives) == ("two-lives", 3)
    assert "two more lives" in got.message


def test_help_and_the_effect_command_follow_from_the_table(monkeypatch):
    add_ninth_effect(monkeypatch)
    assert "or two-lives" in Player()("HELP EFFECT").message
    assert Player()("EFFECT two lives").lives == 5


def test_a_pool_with_nothing_fit_for_a_no_guess_board_offers_nothing():
    games = (Player("easy", seed=seed, no_guess=True, effect_pool=("close",)) for seed in range(9))
    assert not any(player("AUTO").offer for player in games)
