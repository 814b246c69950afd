"""This module stores what the host has taught the table: tags, wiring, corners and pictures of cards."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from companion.storage import checksums
from companion.storage.database import Database

_SPELL = "spell:"  # begins what is stored for a spell's tag, and no face's name


class Taught(NamedTuple):
    """Taught is one picture that the camera took while it was being taught."""

    kind: Literal["face", "sheets", "square"]
    name: str  # a face's, a square's, or those of a stack of sheets joined by +
    png: bytes


class Corners(NamedTuple):
    """Corners say where the host has put the board in the camera's picture."""

    points: Sequence[Sequence[float]]  # clockwise from a1's, as shares of the picture's width and height
    bend: float


class Calibration:
    """A Calibration is all that the table was taught.

    Only the tracker's thread changes it. Its attributes are replaced whole, so any thread may read them.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        with database.transaction() as db:
            self._sort_tags(db)
            rows = _rows(db, "ties")
            self.ties: Mapping[str, tuple[int, int]] = {square: (column, row) for square, column, row in rows}
            self.taught = tuple(Taught(*row) for _number, *row in _rows(db, "pictures"))
            rows = _rows(db, "settings")
            self.settings: Mapping[str, Any] = {key: json.loads(value) for key, value in rows}

    @property
    def corners(self) -> Corners | None:
        stored = self.settings.get("corners")
        return Corners(**stored) if stored else None

    def taught_names(self, kind: str) -> set[str]:
        """Returns the names of the stored pictures of one kind."""
        return {it.name for it in self.taught if it.kind == kind}

    def change_tags(self, add: Mapping[bytes, str], drop: Collection[bytes] = ()) -> None:
        with self._changing("tags") as db:
            db.executemany("DELETE FROM tags WHERE uid = ?", [(uid,) for uid in drop])
            db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?)", add.items())
        with self._database.transaction() as db:
            self._sort_tags(db)

    def add_spell_tag(self, uid: bytes, spell: str) -> None:
        self.change_tags({uid: _SPELL + spell})

    def _sort_tags(self, db: sqlite3.Connection) -> None:
        stored: dict[bytes, str] = dict(_rows(db, "tags"))
        self.tags: Mapping[bytes, str] = {uid: it for uid, it in stored.items() if not it.startswith(_SPELL)}
        self.spell_tags: Mapping[bytes, str] = {
            uid: it.removeprefix(_SPELL) for uid, it in stored.items() if it.startswith(_SPELL)
        }

    def replace_ties(self, ties: Mapping[str, tuple[int, int]]) -> None:
        with self._changing("ties") as db:
            db.execute("DELETE FROM ties")
            db.executemany(
                "INSERT INTO ties VALUES (?, ?, ?)", [(at, *socket) for at, socket in ties.items()]
            )
        self.ties = dict(ties)

    def replace_pictures(self, taught: Sequence[Taught]) -> None:
        with self._changing("pictures") as db:
            db.execute("DELETE FROM pictures")
            db.executemany("INSERT INTO pictures (kind, name, png) VALUES (?, ?, ?)", taught)
        self.taught = tuple(taught)

    def set_corners(self, corners: Corners | None) -> None:
        self.keep_setting("corners", corners._asdict() if corners else None)

    def keep_setting(self, key: str, value: Any) -> None:
        """Stores a value that JSON can hold."""
        with self._changing("settings") as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))
        self.settings = {**self.settings, key: value}

    @contextmanager
    def _changing(self, table: str) -> Iterator[sqlite3.Connection]:
        """Opens a table for a change. A damaged one is emptied, or its new checksum would vouch for it."""
        with self._database.transaction() as db:
            if not checksums.is_intact_table(db, table):
                db.execute(f"DELETE FROM {table}")
            yield db
            checksums.update_table(db, table)


def _rows(db: sqlite3.Connection, table: str) -> list[Any]:
    """Returns a table's rows, or none if it is damaged, since any of them could be the wrong one."""
    if not checksums.is_intact_table(db, table):
        return []
    return db.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
