"""The SQLite database, and its migrations. A change is on disk before anyone is told of it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Each takes the schema from one version to the next. One that has been released never changes.
_MIGRATIONS = (
    # Order comes from `number` and `version` alone: a Pi's clock jumps.
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        code TEXT NOT NULL,
        header TEXT NOT NULL,
        deal_set INTEGER NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_code ON games (code);
    CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games (id),
        version INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (game, version)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE tags (uid BLOB PRIMARY KEY, card TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE ties (
        square TEXT PRIMARY KEY,
        socket_column INTEGER NOT NULL,
        socket_row INTEGER NOT NULL,
        UNIQUE (socket_column, socket_row)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        number INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        png BLOB NOT NULL
    );
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
)


class DatabaseError(Exception):
    """The database could not be read or written."""


class NewerDatabase(DatabaseError):
    pass


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        self._lock = threading.Lock()
        try:
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        except sqlite3.Error as error:
            raise DatabaseError(str(error)) from error
        try:
            self._prepare()
        except DatabaseError:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise DatabaseError(str(error)) from error

    def _prepare(self) -> None:
        with self.transaction() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise NewerDatabase
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")
