"""The routes under /api/games. docs/http.md describes them."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from flask import Blueprint, Response
from pydantic import ConfigDict, StrictInt, StrictStr

from companion.games.errors import BadInput
from companion.games.match import Vote
from companion.games.message import Json, quoted
from companion.games.rules import Action
from companion.games.schema import Model, parse
from companion.table import keys
from companion.table.room import Room
from companion.table.rooms import Rooms
from companion.table.watchers import Watcher
from companion.web.errors import Refused
from companion.web.requests import admit, body, check_host, find_room, idempotency_key

HEARTBEAT_SECONDS = 1.0
GAMES_LISTED = 20


class Knock(Model):
    model_config = ConfigDict(extra="ignore")

    code: StrictStr | None = None


class Sit(Model):
    code: StrictStr
    seat: StrictInt


def hosting_routes(rooms: Rooms) -> Blueprint:
    """Making, finding and joining games."""
    routes = Blueprint("hosting", __name__, url_prefix="/api")

    @routes.post("/games")
    def create() -> tuple[Json, int]:
        check_host(rooms)
        room = rooms.create(body())
        return {"id": room.id, "code": room.code}, 201

    @routes.get("/games")
    def newest() -> Json:
        check_host(rooms)
        return {
            "games": [
                {
                    "id": game,
                    "code": code,
                    "game": header["game"],
                    "names": header["players"],
                    "over": finished,
                }
                for game, code, header, _, finished in rooms.newest(GAMES_LISTED)
            ]
        }

    @routes.post("/join")
    def join() -> Json:
        if (room := rooms.with_code(_code())) is None:
            raise Refused(401, "http.wrong-code")
        return room.snapshot.seating()

    @routes.post("/games/<game>/seats")
    def sit(game: str) -> tuple[Json, int]:
        room = find_room(rooms, game)
        if keys.plain_code(_code()) != room.code:
            raise Refused(401, "http.wrong-code")
        asked = parse(Sit, body())
        if asked.seat not in range(seats := len(room.snapshot.token_digests)):
            raise BadInput("rules.no-seat", seat=quoted(asked.seat), last=seats - 1)
        return {"seat": asked.seat, "token": room.take_seat(asked.seat)}, 201

    @routes.post("/games/<game>/start")
    def start(game: str) -> Json:
        room, seat = admit(rooms, game)
        if seat is not None:
            raise Refused(403, "http.host-only")
        return room.start().view(None)

    return routes


def playing_routes(rooms: Rooms) -> Blueprint:
    """Watching a game, and acting in it."""
    routes = Blueprint("playing", __name__, url_prefix="/api/games/<game>")

    @routes.get("")
    def view(game: str) -> Json:
        room, seat = admit(rooms, game)
        return room.snapshot.view(seat)

    @routes.get("/events")
    def events(game: str) -> Response:
        room, seat = admit(rooms, game)
        watcher = room.watch(seat)
        response = Response(_stream(watcher), mimetype="text/event-stream")
        response.call_on_close(lambda: rooms.watchers.drop(watcher))
        return response

    @routes.post("/actions")
    def act(game: str) -> Json:
        room, seat = admit(rooms, game)
        return _submit(room, seat, room.snapshot.match.rules.read_action)

    @routes.post("/votes")
    def vote(game: str) -> Json:
        return _submit(*admit(rooms, game), lambda data: parse(Vote, data))

    @routes.post("/motions")
    def move(game: str) -> Json:
        room, seat = admit(rooms, game)
        return _submit(room, seat, room.snapshot.match.read_table_line)

    @routes.get("/record")
    def record(game: str) -> Response:
        room, _ = admit(rooms, game)
        lines = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in room.record())
        return Response(
            lines.encode(errors="backslashreplace"), content_type="application/x-ndjson; charset=utf-8"
        )

    return routes


def _code() -> str:
    return parse(Knock, body(if_empty={})).code or ""


def _submit(room: Room, seat: int | None, read: Callable[[Any], Action]) -> Json:
    if seat is None and not room.snapshot.match.header.table_screen:
        raise Refused(403, "http.not-a-seat")
    action = read(body())
    if seat not in (None, action.seat):
        raise Refused(403, "http.other-seat")
    return room.act(action, idempotency_key()).view(seat)


def _stream(watcher: Watcher) -> Iterator[str]:
    for view in watcher.views(patience=HEARTBEAT_SECONDS):
        # Only a write finds out that the peer has gone, so a quiet stream sends comments.
        yield ":\n\n" if view is None else f"data: {json.dumps(view, separators=(',', ':'))}\n\n"
