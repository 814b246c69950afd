"""The SQLite journal. A change is on disk before anyone is told of it."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from companion.games.message import Json

SCHEMA_VERSION = 1

# Order comes from `number` and `version` alone: a Pi's clock jumps.
_SCHEMA = f"""
BEGIN;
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
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class JournalError(Exception):
    """The database could not be read or written."""


class NewerJournal(JournalError):
    pass


class Listing(NamedTuple):
    id: str
    code: str
    header: Json
    deal_set: bool
    finished: bool = False


class Entry(NamedTuple):
    kind: Literal["seat", "start", "action", "notices"]
    body: Json


class Journal:
    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
        except sqlite3.Error as error:
            raise JournalError(str(error)) from error
        try:
            self._prepare()
        except JournalError:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add_game(self, game: Listing) -> None:
        with self._transaction() as db:
            row = (game.id, game.code, json.dumps(game.header), game.deal_set)
            db.execute("INSERT INTO games (id, code, header, deal_set) VALUES (?, ?, ?, ?)", row)

    def append(self, game: str, version: int, entry: Entry, finished: bool) -> None:
        with self._transaction() as db:
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?)", (game, version, entry.kind, json.dumps(entry.body))
            )
            if finished:
                db.execute("UPDATE games SET finished = 1 WHERE id = ?", (game,))

    def entries(self, game: str) -> list[Entry]:
        with self._transaction() as db:
            rows = db.execute("SELECT kind, body FROM entries WHERE game = ? ORDER BY version", (game,))
            return [Entry(kind, json.loads(body)) for kind, body in rows]

    def game(self, game: str) -> Listing | None:
        return next(iter(self._newest(1, "id = ?", game)), None)

    def game_with_code(self, code: str) -> Listing | None:
        return next(iter(self._newest(1, "code = ?", code)), None)

    def newest_with_sensors(self) -> Listing | None:
        return next(iter(self._newest(1, "json_extract(header, '$.sensors')")), None)

    def newest(self, count: int) -> list[Listing]:
        return self._newest(count, "1")

    def _newest(self, count: int, condition: str, *values: str) -> list[Listing]:
        columns = ", ".join(Listing._fields)
        query = f"SELECT {columns} FROM games WHERE {condition} ORDER BY number DESC LIMIT ?"
        with self._transaction() as db:
            return [
                Listing(game, code, json.loads(header), bool(deal_set), bool(finished))
                for game, code, header, deal_set, finished in db.execute(query, (*values, count))
            ]

    def _prepare(self) -> None:
        with self._transaction() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise NewerJournal
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            if version == 0:
                db.executescript(_SCHEMA)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise JournalError(str(error)) from error
