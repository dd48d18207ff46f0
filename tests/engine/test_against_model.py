"""Random commands under random options, against the model."""

from hypothesis import given, settings

from sweeper.engine.moves import parse_cells
from tests.support.brute_force import cells_of
from tests.support.model import Model
from tests.support.player import Player
from tests.support.random_games import on_every_grid, random_line, random_player, randoms


def follow_first_dig(model, cell, truth, protected):
    """Check what the first dig moved, and move the model's bombs likewise."""
    bombs, free = set(cells_of(truth, "*")), len(model.cells) - len(model.bombs)
    zone = {cell, *model.around(cell)}
    if model.rules.first_dig != "opening" or len(zone) > free:
        zone = {cell}
    if not protected or model.rules.first_dig == "any" or not free:
        zone = set()
    assert model.bombs - bombs == model.bombs & zone
    assert len(bombs) == len(model.bombs)
    assert not bombs & zone
    model.bombs = bombs


@on_every_grid
@settings(max_examples=300)
@given(random=randoms)
def test_the_game_agrees_with_the_model(topology, random):
    player = random_player(random, topology)
    model = Model(player.truth, player.game.rules, topology)
    protected, offer = True, False
    for _ in range(40):
        line = random_line(random, player)
        word, _, rest = line.partition(" ")
        got, turn = player(line), player.turn
        ok = model.state == "playing" or word in ("Y", "N", "WAIT")
        if word == "WAIT":
            model.wait(int(rest))
        elif word in ("Y", "N"):
            assert bool(got.effect) == (offer and word == "Y")
            offer = False
        elif word == "EFFECT":
            assert got.effect == (rest if ok else None)
            offer = False
        else:
            lives, dug = model.lives, False
            for cell in parse_cells(rest):
                if model.state != "playing" or not (ok := model.allows(word, cell)):
                    break
                if word == "D":
                    follow_first_dig(model, cell, player.truth, protected)
                model.move(word, cell)
                protected &= word not in ("D", "S")
                offer, dug = False, word in ("D", "C")
            if dug and lives == model.lives and model.state == "playing":
                offer = got.offer and model.rules.effects == "ask"
                assert not got.effect or model.rules.effects == "accept"
            else:
                assert not got.effect
        if got.effect:
            model.effect(got.effect, turn.draws.target)
            protected &= got.effect not in ("reveal", "limit")
        offer &= model.state == "playing"
        expected = model.expected() | {"ok": ok, "offer": offer}
        assert {key: getattr(got, key) for key in expected} == expected, line


@on_every_grid
@settings(max_examples=40)
@given(random=randoms)
def test_floods_on_a_wide_board_agree_with_the_model_and_undo(topology, random):
    size, seed = (70, 6, random.randint(15, 70)), random.getrandbits(32)
    player = Player(size, seed=seed, first_dig="any", kind={"topology": topology})
    model = Model(player.truth, player.game.rules, topology)
    boards = [player("B").board]
    for row, col in random.sample(cells_of(player.truth, "."), 5):
        letter = random.choice("DDF")
        if model.state == "playing" and model.allows(letter, (row, col)):
            model.move(letter, (row, col))
            boards.append(player(f"{letter} {row + 1} {col + 1}").board)
            assert boards[-1] == model.expected()["board"]
    for board in reversed(boards[:-1]):
        assert player("UNDO").board == board
