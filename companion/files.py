"""Reads files within a limit, and writes them so that a power cut leaves none half written."""

import errno
import filecmp
import itertools
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message, printable

MAX_FILE_BYTES = 4_000_000

WORDED_ERRORS = (
    *("EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "EFBIG", "EIO", "EMFILE", "ENOMEM"),
    *("ENOENT", "EEXIST", "EISDIR", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "EINVAL", "EPIPE"),
)
"""Each of these errors of the system has a text in every language."""


def reason(error: OSError) -> Message:
    """Returns why the system refused. Its own words would be English, and may hold a path."""
    name = errno.errorcode.get(error.errno or 0)
    if name in WORDED_ERRORS:
        return Message(f"reason.{name}")
    return Message("reason.numbered", number=error.errno) if error.errno else Message("reason.unknown")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Returns a file's contents, or raises BadInput if it cannot be read or is over the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput("input.unreadable", reason=reason(error)) from None
    if len(data) > limit:
        raise BadInput("input.too-large", limit=limit // 1000)
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Writes a file. Whatever was at `path` stays whole until the new file is."""
    with writing():
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(data)
        else:
            with replacing(path) as file:
                file.write(data)


@contextmanager
def writing() -> Iterator[None]:
    """Turns the system's refusal to write into bad input."""
    try:
        yield
    except OSError as error:
        raise BadInput("input.unwritable", reason=reason(error)) from None


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Opens a file that replaces `path` once it is all on disk, so a power cut leaves one of them whole."""
    target = Path(os.path.realpath(path))
    partial = partial_of(target)
    try:
        partial.unlink(missing_ok=True)
        mode = 0o600 if private else 0o666
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            _sync(file)
        partial.replace(target)
        sync_folder(target.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def partial_of(path: Path) -> Path:
    """Returns where `replacing` writes, and so what a kill may leave behind."""
    return path.parent / f".{path.name}.partial"


@contextmanager
def creating(path: Path) -> Iterator[BinaryIO]:
    """Opens a private file that has no name until it is whole, so a kill leaves no copy of a secret."""
    with ExitStack() as stack:
        try:
            nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
        except (AttributeError, OSError):  # only Linux has these, and not on FAT
            nameless = None
        if nameless is None:
            yield stack.enter_context(replacing(path, private=True))
            return
        yield (file := stack.enter_context(os.fdopen(nameless, "wb")))
        _sync(file)
        stack.callback(os.close, descriptors := os.open("/proc/self/fd", os.O_RDONLY))
        os.link(str(nameless), path, src_dir_fd=descriptors)
        sync_folder(path.parent)


@contextmanager
def keeping_earlier(path: Path, tell: Callable[[Path, Path], None]) -> Iterator[None]:
    """Keeps a copy of what a file held if the block changes it, and gives `tell` the file and the copy."""
    with in_file(path), writing():
        holds_data = path.is_file() and path.stat().st_size > 0
    if not holds_data:
        yield
        return
    with in_file(copy := next_copy_of(path)), writing(), path.open("rb") as old, replacing(copy) as new:
        shutil.copymode(path, new.name)
        shutil.copyfileobj(old, new)
    try:
        yield
    finally:
        if filecmp.cmp(path, copy, shallow=False):
            copy.unlink()
        else:
            tell(path, copy)


def next_copy_of(path: Path) -> Path:
    """Returns the first free name of `NAME.~1~`, `NAME.~2~` and so on, which `cp --backup` uses too."""
    copies = (path.with_name(f"{path.name}.~{number}~") for number in itertools.count(1))
    return next(it for it in copies if not os.path.lexists(it))


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Puts the names in a folder on disk, where the system allows that."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_folder(path: Path) -> None:
    with writing():
        path.mkdir(parents=True, exist_ok=True)


def give_to_owner(path: Path | int, owner: os.stat_result) -> None:
    """Keeps what root writes usable by the user whose it should be. Takes a path or a descriptor."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=isinstance(path, int))


def in_file(path: Path) -> AbstractContextManager[None]:
    """Names the file in any bad input met in the block."""
    return located(printable(str(path)))
