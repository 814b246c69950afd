"""Writes what a command makes, without losing a file that was there."""

import os
from contextlib import AbstractContextManager, nullcontext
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


def keeping_earlier(path: Path | None) -> AbstractContextManager[None]:
    """Keeps what a file held if the block changes it, and says where."""
    return files.keeping_earlier(path, tell_of_earlier) if path else nullcontext()


def tell_of_earlier(path: Path, copy: Path) -> None:
    click.echo(say("output.earlier-kept", path=printable(str(path)), copy=printable(str(copy))), err=True)
