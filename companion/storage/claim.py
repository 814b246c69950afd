"""Keeps a second server out of a data folder."""

import sqlite3
from pathlib import Path


class FolderInUse(Exception):
    pass


def claim(path: Path) -> sqlite3.Connection:
    """Holds `path` until the result is closed. SQLite's lock is portable, and dies with the process."""
    path.touch(mode=0o600)
    lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise FolderInUse from None
        raise OSError(f"{path.name}: {error}") from None
    return lock
