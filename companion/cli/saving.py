"""Writes what a command makes, without losing a file that was there."""

import filecmp
import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion import files
from companion.games.base.errors import BadInput
from companion.games.base.message import printable
from companion.text import say


def write_output(path: Path, data: bytes) -> None:
    """Writes a file that the user has named."""
    with keeping_earlier(path), files.in_file(path):
        files.write_bytes(path, data)


def add_to_folder(path: Path, data: bytes) -> None:
    """Writes a file that the command has named, and refuses to replace one with other contents."""
    with files.in_file(path):
        if not os.path.lexists(path):
            files.write_bytes(path, data)
        elif not path.is_file() or path.stat().st_size != len(data) or files.read_bytes(path) != data:
            raise BadInput("output.differs")


@contextmanager
def keeping_earlier(path: Path | None) -> Iterator[None]:
    """Keeps what a file held as `NAME.~1~` if the block changes it, as `cp --backup` would do."""
    if not (path and _holds_data(path)):
        yield
        return
    copies = (path.with_name(f"{path.name}.~{number}~") for number in itertools.count(1))
    copy = next(it for it in copies if not os.path.lexists(it))
    with files.in_file(copy), files.writing(), path.open("rb") as old, files.replacing(copy) as new:
        shutil.copymode(path, new.name)
        shutil.copyfileobj(old, new)
    try:
        yield
    finally:
        if filecmp.cmp(path, copy, shallow=False):
            copy.unlink()
        else:
            said = say("output.earlier-kept", path=printable(str(path)), copy=printable(str(copy)))
            click.echo(said, err=True)


def _holds_data(path: Path) -> bool:
    with files.in_file(path), files.writing():
        return path.is_file() and path.stat().st_size > 0
