"""The bar under the board: counters while the game runs, and the result once it is over."""

from __future__ import annotations

from sweeper.session import messages
from sweeper.session.epilogue import Figures
from sweeper.session.session import Session
from sweeper.text import minutes, plural
from sweeper.ui.output import Look
from sweeper.ui.render.text import Line, packed, width

_BAR = 12
_HURRY = 30  # Seconds left at which the clock lights up.
_GAP = ("", " ")


def chip(look: Look, role: str, text: str) -> Line:
    """With no styles at all, brackets stand in for the chip's ground."""
    text = " ".join(text.split())
    return [(look.style(role), f" {text} " if look.palette else f"[{text}]")]


def counters(session: Session, look: Look, *, short: bool) -> list[Line]:
    """A chip for each thing that is counted in this game."""
    game, standing = session.game, session.game.standing
    flag, life = look.glyphs.faces.get("F", ""), look.glyphs.life
    bombs = f"{flag or 'bombs'}" if short else f"{flag} bombs left"
    chips = [("chip", f"{bombs} {game.board.bombs_left}")]
    if game.rules.lives > 1 or standing.lives > 1:
        chips.append(("chip", f"{life} {'' if short and life else 'lives'} {standing.lives}"))
    if game.time_left is None:
        chips.append(("chip", minutes(game.seconds)))
    else:
        role = "alert" if game.time_left <= _HURRY else "chip"
        chips.append((role, f"{minutes(game.time_left)}{'' if short else ' left'}"))
    extras = {
        "paused": session.paused,
        f"digs{'' if short else ' left'} {standing.digs_left}": standing.digs_left is not None,
        "immunity": standing.immunity,
        plural(standing.sweeps, "sweep"): standing.sweeps,
        "Y/N" if short else "offer: Y or N": standing.offer,
    }
    chips += [("alert", text) for text, shown in extras.items() if shown]
    return [chip(look, role, text) for role, text in chips]


def playing(session: Session, look: Look, columns: int) -> list[Line]:
    """The counters, and as much of the progress as fits beside them."""
    lines = packed(counters(session, look, short=False), columns, _GAP)
    if len(lines) > 1:
        return packed(counters(session, look, short=True), columns, _GAP)
    board = session.game.board
    safe_cells = max(board.opened + board.safe_left, 1)
    done, (full, empty) = _BAR * board.opened // safe_cells, look.glyphs.bar
    bar = [
        (look.style("progress"), f"  {full * done}"),
        (look.style("label"), empty * (_BAR - done)),
    ]
    share = (look.style("dim"), f" {100 * board.opened // safe_cells}%")
    for progress in [*bar, share, (share[0], " cleared")], [share]:
        if width(lines[0] + progress) <= columns:
            return [lines[0] + progress]
    return lines


def result(session: Session, figures: Figures, look: Look, columns: int) -> list[Line]:
    """A banner, the time and the speed. A win's other figures follow where there is room."""
    state = session.game.standing.state
    sign = {"won": look.glyphs.star, "lost": look.face("X")}.get(state, "")
    role = "chip" if state == "ended" else f"banner-{state}"
    items = [chip(look, role, f"{sign} {messages.ending(session.game)}")]
    if session.best:
        items.append(chip(look, "alert", "New best time!"))
    items += [chip(look, "chip", text) for text in (f"{figures.seconds:.1f} s", figures.speed)]
    lines = packed(items, columns, _GAP)
    for extra in (figures.size, figures.efficiency) if state == "won" else ():
        lines[-1:] = packed([lines[-1], [(look.style("dim"), f" {extra}")]], columns, _GAP)[:1]
    return lines


def tips(pairs: list[tuple[str, str]], look: Look, columns: int) -> list[Line]:
    """One line of keys or commands with their meanings: as many as fit, from the first."""
    items = (
        [(look.style("key"), key), (look.style("dim"), f" {does}".rstrip())] for key, does in pairs
    )
    return packed(items, columns, (look.style("dim"), f" {look.glyphs.dot} "))[:1]
