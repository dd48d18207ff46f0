"""A model of a player, with an uneven pace and perhaps one weakness."""

from random import Random

from sweeper.coach.advice import next_move, why
from sweeper.engine.moves import typed
from sweeper.solver.analysis import analyse
from tests.support.player import Player


def model_game(seed, slow_on=None, takes_any=False, board="expert", **options):
    """It makes the simplest move there is, or if it ``takes_any``, a safe dig at random."""
    random = Random(seed)
    player = Player(board, kind={"grade": "pairs"}, seed=seed, flag_win=False, **options)
    player.history.note("start")
    while player.game.playing:
        position = player.game.position()
        found = next_move(position)
        line = str(found.move)
        if takes_any:
            cell = position.grid.cell(random.choice(analyse(position).certain(bomb=False)))
            line, found = f"D {typed(cell)}", why(position, cell)
        seconds = random.lognormvariate(-0.5, 0.4) + (2.5 if found.pattern == slow_on else 0)
        player(line, waited=round(1000 * seconds))
    return player
