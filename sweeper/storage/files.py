"""Reading and writing the files that users name."""

from __future__ import annotations

import os
import select
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO, Literal

from sweeper.engine.play.history import Stack
from sweeper.formats.kinds import save
from sweeper.storage.home import is_part_of_history
from sweeper.storage.spool import Spool
from sweeper.text import MAX_FILE, InputError, ManyLinesError, decode_lines, quoted

_WAIT_FOR_WRITER = 1.0  # Seconds. One that was started with us may not have opened its end yet.
_LIMIT = f"{MAX_FILE // 1024**2} MB"


#: What a file holds, to a command that would write there: an earlier form of just what it writes;
#: something else that it may replace if the user agrees; or something that it never replaces.
Holding = Literal["own", "other", "foreign"]


class NeedsConsentError(InputError):
    """A file would be replaced, and the user has not agreed to that."""


def named(path: str) -> str:
    return quoted(path, 300)


@contextmanager
def attempt(doing: str, path: str) -> Iterator[None]:
    """Turn any failure into a refusal that names the file and the cause."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) and error.strerror else error
        kind = type(error) if isinstance(error, ManyLinesError | NeedsConsentError) else InputError
        raise kind(f"Cannot {doing} {named(path)}. {cause}") from None


def check_not_history(path: str) -> None:
    """Even to open and close one of its files would drop the locks that this process holds."""
    if is_part_of_history(path):
        raise InputError("It is part of sweeper's own history, and is left alone.")


def check_may_write(
    path: str, holding: Callable[[BinaryIO], Holding], *, agreed: bool, to_agree: str = ""
) -> None:
    """The one rule on replacing a file. Every command that writes one asks this first.

    ``holding`` tells what the file that is there holds. ``to_agree`` says how the user can agree.
    """
    check_not_history(path)
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    with open(path, "rb") as file:
        found = holding(file)
    if found == "foreign":
        raise InputError(
            "It holds another kind of thing, so it is left alone. Choose another name."
        )
    if found == "other" and not agreed:
        raise NeedsConsentError(f"What it holds would be lost. {to_agree}".strip())


def open_to_read(path: str) -> BinaryIO:
    """As ``open`` does, but that would wait for good on a named pipe that has no writer."""
    check_not_history(path)
    if os.path.isdir(path):  # Windows would say that permission is denied.
        raise InputError("It is a directory.")
    if sys.platform == "win32" or not stat.S_ISFIFO(os.stat(path).st_mode):
        return open(path, "rb")
    pipe = open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb")  # noqa: SIM115
    with ExitStack() as unless_returned:
        unless_returned.enter_context(pipe)
        select.select([pipe], [], [], _WAIT_FOR_WRITER)
        os.set_blocking(pipe.fileno(), True)
        if not pipe.peek(1):  # With a writer, this waits for it.
            raise InputError("It is a pipe, and nothing writes to it.")
        unless_returned.pop_all()
    return pipe


def read_limited(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise InputError(f"It is larger than the limit of {_LIMIT}.")
    return data


def write_whole(path: str, data: bytes, *, sync: bool = True, mode: int = 0o666) -> None:
    """Write beside the file and then take its place, so that it is never half written.

    With ``sync``, that holds after a power cut too. A new file has ``mode``, less the umask.
    """
    target = os.path.realpath(path)
    if not os.path.basename(path) or (os.path.exists(target) and not os.path.isfile(target)):
        raise InputError("It is not an ordinary file.")
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise InputError("It is read-only.")
    folder = tempfile.mkdtemp(prefix=".sweeper-", dir=os.path.dirname(target))
    try:
        draft = os.path.join(folder, "draft")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if sync:
        _sync_folder(os.path.dirname(target))


def _sync_folder(folder: str) -> None:
    """Have the names in it outlive a power cut. Windows neither needs nor allows that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def load_game(
    path: str, stack: Callable[[], Stack[Any]] = Spool
) -> tuple[save.Saved, Sequence[str]]:
    """A save, or another program's replay; and any notes on how it was read."""
    with attempt("load", path), open_to_read(path) as file:
        data = read_limited(file)
        if not save.is_save(lines := decode_lines(data)):
            from sweeper.formats.kinds import replays

            if (found := replays.read(data)) and found.history:
                return save.Saved(found.history, save.fingerprint(found.history)), found.notes
            raise InputError(
                f"It is not a sweeper save, which begins with '{save.MAGIC}', nor a replay."
            )
        return save.read(lines, stack), ()


def lines_of_save(file: BinaryIO) -> list[str] | None:
    """None if the file is not a save."""
    head = file.read(1024)
    return decode_lines(head + file.read(MAX_FILE)) if save.is_save(decode_lines(head)) else None


def save_game(path: str, saved: save.Saved, *, agreed: bool = True) -> None:
    """``agreed`` says that it may replace a save that this game does not go on from."""

    def holding(file: BinaryIO) -> Holding:
        lines = lines_of_save(file)
        if lines is None:
            return "foreign"
        return "own" if save.goes_on_from(saved, lines) else "other"

    with attempt("save to", path):
        check_may_write(path, holding, agreed=agreed)
        data = bytearray()
        for line in save.write(saved):
            data += f"{line}\n".encode()
            if len(data) > MAX_FILE:
                raise InputError(f"The game is too long: a file over {_LIMIT} could not be loaded.")
        write_whole(path, bytes(data))


def export(path: str, data: bytes, *, agreed: bool, to_agree: str) -> None:
    """An export may be of any kind, so it takes the user's word for any file."""
    with attempt("write", path):
        check_may_write(path, lambda file: "other", agreed=agreed, to_agree=to_agree)
        write_whole(path, data)
