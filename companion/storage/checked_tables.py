"""This module reads and changes the calibration's tables, and keeps their checksums."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.storage import checksums
from companion.storage.database import Database


class CheckedTables:
    """CheckedTables takes a damaged table for an empty one, since any of its rows could be the wrong one."""

    def __init__(self, database: Database) -> None:
        self.lock = threading.RLock()
        """This is held for a change that takes several steps."""
        self._database = database
        with database.transaction() as db:
            self._damaged = set(checksums.damaged_tables(db))

    def select(self, columns: str, table: str, box: str | None = None, order: str = "1") -> list[Any]:
        """Returns the rows of a table, or those of one box in it."""
        if table in self._damaged:
            return []
        condition, values = checksums.rows_of(box)
        with self._database.transaction() as db:
            query = f"SELECT {columns} FROM {table} WHERE {condition} ORDER BY {order}"
            return db.execute(query, values).fetchall()

    @contextmanager
    def changing(self, table: str, box: str | None = None) -> Iterator[sqlite3.Connection]:
        """Opens a table, or one box's rows in it, for a change. A damaged table starts afresh."""
        with self.lock:
            with self._database.transaction() as db:
                if table in self._damaged:
                    db.execute(f"DELETE FROM {table}")
                    checksums.update_table(db, table)
                with checksums.updating_table(db, table, box):
                    yield db
            self._damaged.discard(table)
