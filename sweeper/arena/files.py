"""What ``sweeper bench`` writes as it goes: a save of each lost game, and a line for each game."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from sweeper.arena.entrants import Run
from sweeper.arena.match import GameResult, history_of
from sweeper.formats.kinds import save
from sweeper.storage import files
from sweeper.storage.files import Holding, attempt
from sweeper.storage.home import files_in
from sweeper.text import MAX_LINE, InputError

_TO_AGREE = "It is not from a run with this board, these bots and these seeds. --force replaces it."


def _is_lost_game(path: str) -> bool:
    return bool(re.fullmatch(r"seed-[0-9]+(-bot-[12])?\.save", os.path.basename(path)))


def _description(run: Run, names: Sequence[str]) -> dict[str, Any]:
    """What makes two runs the same one, so that the later may replace the earlier's files."""
    return run.spec.as_object() | {"seed": run.first_seed, "games": run.games, "bots": list(names)}


class LostGames:
    def __init__(self, folder: str, run: Run, names: Sequence[str], *, force: bool) -> None:
        self._folder = os.path.expanduser(folder)
        self._run = run
        self._description = json.dumps(_description(run, names))
        with attempt("save games in", folder):
            files.check_not_history(self._folder)
            os.makedirs(self._folder, exist_ok=True)
            if not os.access(self._folder, os.W_OK):
                raise InputError("It is read-only.")
            #: An earlier run's saves are removed only once this one has played a game.
            self._older = [path for path in files_in(self._folder) if _is_lost_game(path)]
            for path in self._older:
                files.check_may_write(path, self._holding, agreed=force, to_agree=_TO_AGREE)

    def add(self, seed: int, outcomes: Sequence[GameResult]) -> None:
        while self._older:
            with attempt("remove", self._older[-1]), suppress(FileNotFoundError):
                os.remove(self._older.pop())
        for number, outcome in enumerate(outcomes, 1):
            if not outcome.won:
                bot = f"-bot-{number}" if len(outcomes) > 1 else ""
                name = f"seed-{seed}{bot}.save"
                history = history_of(self._run.spec, seed, outcome)
                saved = save.Saved(history, self._token(list(save.write(save.Saved(history, "")))))
                files.save_game(os.path.join(self._folder, name), saved, agreed=False)

    def _token(self, lines: Sequence[str]) -> str:
        """A game's name is made from its run and its moves, so that a later run can tell its own.

        Of a save's lines, the version, the name itself and the checksum are left out.
        """
        text = "\n".join([self._description, *lines[2:-1]])
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    def _holding(self, file: BinaryIO) -> Holding:
        found = files.lines_of_save(file)
        if found is None:
            return "foreign"
        lines = list(filter(None, found))
        return "own" if f"game {self._token(lines)}" in lines[:2] else "other"


class Results:
    """The lines are in the order of the seeds, whatever order the games end in."""

    def __init__(self, path: str, run: Run, names: Sequence[str], *, force: bool) -> None:
        self._path = path = os.path.expanduser(path)
        self._names = names
        self._description = _description(run, names)
        self._seeds = run.seeds()
        self._next = next(self._seeds, None)
        self._early: dict[int, Sequence[GameResult]] = {}
        with attempt("write", path):
            if path == "-":
                raise InputError("Standard output is for the report. Name a file.")
            files.check_may_write(path, self._holding, agreed=force, to_agree=_TO_AGREE)
            #: An earlier run's lines are dropped only once this one has some of its own.
            self._has_old_lines = os.path.isfile(path)
            self._file = open(path, "a", encoding="ascii")  # noqa: SIM115 (`close` does it)

    def _holding(self, file: BinaryIO) -> Holding:
        is_own, has_results = True, False
        for line in iter(lambda: file.readline(MAX_LINE), b""):
            try:
                found = json.loads(line)
            except (ValueError, RecursionError):
                is_cut_short = has_results and not line.endswith(b"\n") and not file.read(1)
                if is_cut_short or not line.strip():  # A kill may leave half a line at the end.
                    continue
                return "foreign"
            if not (isinstance(found, dict) and found.keys() >= {"seed", "bot", "won"}):
                return "foreign"
            has_results = True
            if found.get("run") != self._description:
                is_own = False
        return "own" if is_own else "other"

    def add(self, seed: int, outcomes: Sequence[GameResult]) -> None:
        self._early[seed] = outcomes
        while self._next in self._early:
            self._write(self._next)
            self._next = next(self._seeds, None)

    def close(self) -> None:
        """A run that was stopped may have left gaps."""
        for seed in sorted(self._early):
            self._write(seed)
        with attempt("write", self._path):
            self._file.close()

    def _write(self, seed: int) -> None:
        with attempt("write", self._path):
            if self._has_old_lines:
                self._file.truncate(0)
                self._has_old_lines = False
            for name, outcome in zip(self._names, self._early.pop(seed), strict=True):
                line = {"seed": seed, "bot": name, "won": outcome.won, "guesses": outcome.guesses}
                line["cause"] = "forfeit" if outcome.fault else outcome.loss
                print(json.dumps(line | {"run": self._description}), file=self._file)
