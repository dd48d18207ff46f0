"""A whole game, dig by dig, and the few moments of it that mattered."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, NamedTuple

from sweeper.coach.patterns import Pattern
from sweeper.coach.review import CERTAIN, Verdict, in_words, missed_proof
from sweeper.coach.running_judge import RunningJudge
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import PROTECTED, name_pattern, spotlight
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import typed
from sweeper.engine.play.history import History
from sweeper.engine.play.turn import Event
from sweeper.engine.position import Position
from sweeper.engine.rules import FirstDig
from sweeper.text import minutes, percent, plural

_MOMENTS = 3  # With the summary, they fit 24 lines.
_MOST_KEPT = 8  # Positions of the digs that mattered most. On a large board each is large.


class Dig(NamedTuple):
    time: float  # Seconds on the clock.
    pause: float  # Seconds since the move before. The digs of one chord share it.
    cell: Cell
    verdict: Verdict
    survived: bool
    pattern: Pattern | None
    ruled: bool = False  # Fair or cruel play settled its outcome, and not chance.
    cleared: float = 0  # The share of the safe cells that were open before its move.
    explanation: str = ""  # If that was asked for.

    def as_object(self) -> dict[str, Any]:
        """Its JSON. These keys are promised."""
        return {
            "command": f"D {typed(self.cell)}",
            "verdict": self.verdict.kind,
            "bomb_chance": self.verdict.chance,
            "pattern": self.pattern,
            "exact": self.verdict.exact,
            "time": self.time,
            "pause": self.pause,
        }

    @property
    def weight(self) -> tuple[bool, bool, bool, float]:
        """How much it mattered: a bomb most, then a needless risk, then a poor guess."""
        verdict = self.verdict
        return not self.survived, verdict.kind == "needless", bool(verdict.safer), verdict.chance


class Moment(NamedTuple):
    """A dig that mattered, to be shown with the part of the board that it speaks of."""

    position: Position
    spotlight: Spotlight  # Its sentences name the cell that was played, and the target.
    focus: Cell  # What its proof is about, or else the dig.
    heading: str
    sentences: list[str]


class Review(NamedTuple):
    digs: list[Dig]
    #: The digs that mattered most, in that order: each one's number, and the position before it.
    notable: list[tuple[int, Position]]
    layout: Layout
    has_start: bool  # The board came with a cell open, so even the first dig was a real choice.
    #: The undos and redos, in words, by the number of the dig that followed them.
    interludes: dict[int, list[str]]

    def summary(self) -> list[str]:
        kinds = Counter(dig.verdict.kind for dig in self.digs)
        risks = [
            dig.verdict.chance
            for dig in self.digs[0 if self.has_start else 1 :]
            if 0 < dig.verdict.chance < 1 and not dig.ruled
        ]
        luck = math.prod(1 - risk for risk in risks)
        tally = (
            f"{plural(len(self.digs), 'dig')}: {kinds['certain']} certain, "
            f"{plural(kinds['forced'], 'forced guess', 'forced guesses')}, "
            f"{plural(kinds['needless'], 'needless risk')}."
        )
        survived = Counter(dig.survived for dig in self.digs if dig.ruled)
        if survived[True]:
            tally += f" Fair play made {plural(survived[True], 'guess', 'guesses')} safe."
        if survived[False]:
            tally += f" Cruel play left {plural(survived[False], 'risk')} no chance."
        if not risks and any(dig.verdict.chance == 1 for dig in self.digs):
            return [tally, "It was not bad luck: you dug a bomb that could be proved."]
        if not risks:
            return [tally, f"No luck was needed{'' if self.has_start else ' after the first dig'}."]
        few = {1: "the one uncertain dig", 2: "both uncertain digs"}
        guesses = few.get(len(risks), f"all {len(risks)} uncertain digs")
        return [tally, f"Luck needed: the chance of surviving {guesses} was {percent(luck)}."]

    def moments(self) -> list[Moment]:
        """The digs that mattered most, in the order that they were made."""
        return [
            _moment(self.digs[number], position)
            for number, position in sorted(self.notable[:_MOMENTS])
        ]

    def listing(self) -> list[str]:
        """A line for every dig."""
        lines = [f"{'Clock':>6}  {'Dig':12} Verdict, and chance of a bomb"]
        for number, dig in enumerate(self.digs):
            lines += self.interludes.get(number, [])
            lines.append(
                f"{minutes(int(dig.time)):>6}  {'D ' + typed(dig.cell):12} {_in_brief(dig)}"
            )
        return lines + self.interludes.get(len(self.digs), [])


def _in_brief(dig: Dig) -> str:
    verdict = dig.verdict
    kind = {"forced": "forced guess", "needless": "needless risk"}.get(verdict.kind, verdict.kind)
    text = f"{kind}, {verdict.risk}{'' if dig.survived else ', and it was a bomb'}"
    if verdict.safe:
        text += f"; D {typed(verdict.safe[0])} was safe"
    elif verdict.safer:
        text += f"; D {typed(verdict.safer[0])} was {percent(verdict.safer[1])}"
    return f"{text} ({dig.pattern})" if dig.pattern else text


def _moment(dig: Dig, position: Position) -> Moment:
    verdict = dig.verdict
    sentences, focus = [], dig.cell
    if verdict.kind == "needless":
        proof = missed_proof(position, dig.cell, verdict)
        lit = spotlight(proof)
        focus = position.grid.cell(proof.cell)
        if not proof.bomb:  # Speak of the safe cell that is proved.
            verdict = verdict._replace(safe=(focus,))
        elif verdict.safe:  # The bomb has the mark of the dig.
            lit = lit._replace(target=verdict.safe[0], is_bomb=False)
        sentences.append(name_pattern(proof))
        heading = "You got away with it" if dig.survived else "A mistake"
    else:
        lit = Spotlight(verdict.safer[0] if verdict.safer else None)
        survival = "Safe by fair play" if dig.ruled else "A lucky guess"
        heading = survival if dig.survived else "Bad luck"
    return Moment(
        position,
        lit._replace(played=dig.cell),
        focus,
        f"{minutes(int(dig.time))} {heading}",
        [in_words(dig.cell, verdict), *sentences],
    )


def review_game(
    history: History, *, with_patterns: bool = True, with_explanations: bool = False
) -> Review:
    """Play the game again, and judge each dig on what could be seen just before its move."""
    again = History(history.game.deal)
    game = again.game
    digs: list[Dig] = []
    notable: list[tuple[int, Position]] = []
    interludes: dict[int, list[str]] = {}

    judge = RunningJudge(game.position(), fair_or_cruel=game.deal.is_fair_or_cruel)
    applied = 0  # How many of the turn's patches the judge has had.
    last_move = 0  # Its time. An undo, a redo and an effect by name are moves too.
    cleared = 0.0  # The share, before the move that is being judged.

    def judge_digs(protection: FirstDig, events: list[Event]) -> None:
        nonlocal applied, last_move, cleared
        pause, last_move = (game.elapsed - last_move) / 1000, game.elapsed
        for kind, cell, _, _ in events:
            if kind not in ("dug", "detonated", "shielded"):
                continue
            is_protected = protection != "any"
            verdict = CERTAIN if is_protected else judge.verdict(cell)
            pattern, words = None, PROTECTED if is_protected else ""
            if with_explanations and not is_protected:
                pattern, words = judge.reasons(cell, verdict)
            elif with_patterns and not is_protected:
                pattern = judge.pattern(cell, verdict)
            is_fair = game.deal.fair and verdict.kind == "forced" and kind == "dug"
            is_cruel = game.deal.cruel and verdict.kind == "needless" and kind != "dug"
            ruled = may_redraw and verdict.exact and (is_fair or is_cruel)
            time, survived = game.elapsed / 1000, kind == "dug"
            digs.append(Dig(time, pause, cell, verdict, survived, pattern, ruled, cleared, words))
            # A first dig that came off had no better choice, and says nothing of the player.
            if verdict.kind != "certain" and (len(digs) > 1 or game.deal.start or kind != "dug"):
                notable.append((len(digs) - 1, judge.position()))
                notable.sort(key=lambda kept: digs[kept[0]].weight, reverse=True)
                del notable[_MOST_KEPT:]
        judge.apply(game.board.patches[applied:])
        applied, cleared = len(game.board.patches), game.board.share_cleared

    game.on_move = judge_digs
    for entry in history.log:
        may_redraw, applied, cleared = game.may_redraw, 0, game.board.share_cleared
        judge.apply(again.replay(entry).patches[applied:])  # An effect's, or an undo's.
        if entry.verb in ("effect", "undo", "redo"):
            last_move = entry.time
        if entry.verb in ("undo", "redo"):
            line = f"{minutes(game.seconds):>6}  {entry.verb.upper()}"
            interludes.setdefault(len(digs), []).append(line)
    return Review(digs, notable, game.board.layout, bool(game.deal.start), interludes)
