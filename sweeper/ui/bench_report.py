"""The report of ``sweeper bench``."""

from __future__ import annotations

from typing import Any, NamedTuple

from sweeper.arena.match import BoardSpec
from sweeper.arena.score import Comparison, Score
from sweeper.engine.moves import typed
from sweeper.text import listed, plural, printable

_CAUSES = {
    "provable_bomb": "digs on a provable bomb",
    "needless_guess": "needless guesses, while a cell was provably safe",
    "worse_guess": "guesses worse than the safest",
    "bad_luck": "bad luck, on the safest guess",
}


class Report(NamedTuple):
    spec: BoardSpec
    first_seed: int
    scores: list[Score]
    comparison: Comparison | None
    seconds: float
    stopped: str | None  # Why the run ended early.

    @property
    def speed(self) -> float:
        return sum(score.games for score in self.scores) / self.seconds

    def as_object(self) -> dict[str, Any]:
        """The first bot's figures, and under ``versus`` the second's."""
        data = self.spec.as_object() | {"seed": self.first_seed} | _score_object(self.scores[0])
        data |= {"games_per_second": self.speed, "complete": not self.stopped}
        if pair := self.comparison:
            data["versus"] = _score_object(self.scores[1])
            data |= {"difference": pair.difference, "difference_interval": pair.interval}
        return data

    def as_lines(self) -> list[str]:
        spec = self.spec
        kind = "no guess" if spec.no_guess else f"first dig {spec.first_dig}"
        kind = f"grade {spec.grade}" if spec.grade else kind
        lines = [
            f"{spec.grid}, {plural(spec.bombs, 'bomb')}, "
            f"{kind}, seeds from {self.first_seed}. "
            f"{self.speed:,.1f} games a second."
        ]
        for score in self.scores:
            lines += ["", *self._score_lines(score)]
        if pair := self.comparison:
            first, second = (printable(score.name) for score in self.scores)
            low, high = pair.interval
            lines += [
                "",
                f"Paired difference, {first} less {second}: {pair.difference:+.2%} (95% interval "
                f"{low:+.2%} to {high:+.2%}).",
                f"Boards that one bot won and the other lost: {first} {pair.only_first:,}, "
                f"{second} {pair.only_second:,}.",
            ]
        return lines + (["", self.stopped] if self.stopped else [])

    def _score_lines(self, score: Score) -> list[str]:
        spec, (low, high) = self.spec, score.interval
        lines = [
            f"{printable(score.name)}: {score.wins:,} wins in {score.games:,} games, "
            f"{score.rate:.2%} (95% interval {low:.2%} to {high:.2%}).",
            f"  {score.guesses / max(score.games, 1):.2f} guesses a game.",
        ]
        if (lost := score.games - score.wins) > score.forfeits:
            lines.append("  Why it lost:")
            width = len(f"{lost:,}")
            lines += [
                f"    {count:{width},} {count / lost:4.0%}  {_CAUSES[cause]}"
                for cause, count in score.losses.items()
            ]
        if score.forfeits:
            lines.append(f"  It forfeited {plural(score.forfeits, 'game')}:")
            lines += [f"    seed {seed}: {outcome.fault}" for seed, outcome in score.faults]
        if score.lost_games:
            lines.append(f"  To play boards that it lost{_beginnings(score)}:")
        options = "" if spec.first_dig == "safe" else f" --first-dig {spec.first_dig}"
        if spec.no_guess:
            options = f" --grade {spec.grade}" if spec.grade else " --no-guess"
        return lines + [
            f"    sweeper play {spec.width}x{spec.height} {spec.bombs}{spec.topology.as_options()} "
            f"--rules classic --no-flag-win{options} --seed {seed}"
            for seed, _ in score.lost_games
        ]


def _beginnings(score: Score) -> str:
    """The first digs of its lost games, which settle where the bombs are."""
    digs = [f"D {typed(outcome.first)}" for _, outcome in score.lost_games if outcome.first]
    if len(digs) < len(score.lost_games):
        return ""
    return f", which it began with {digs[0] if len(set(digs)) == 1 else listed(digs)}"


def _score_object(score: Score) -> dict[str, Any]:
    return {
        "bot": score.name,
        "games": score.games,
        "wins": score.wins,
        "win_rate": score.rate,
        "interval": score.interval,
        "guesses": score.guesses,
        "lost_seeds": [example.seed for example in score.lost_games],
        "losses": score.losses,
        "forfeits": score.forfeits,
        "faults": [{"seed": seed, "cause": outcome.fault} for seed, outcome in score.faults],
    }
