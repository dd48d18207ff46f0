"""Printing one reply, for a subcommand that reads no lines."""

from __future__ import annotations

import math

from sweeper.session.looking import row_in_words
from sweeper.session.reply import Reply
from sweeper.themes import PLAIN, Look
from sweeper.ui.render.plain import draw_plain
from sweeper.ui.render.screen_reader import odds_in_words
from sweeper.ui.render.text import WIDTH, printed
from sweeper.ui.render.tiles import BoardPainter
from sweeper.ui.render.viewport import Viewport
from sweeper.ui.render.words import lay_out
from sweeper.ui.terminal import Terminal


def spoken_report(reply: Reply) -> list[str]:
    """For a screen reader: the board's rows and any odds in words, and then all that is said."""
    lines = []
    if picture := reply.picture:
        lines = [row_in_words(picture, row) for row in range(picture.grid.height)]
        lines += odds_in_words(picture, picture.odds) if picture.odds else []
    return lines + [part.text for part in reply.parts if part.text]


def report_lines(reply: Reply, terminal: Terminal, look: Look) -> list[str]:
    """The picture is in tiles on a terminal that is wide enough, and otherwise plain."""
    columns = terminal.size().columns - 1 if terminal.can_draw else WIDTH - 1
    words = printed(lay_out(reply.parts, "", look, min(columns, WIDTH - 1)))
    if not (picture := reply.picture):
        return words
    viewport = Viewport.whole(picture.grid, columns).outlined(columns, math.inf)
    if not terminal.can_draw or viewport.width > columns:
        return [*draw_plain(picture, PLAIN if terminal.can_draw else look), *words]
    painter = BoardPainter(look)
    legend = painter.legend(picture, viewport, columns)
    return printed(painter.draw(picture, viewport) + legend) + words
