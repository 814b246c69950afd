"""Keeps a second server out of a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from companion.storage.layout import LOCK_FILE


class FolderInUse(Exception):
    """Another cloudtable holds the data folder's lock."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a data folder's lock until the block ends or the process dies."""
    (path := folder / LOCK_FILE).touch(mode=0o600)
    with ExitStack() as stack:
        try:
            # Every release takes SQLite's lock, as this kind does. A FileLock's flock() would not see it.
            stack.enter_context(closing(ReadWriteLock(path, is_singleton=False))).acquire_write(timeout=1)
        except Timeout:
            raise FolderInUse from None
        except sqlite3.Error as error:
            raise OSError(f"{path.name}: {error}") from None
        yield
