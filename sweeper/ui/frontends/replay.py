"""Printing a stored game back at its own pace, where there is no terminal to steer it from."""

from __future__ import annotations

import time

from sweeper.session.playback import Playback
from sweeper.ui.frontends.script import TextWriter
from sweeper.ui.output import Look


def print_back(playback: Playback, speed: float, look: Look) -> None:
    writer = TextWriter(playback.session, quiet=False, look=look, spoken=False)
    began = time.monotonic()
    for step in range(playback.steps + 1):
        while (wait := began + playback.time_of(step) / speed - time.monotonic()) > 0:
            time.sleep(min(wait, 60))
        writer.answer(playback.go_to(step))
