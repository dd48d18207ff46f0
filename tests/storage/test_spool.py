"""The stack that spills to a file."""

from hypothesis import given

from sweeper.storage.spool import Spool
from tests.support.player import Player
from tests.support.random_games import randoms


def test_undo_reaches_past_what_is_kept_in_memory():
    player = Player()
    player(";".join(["D 2 1", *["F 3 3", "UF 3 3"] * 700, "SAVE long", "LOAD long"]))
    assert player(";".join(["UNDO"] * 1401)).board[1] == "######"
    assert player(";".join(["REDO"] * 1400)).board[1:3] == ["1#####", "##F###"]


@given(randoms)
def test_a_spool_is_a_list_with_a_bounded_top(random):
    spool, plain = Spool(), []
    for _ in range(6):
        for _ in range(random.randint(0, 900)):
            spool.append(len(plain))
            plain.append(len(plain))
        assert len(vars(spool)["_top"]) < 512
        for _ in range(random.randint(0, len(plain))):
            assert spool.pop() == plain.pop()
        assert (len(spool), list(spool), list(reversed(spool))) == (len(plain), plain, plain[::-1])
