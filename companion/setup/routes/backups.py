"""These routes let the host back the table up and restore it while the server runs."""

from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, request

from companion.games.base.errors import BadInput
from companion.games.base.message import Json, Message
from companion.games.registry import GAMES
from companion.hosting import backup
from companion.hosting.disclosure import secret_games
from companion.hosting.room import Room
from companion.hosting.rooms import Rooms
from companion.setup.restoring import Restorer
from companion.storage.database import DamagedDatabase, DatabaseError
from companion.web.admission import check_host
from companion.web.downloads import download
from companion.web.errors import Refused
from companion.web.requests import MAX_BACKUP_BYTES, RESTORE_ROUTE
from companion.worker import run_once


class BackUp(NamedTuple):
    """This job writes a backup, for which it holds the whole journal in memory."""

    folder: Path
    out: Path

    def run(self) -> None:
        try:
            backup.back_up(self.folder, self.out, GAMES)
        except DamagedDatabase:
            raise BadInput("http.damaged") from None
        except DatabaseError as error:
            raise BadInput("input.unreadable", reason=error.reason) from None


def backup_routes(rooms: Rooms, restorer: Restorer) -> Blueprint:
    routes = Blueprint("backups", __name__)

    def write(out: Path) -> None:
        _refuse_if_secret(rooms)
        run_once(BackUp(rooms.folder, out))
        _refuse_if_secret(rooms)  # a game may have been dealt meanwhile

    @routes.get("/api/backup")
    def back_up() -> Response:
        check_host(rooms)
        return download("cloudtable-backup.zip", write)

    @routes.post(RESTORE_ROUTE)
    def restore() -> tuple[Json, int]:
        check_host(rooms)
        result = restorer.restore(request.stream)
        return {"games": result.games, "problems": [it.to_json() for it in result.problems]}, 202

    @routes.get(RESTORE_ROUTE)
    def restore_status() -> Json:
        check_host(rooms)
        return {"pending": restorer.committed.is_set(), "max_bytes": MAX_BACKUP_BYTES}

    return routes


def _refuse_if_secret(rooms: Rooms) -> None:
    if secret := secret_games(rooms):
        refusal = Refused(409, "backups.secret", games=tuple(map(_named, secret)))
        refusal.details["games"] = [{"id": room.id, "label": _named(room).to_json()} for room in secret]
        raise refusal


def _named(room: Room) -> Message:
    header = room.snapshot.match.header
    return Message("backups.game", title=Message(f"game.{header.game}"), code=room.code, names=header.players)
