"""The journal: each game's header, and everything that has happened in it."""

import json
from typing import Literal, NamedTuple

from companion.games.message import Json
from companion.table.database import Database

SeatingKind = Literal["seat", "lineup", "start", "move", "move-answer", "moved", "rematch"]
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


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_game(self, game: Listing) -> None:
        with self._database.transaction() as db:
            row = (game.id, game.code, json.dumps(game.header), game.deal_set)
            db.execute("INSERT INTO games (id, code, header, deal_set) VALUES (?, ?, ?, ?)", row)

    def append(self, game: str, version: int, entry: Entry, finished: bool) -> None:
        with self._database.transaction() as db:
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?)", (game, version, entry.kind, json.dumps(entry.body))
            )
            db.execute("UPDATE games SET finished = ?1 WHERE id = ?2 AND finished != ?1", (finished, game))

    def entries(self, game: str) -> list[Entry]:
        with self._database.transaction() as db:
            rows = db.execute("SELECT kind, body FROM entries WHERE game = ? ORDER BY version", (game,))
            return [Entry(kind, json.loads(body)) for kind, body in rows]

    def game(self, game: str) -> Listing | None:
        return next(iter(self._newest(1, "id = ?", game)), None)

    def game_with_code(self, code: str) -> Listing | None:
        return next(iter(self._newest(1, "code = ?", code)), None)

    def newest_with_sensors(self) -> Listing | None:
        return next(iter(self._newest(1, "json_extract(header, '$.sensors')")), None)

    def newest(self, count: int, skip: int = 0) -> list[Listing]:
        """As they were made. A game's lobby may have changed its header since."""
        return self._newest(count, "1", skip=skip)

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

    def _newest(self, count: int, condition: str, *values: str, skip: int = 0) -> list[Listing]:
        columns = ", ".join(Listing._fields)
        query = f"SELECT {columns} FROM games WHERE {condition} ORDER BY number DESC LIMIT ? OFFSET ?"
        with self._database.transaction() as db:
            return [
                Listing(game, code, json.loads(header), bool(deal_set), bool(finished))
                for game, code, header, deal_set, finished in db.execute(query, (*values, count, skip))
            ]
