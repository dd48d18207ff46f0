"""Lines of text from a stream, as scripts and bots send them."""

import io

import pytest

from sweeper.text import InputError, stream_lines
from tests.support.command import run


class Bot(io.RawIOBase):
    """It has written once, and now waits for the answer."""

    def __init__(self, data):
        self.data = data

    def readable(self):
        return True

    def readinto(self, buffer):
        assert self.data, "The reader asked for more, and would have waited for ever."
        size = len(self.data)
        buffer[:size], self.data = self.data, b""
        return size


@pytest.mark.parametrize("line", ["", "H", "D 1 2"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_a_first_line_is_read_without_waiting_for_more(line, bom, encoding):
    stream = io.BufferedReader(Bot(f"{bom}{line}\n".encode(encoding)))
    assert next(stream_lines(stream)) == line


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("script", ["D 1 2\n", "\n# A comment\nD 1 2"])
def test_other_wide_encodings_are_refused_by_name(script, encoding):
    with pytest.raises(InputError, match="UTF-8, or in UTF-16 with a BOM"):
        list(stream_lines(io.BufferedReader(io.BytesIO(script.encode(encoding)))))


def test_such_a_script_ends_with_that_error():
    done = run("play", "easy", stdin="D 1 2\n".encode("utf-16-le"))
    assert (done.code, "line 1 has a zero byte" in done.err) == (2, True)
