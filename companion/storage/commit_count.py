"""Keeps a file beside the database that says how many of its commits were acknowledged.

SQLite takes a damaged log for one that ends there, so only something outside it can tell of the loss.
"""

import logging
import os
from pathlib import Path
from zlib import crc32

from companion import files
from companion.storage.layout import COUNT_SUFFIX

_DIGITS = 20
_sync = getattr(os, "fdatasync", os.fsync)  # only some systems can leave the file's times out of it

_log = logging.getLogger(__name__)


class CommitCount:
    """A CommitCount is written after each commit, so it may lag behind an intact database but never leads."""

    def __init__(self, database: Path) -> None:
        self.path = database.with_suffix(COUNT_SUFFIX)

    def read(self) -> int | None:
        """Returns the count, or None if the file is missing or damaged, which does the database no harm."""
        try:
            with self.path.open("rb") as file:
                line = file.read(len(_line(0)))
            count = int(line[:_DIGITS])
        except (FileNotFoundError, ValueError):
            return None
        return count if line == _line(count) else None

    def write(self, count: int) -> None:
        """Overwrites the count in place, which takes one sync. The commit stands even if this fails."""
        try:
            if not self.path.exists():
                with files.replacing(self.path, private=True) as new:
                    new.write(_line(count))
                return
            with self.path.open("r+b", buffering=0) as file:
                file.write(_line(count))
                _sync(file.fileno())
        except OSError as error:
            _log.warning("%s could not be written: %s", self.path, error.strerror)


def _line(count: int) -> bytes:
    digits = b"%0*d" % (_DIGITS, count)
    return b"%s %08x\n" % (digits, crc32(digits))
