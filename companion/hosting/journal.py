"""This module stores each game's header, and everything that has happened in it."""

import json
import sqlite3
from contextlib import suppress
from typing import Literal, NamedTuple

from companion.games.base.message import Json
from companion.storage import checksums
from companion.storage.database import DamagedDatabase, Database

SeatingKind = Literal["seat", "lineup", "start", "move", "move-live", "move-answer", "moved", "rematch"]
# These names are stored, and so never change. "keeping" turns a seat's auto-pass on or off.
PlayKind = Literal[
    "action", "late-action", "notices", "revision", "last-call", "keeping", "abandon", "record-shown"
]


class Listing(NamedTuple):
    """A Listing is what is known of a hosted game without replaying it."""

    id: str
    code: str
    header: Json
    deal_set: bool
    finished: bool = False


class Entry(NamedTuple):
    """An Entry is one stored change to a hosted game. `Snapshot.after` says what each kind does."""

    kind: SeatingKind | PlayKind
    body: Json


class DamagedGame(DamagedDatabase):
    """DamagedGame says that what is stored of one game does not match its checksum."""


class Journal:
    """The Journal reads and writes games and their entries. A write is on disk when it returns."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_game(self, listing: Listing, started: bool) -> None:
        with self._database.transaction() as db, checksums.updating_game(db, listing.id):
            row = (listing.id, listing.code, json.dumps(listing.header), listing.deal_set, started)
            db.execute("INSERT INTO games (id, code, header, deal_set, started) VALUES (?, ?, ?, ?, ?)", row)

    def append(self, game_id: str, version: int, entry: Entry, started: bool, finished: bool) -> None:
        with self._database.transaction() as db, checksums.updating_game(db, game_id, version):
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?)",
                (game_id, version, entry.kind, json.dumps(entry.body)),
            )
            db.execute(
                "UPDATE games SET started = ?, finished = ? WHERE id = ?", (started, finished, game_id)
            )

    def mark_deal_set(self, game_id: str) -> None:
        with self._database.transaction() as db, checksums.updating_game(db, game_id):
            db.execute("UPDATE games SET deal_set = 1 WHERE id = ?", (game_id,))

    def entries(self, game_id: str) -> list[Entry]:
        with self._database.transaction() as db:
            if not checksums.is_intact_game(db, game_id):
                raise DamagedGame
            rows = db.execute("SELECT kind, body FROM entries WHERE game = ? ORDER BY version", (game_id,))
            return [Entry(kind, json.loads(body)) for kind, body in rows]

    def damaged(self) -> list[str]:
        """Checks every game without replaying any, and returns the ids of those that fail."""
        game_ids = self.newest()
        with self._database.transaction() as db:
            damaged = [game_id for game_id in game_ids if not checksums.is_intact_game(db, game_id)]
            if not damaged and _has_entries_without_a_game(db):
                raise DamagedDatabase("a game is missing")
            return damaged

    def inherited(self) -> list[str]:
        """Returns the games that began before there were checksums."""
        return self._ids("inherited")

    def in_play(self) -> list[str]:
        return self._ids("started AND NOT finished")

    def not_final(self) -> list[str]:
        """Returns the games that are not over, or that were neither abandoned by the host nor shown."""
        ends = "SELECT 1 FROM entries WHERE game = games.id AND kind IN ('abandon', 'record-shown')"
        return self._ids(f"NOT finished OR NOT EXISTS ({ends})")

    def id_for_code(self, code: str) -> str | None:
        return next(iter(self._ids("code = ?", code, count=1)), None)

    def is_free(self, code: str) -> bool:
        return not self._ids("code = ? AND NOT finished", code, count=1)

    def newest_with_sensors(self) -> str | None:
        wanted = "json_extract(iif(json_valid(header), header, '{}'), '$.sensors')"
        return next(iter(self._ids(wanted, count=1)), None)

    def settings_in_use(self, path: str) -> set[str | None]:
        """Returns the text at a JSON path in the header of each unfinished game, and of the sensors' last."""
        value = (
            "CAST(json_extract(iif(json_valid(header), header, '{}'), ?) AS BLOB)"  # damage need not be text
        )
        query, sensed = f"SELECT {value} FROM games WHERE NOT finished OR id = ?", self.newest_with_sensors()
        with self._database.transaction() as db:
            return {text and text.decode(errors="replace") for (text,) in db.execute(query, (path, sensed))}

    def newest(self) -> list[str]:
        return self._ids("1")

    def listing(self, game_id: str) -> Listing | None:
        """Returns a game as it was made. Its lobby may have changed its header since."""
        with self._database.transaction() as db:
            query = "SELECT code, header, deal_set, finished FROM games WHERE id = ?"
            for code, header, deal_set, finished in db.execute(query, (game_id,)):
                return Listing(game_id, code, json.loads(header), bool(deal_set), bool(finished))
        return None

    def as_arranged(self, game_id: str) -> Listing:
        """Returns a game with the names that its lobby left it."""
        listing = self.listing(game_id)
        assert listing, "a game is never removed"
        return listing._replace(header=self.last_lineup(game_id) or listing.header)

    def legible_names(self, game_id: str) -> tuple[str, ...]:
        """Returns the players of a game that may be damaged, if they can still be read."""
        with suppress(DamagedDatabase, LookupError, TypeError):
            return tuple(map(str, self.as_arranged(game_id).header["players"]))
        return ()

    def last_lineup(self, game_id: str) -> Json | None:
        query = "SELECT body FROM entries WHERE game = ? AND kind = 'lineup' ORDER BY version DESC LIMIT 1"
        with self._database.transaction() as db:
            return next((json.loads(body)["header"] for (body,) in db.execute(query, (game_id,))), None)

    def has_seated(self, game_id: str, device: str) -> bool:
        """Tells whether the device has ever held a seat in the game, or asked for one."""
        query = (
            "SELECT 1 FROM entries WHERE game = ? AND kind IN ('seat', 'lineup', 'move') AND instr(body, ?)"
        )
        with self._database.transaction() as db:
            return db.execute(query, (game_id, device)).fetchone() is not None

    def count_games(self) -> int:
        with self._database.transaction() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def _ids(self, condition: str, *values: str, count: int = -1) -> list[str]:
        """Returns the newest first."""
        query = f"SELECT id FROM games WHERE {condition} ORDER BY number DESC LIMIT ?"
        with self._database.transaction() as db:
            return [game_id for (game_id,) in db.execute(query, (*values, count))]


def _has_entries_without_a_game(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA foreign_key_check(entries)").fetchone() is not None
