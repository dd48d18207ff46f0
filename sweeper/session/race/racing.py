"""What a race against a ghost and a live one have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sweeper.engine.moves import Move
from sweeper.engine.play.history import History
from sweeper.engine.play.turn import Turn
from sweeper.racing.racer import FREEZE, Racer
from sweeper.session.commands import commands_for
from sweeper.session.game import hindsight, words
from sweeper.session.game.playing import Playing, game_json
from sweeper.session.reply import Chip, Reply, Table
from sweeper.session.sitting import Sitting
from sweeper.text import InputError, minutes

RULES = (
    "Everyone has the same board, and the first to dig every safe cell wins. A bomb ends nothing, "
    f"but freezes you for {FREEZE // 1000} s. Flags do not win, and there is no coach and no undo."
)


class Racing(Playing):
    def __init__(self, sitting: Sitting, racer: Racer, *, skips_freezes: bool = False) -> None:
        self.racer = racer
        super().__init__(sitting)
        self._skips_freezes = skips_freezes
        self._was_frozen = False

    @property
    def history(self) -> History:
        return self.racer.history

    def make(self, moves: Iterable[Move]) -> Turn:
        turn = self.racer.play(moves, skips_freezes=self._skips_freezes)
        self._was_frozen = bool(self.racer.frozen_for)
        return turn

    def narrate(self, turn: Turn) -> list[str]:
        sentences = words.narrate(turn, self.game, counts_lives=False)
        if cost := len(turn.blasts) * FREEZE // 1000:
            skipped = f"That adds {cost} s to the clock."
            sentences.append(skipped if self._skips_freezes else f"You are frozen for {cost} s.")
        return sentences

    def news_of_thaw(self) -> Reply | None:
        if self._was_frozen and not self.racer.frozen_for:
            self._was_frozen = False
            return Reply("You can move again.")
        return None

    def not_a_command(self, word: str, rest: str) -> InputError:
        if command := commands_for("game", at_terminal=False).by_name.get(word):
            return InputError(f"This race has no {command.name}. H is for help.")
        return super().not_a_command(word, rest)

    def help(self) -> Reply:
        basics = [
            ("D 3 4", "dig row 3, column 4"),
            ("F 3 4", "flag a bomb"),
            ("RULES", "a race's rules"),
            ("END", "give up"),
            ("HELP ALL", "every command"),
            ("QUIT", "leave"),
        ]
        return Reply(words.goal(self.grid.topology), Table("", basics))

    def rules(self) -> Reply:
        return Reply(words.goal(self.grid.topology), RULES)

    def chips(self) -> list[Chip]:
        chips = [words.bombs_left(self.game), Chip(minutes(self.game.seconds))]
        if frozen := -(-self.racer.frozen_for // 1000):
            chips.append(
                Chip(f"frozen for {frozen} s", "banner-lost", sign="lost", short=f"{frozen} s")
            )
        return chips

    def progress(self) -> float | None:
        """The player's own bar stands with the others."""
        return None

    def status(self) -> list[str]:
        return [*(chip.text for chip in self.chips()), *(bar.text for bar in self.racer_bars())]


def race_json(racer: Racer, reply: Reply, *, is_secret: bool) -> dict[str, Any]:
    """A game's keys, less the seed and the layout while the board ``is_secret``."""
    tells_seed = not is_secret and racer.game.deal.origin == "no-guess"
    shows_layout = not (is_secret or racer.game.playing)
    data = game_json(racer.history, reply, tells_seed=tells_seed, shows_layout=shows_layout)
    return data | {"rules": "race", "lives": None, "progress": racer.progress}


def review_of(sitting: Sitting, racer: Racer, every_dig: str) -> Reply:
    with sitting.work.stoppable("Reviewing"):
        reply = hindsight.whole_review(
            racer.without_freezes(),
            every_dig=bool(every_dig),
            with_patterns=bool(every_dig) or not sitting.at_terminal,
            drill="sweeper drill --pattern" if sitting.is_guest else "DRILL",
        )
    if racer.bomb_times:
        reply.after("The time for which you were frozen is left out.")
    return reply
