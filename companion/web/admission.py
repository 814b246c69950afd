"""Who sent a request: the host, a game's table screen, or the device that holds a seat."""

from dataclasses import dataclass

from flask import request

from companion.games.message import Json
from companion.table import keys
from companion.table.journal import Listing
from companion.table.room import Room
from companion.table.rooms import Rooms
from companion.table.snapshot import Snapshot
from companion.web.errors import Refused


@dataclass(frozen=True)
class Sender:
    """A device's seat is looked up at each use, since it can change while a request is being read."""

    room: Room
    device: str | None  # None: the table screen

    def view(self, snapshot: Snapshot | None = None) -> Json:
        if (view := (snapshot or self.room.snapshot).view_for(self.device)) is None:
            raise Refused(401, "http.wrong-key")
        return view

    def check_is_screen(self) -> None:
        if self.device is not None:
            raise Refused(403, "http.host-only")

    def check_plays(self) -> None:
        if self.device is None and not self.room.snapshot.screen_seats:
            raise Refused(403, "http.not-a-seat")

    def check_speaks_for(self, seat: int, openly: bool = True) -> None:
        """`openly` is whether it needs no secret. Even a refusal could tell the table screen of one."""
        snapshot = self.room.snapshot
        if self.device is not None:
            if snapshot.seating.seat_of(self.device) != seat:
                raise Refused(403, "http.other-seat")
        elif seat not in snapshot.screen_seats and not snapshot.match.header.table_screen:
            raise Refused(403, "http.not-a-seat")
        elif not openly:
            raise Refused(403, "http.needs-shared-device")


def check_host(rooms: Rooms) -> None:
    if not rooms.is_host(_key()):
        raise Refused(401, "http.wrong-key")


def find_listing(rooms: Rooms, game: str) -> Listing:
    if (listing := rooms.listing(game)) is None:
        raise Refused(404, "http.no-game")
    return listing


def find_room(rooms: Rooms, game: str) -> Room:
    if (room := rooms.get(game)) is None:
        raise Refused(404, "http.no-game")
    return room


def admit(rooms: Rooms, game: str) -> Sender:
    key = _key()
    find_listing(rooms, game)
    if not rooms.may_admit(game, key):
        raise Refused(401, "http.wrong-key")
    room = find_room(rooms, game)
    if room.seat_of(key) is not None:
        return Sender(room, keys.digest(key))
    if not rooms.is_screen(game, key):
        raise Refused(401, "http.wrong-key")
    return Sender(room, None)


def _key() -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Refused(401, "http.no-key")
    return key.strip()
