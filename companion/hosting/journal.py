"""The journal: each game's header, and everything that has happened in it."""

import json
import sqlite3
from contextlib import suppress
from typing import Literal, NamedTuple

from companion.games.base.message import Json
from companion.storage import checksums
from companion.storage.database import DamagedDatabase, Database

SeatingKind = Literal["seat", "lineup", "start", "move", "move-live", "move-answer", "moved", "rematch"]
PlayKind = Literal["action", "notices", "revision", "last-call", "keeping", "abandon", "record-shown"]


class Listing(NamedTuple):
    id: str
    code: str
    header: Json
    deal_set: bool
    finished: bool = False


class Entry(NamedTuple):
    kind: SeatingKind | PlayKind
    body: Json


class DamagedGame(DamagedDatabase):
    """What is stored of one game does not match its checksum."""


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_game(self, game: Listing, started: bool) -> None:
        with self._database.transaction() as db, checksums.updating_game(db, game.id):
            row = (game.id, game.code, json.dumps(game.header), game.deal_set, started)
            db.execute("INSERT INTO games (id, code, header, deal_set, started) VALUES (?, ?, ?, ?, ?)", row)

    def append(self, game: str, version: int, entry: Entry, started: bool, finished: bool) -> None:
        with self._database.transaction() as db, checksums.updating_game(db, game, version):
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?)", (game, version, entry.kind, json.dumps(entry.body))
            )
            db.execute("UPDATE games SET started = ?, finished = ? WHERE id = ?", (started, finished, game))

    def entries(self, game: str) -> list[Entry]:
        with self._database.transaction() as db:
            if not checksums.is_intact_game(db, game):
                raise DamagedGame
            rows = db.execute("SELECT kind, body FROM entries WHERE game = ? ORDER BY version", (game,))
            return [Entry(kind, json.loads(body)) for kind, body in rows]

    def damaged(self) -> list[str]:
        """Checks every game without replaying any, and returns the ids of those that fail."""
        games = self.newest()
        with self._database.transaction() as db:
            damaged = [game for game in games if not checksums.is_intact_game(db, game)]
            if not damaged and _has_entries_without_a_game(db):
                raise DamagedDatabase("a game is missing")
            return damaged

    def inherited(self) -> list[str]:
        """Returns the games that began before there were checksums."""
        return self._ids("inherited")

    def in_play(self) -> list[str]:
        return self._ids("started AND NOT finished")

    def id_for_code(self, code: str) -> str | None:
        return next(iter(self._ids("code = ?", code, count=1)), None)

    def is_free(self, code: str) -> bool:
        return not self._ids("code = ? AND NOT finished", code, count=1)

    def newest_with_sensors(self) -> str | None:
        wanted = "json_extract(iif(json_valid(header), header, '{}'), '$.sensors')"
        return next(iter(self._ids(wanted, count=1)), None)

    def newest(self) -> list[str]:
        return self._ids("1")

    def game(self, game: str) -> Listing | None:
        """Returns a game as it was made. Its lobby may have changed its header since."""
        with self._database.transaction() as db:
            query = "SELECT code, header, deal_set, finished FROM games WHERE id = ?"
            for code, header, deal_set, finished in db.execute(query, (game,)):
                return Listing(game, code, json.loads(header), bool(deal_set), bool(finished))
        return None

    def as_arranged(self, game: str) -> Listing:
        """Returns a game with the names that its lobby left it."""
        listing = self.game(game)
        assert listing, "a game is never removed"
        return listing._replace(header=self.last_lineup(game) or listing.header)

    def legible_names(self, game: str) -> tuple[str, ...]:
        """Returns the players of a game that may be damaged, if they can still be read."""
        with suppress(DamagedDatabase, LookupError, TypeError):
            return tuple(map(str, self.as_arranged(game).header["players"]))
        return ()

    def last_lineup(self, game: str) -> Json | None:
        query = "SELECT body FROM entries WHERE game = ? AND kind = 'lineup' ORDER BY version DESC LIMIT 1"
        with self._database.transaction() as db:
            return next((json.loads(body)["header"] for (body,) in db.execute(query, (game,))), None)

    def has_seated(self, game: str, device: str) -> bool:
        """Tells whether the device has ever held a seat in the game, or asked for one."""
        query = (
            "SELECT 1 FROM entries WHERE game = ? AND kind IN ('seat', 'lineup', 'move') AND instr(body, ?)"
        )
        with self._database.transaction() as db:
            return db.execute(query, (game, device)).fetchone() is not None

    def count_games(self) -> int:
        with self._database.transaction() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def _ids(self, condition: str, *values: str, count: int = -1) -> list[str]:
        """Returns the newest first."""
        query = f"SELECT id FROM games WHERE {condition} ORDER BY number DESC LIMIT ?"
        with self._database.transaction() as db:
            return [game for (game,) in db.execute(query, (*values, count))]


def _has_entries_without_a_game(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA foreign_key_check(entries)").fetchone() is not None
