"""Print every speed and memory figure, as ratios measured in this one run.

Usage: python benchmarks/run.py [GROUP ...]
"""

from __future__ import annotations

import compileall
import os
import sys
import tempfile

import agents
import boards
import game
import grids
import judging
import keyboard
import keystrokes
import large
import library
import mouse
import reading
import serving
import solver
import training

import sweeper

GROUPS = {
    group.__name__: group
    for group in (
        game.scripts,
        keyboard.prompt,
        mouse.clicks,
        keystrokes.keystrokes,
        game.storage,
        game.analysis,
        reading.files,
        large.growth,
        large.odds_in_colour,
        training.puzzles,
        training.reviews,
        judging.stream,
        judging.puzzle_sets,
        library.replay_reviews,
        library.imports,
        library.long_history,
        solver.chances,
        solver.chances_against_javascript,
        solver.generator,
        boards.grades,
        boards.bunching,
        boards.fair_digs,
        grids.grid_boards,
        grids.grid_hints,
        grids.grid_bounds,
        grids.grid_levels,
        solver.large_hint,
        solver.expert_hints,
        solver.bots,
        solver.bots_against_the_record,
        agents.environment,
        agents.programs,
        serving.load,
        serving.bad_neighbours,
        serving.memory,
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - GROUPS.keys():
        sys.exit(f"There is no group {min(unknown)}. Choose from: {', '.join(GROUPS)}")
    compileall.compile_dir(sweeper.__path__[0], quiet=1)  # As an install does.
    print('A time with nothing else named is a ratio to python -c "import click".')
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names or GROUPS:
            os.environ["SWEEPER_HOME"] = os.path.join(folder, f"home-{name}")
            print(f"\n{name}")
            try:
                GROUPS[name]()
            except ModuleNotFoundError as error:
                print(f"Skipped: {error.name} is not installed.")


if __name__ == "__main__":
    main(sys.argv[1:])
