"""The arguments and options that several subcommands share, and their completion in a shell."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click

from sweeper.engine.cells.layout import GRADES
from sweeper.engine.levels import LEVELS
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.topology import GRIDS, SQUARE, Topology
from sweeper.text import MAX_NUMBER, InputError, quoted, whole_number

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

F = TypeVar("F", bound=Callable[..., Any])

_NEGATIVE = re.compile(r"-[0-9.]+(x-?[0-9]+)?")


class Command(click.Command):
    """``groups`` sorts the help's options under headings. Any that it leaves out come last."""

    def __init__(
        self, *arguments: Any, groups: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self._groups = {title: names.split() for title, names in (groups or {}).items()}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {
            param.opts[0]: row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx))
        }
        sections = {
            title: [rows.pop(name) for name in names] for title, names in self._groups.items()
        }
        sections["Other options" if sections else "Options"] = list(rows.values())
        for title, section in sections.items():
            with formatter.section(title):
                formatter.write_dl(section)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click takes ``-3`` for an option. A space before it lets it reach our own checks."""
        return super().parse_args(
            ctx, [f" {arg}" if _NEGATIVE.fullmatch(arg) else arg for arg in args]
        )


def number(low: int = 0, high: int = MAX_NUMBER) -> Callable[[str | int], int]:
    """An option's type."""
    return lambda text: whole_number(str(text).strip(), "it", low, high)


def positive(text: str) -> float:
    """An option's type."""
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise InputError(f"it must be a number above 0, not {quoted(text.strip())}.")


def choice(names: Sequence[str]) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def seed_option(text: str) -> Callable[[F], F]:
    return click.option("--seed", type=number(0, MAX_SEED), metavar="N", help=text)


def flag(*names: str, text: str) -> Callable[[F], F]:
    return click.option(*names, is_flag=True, help=text)


def grade_option(command: F) -> F:
    text = "A no-guess board that needs one number at a time, pairs, or deeper logic."
    return click.option("--grade", type=choice(GRADES), help=text)(command)


def grid_options(command: F) -> F:
    text = "Which cells are neighbours. [default: square]"
    command = flag("--wrap", text="Opposite edges meet.")(command)
    return click.option("--grid", type=choice(list(GRIDS)), help=text)(command)


def topology(grid: str | None, wrap: bool) -> Topology:
    """From those two options."""
    return Topology(grid or SQUARE.grid, wrap)


def mark_options(command: F) -> F:
    for name, what in ("--bomb", "a bomb"), ("--hidden", "a hidden cell"):
        text = f"What marks {what} in a file, if that is in doubt."
        command = click.option(name, type=_mark, metavar="CHAR", help=text)(command)
    return command


def _mark(text: str) -> str:
    """Without the space that is put before -1. A space may be a mark by itself."""
    return text.strip() or text


def _left_to_the_shell(kind: str, typed: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type=kind)]


def complete_files(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _left_to_the_shell("file", typed)


def complete_folders(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[CompletionItem]:
    return _left_to_the_shell("dir", typed)


def complete_levels(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    has_board = ctx.params.get(param.name or "")
    return [] if has_board else [name for name in LEVELS if name.startswith(typed.lower())]
