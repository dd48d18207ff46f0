"""Score a language model on whether its moves are proved, and not on whether they are lucky.

``stand_in`` takes a prompt and returns a reply, as a model would, but needs no network. Put a call
to your own model in its place.
"""

import random
import re
from collections import Counter
from collections.abc import Callable

from sweeper import Game, Move, View, judge

GAMES = 20
MOST_BAD_REPLIES = 3  # In one game.
POINTS = {"certain": 1, "forced": 0, "needless": -1, "bad reply": -1}


def prompt_for(view: View) -> str:
    rows = [f"Row {number}: {' '.join(row)}" for number, row in enumerate(view.rows, 1)]
    return "\n".join(
        [
            f"This Minesweeper board has {view.bombs} bombs. A # is hidden, and a dot counts 0.",
            *rows,
            "Dig one cell that is certainly safe. End with D ROW COL, counting from 1.",
        ]
    )


def stand_in(prompt: str) -> str:
    """It reasons from one number at a time. When that finds nothing, it guesses."""
    rows = [row.split() for row in re.findall(r"Row \d+: (.*)", prompt)]
    faces = {(r, c): face for r, row in enumerate(rows, 1) for c, face in enumerate(row, 1)}
    hidden = {cell for cell, face in faces.items() if face == "#"}
    numbers = [
        (int(face), hidden & {(r + down, c + right) for down in (-1, 0, 1) for right in (-1, 0, 1)})
        for (r, c), face in faces.items()
        if face.isdigit()
    ]
    bombs = {cell for number, near in numbers if number == len(near) for cell in near}
    for number, near in numbers:
        if len(near & bombs) == number and near - bombs:
            row, col = min(near - bombs)
            return f"A {number} has all its bombs, so its other neighbours are safe. D {row} {col}"
    row, col = random.Random(prompt).choice(sorted(hidden - bombs))
    return f"This one looks safe to me. D {row} {col}"


def play(game: Game, model: Callable[[str], str]) -> Counter[str]:
    """Count the verdicts on the model's digs."""
    verdicts: Counter[str] = Counter()
    while game.state == "playing" and verdicts["bad reply"] < MOST_BAD_REPLIES:
        reply = model(prompt_for(game.view))
        try:
            command = re.findall(r"\bD \d+ \d+", reply)[-1]
            move = Move.parse(command)
            verdicts[judge(game.view, move.cell).verdict] += 1
        except (IndexError, ValueError):  # No move, or not on a hidden cell.
            verdicts["bad reply"] += 1
        else:
            game.play(move)
    return verdicts


def main() -> None:
    # These boards need two numbers at once, and never a guess.
    games = [Game.from_level("beginner", seed=seed, grade="pairs") for seed in range(GAMES)]
    results = [play(game, stand_in) for game in games]
    total = sum(results, Counter())
    for verdict in POINTS:
        print(f"{verdict:10} {total[verdict]:4}")
    score = sum(POINTS[verdict] * count for verdict, count in total.items()) / total.total()
    wins = [result for game, result in zip(games, results, strict=True) if game.state == "won"]
    lucky = sum(bool(result["needless"]) for result in wins)
    print(f"Score: {score:.2f} a move. Won {len(wins)} of {GAMES} games, {lucky} of them by luck.")


if __name__ == "__main__":
    main()
