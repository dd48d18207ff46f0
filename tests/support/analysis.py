"""What ``analyse`` prints for a reading, in this process."""

import io
import json

from sweeper.session.analysis import analysed
from sweeper.text import InputError
from sweeper.themes import PLAIN
from sweeper.ui.report import report_lines
from sweeper.ui.terminal import Terminal


def report(found, *, as_json):
    reply = analysed(found, None)
    if reply.error:
        raise InputError(reply.error)
    pipe = Terminal(None, io.StringIO(), io.StringIO(), {})
    return [json.dumps(reply.facts())] if as_json else report_lines(reply, pipe, PLAIN)
