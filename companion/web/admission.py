"""This module finds who sent a request: the host, a game's table screen, or a seat's device."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import request

from companion.games.base.message import Json
from companion.hosting import keys
from companion.hosting.journal import Entry, Listing
from companion.hosting.room import Room
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot
from companion.web.errors import Refused

MAX_ALSO_HELD = 64


@dataclass(frozen=True)
class Sender:
    """A Sender is someone admitted to a game. Its seat is looked up at each use, since it can change."""

    room: Room
    device: str | None  # None: the table screen

    @property
    def seat(self) -> int | None:
        return self.room.snapshot.seating.seat_of(self.device) if self.device else None

    def view(self) -> Json:
        if (view := self.room.snapshot.view_for(self.device)) is None:
            raise Refused(401, "http.wrong-key")
        return view

    def change(self, work: Callable[[Snapshot], object]) -> Json:
        """Runs `work`, with its checks and its write, as one step in which the sender keeps its seat.

        Returns the view after it, which is the public one if the sender has just given its seat away.
        """
        seen = request.headers.get("Seen-Version", 0, type=int)
        with self.room.locked() as snapshot:
            if self.device and self.seat is None:
                raise Refused(401, "http.wrong-key")
            if seen > snapshot.version:  # the page still shows the game as it was before a restore
                raise Refused(409, "http.view-outdated")
            work(snapshot)
            snapshot, seat = self.room.snapshot, self.seat
        return snapshot.view(seat)

    def decide(self, entry: Callable[[Snapshot], Entry | None]) -> Json:
        """Commits the entry, if any, that is made of the game as it is. Returns the view after it."""
        return self.change(lambda _: self.room.change(entry))

    def check_is_screen(self) -> None:
        if self.device is not None:
            raise Refused(403, "http.host-only")

    def check_plays(self) -> None:
        if self.device is None and not self.room.snapshot.screen_seats:
            raise Refused(403, "http.not-a-seat")

    def check_speaks_for(self, seat: int, openly: bool = True) -> None:
        """Refuses a sender who may not act for the seat.

        `openly` says that the action needs no secret. Even a refusal could show the table screen one.
        """
        snapshot = self.room.snapshot
        if self.device is not None:
            if self.seat != seat:
                raise Refused(403, "http.other-seat")
        elif seat not in snapshot.screen_seats and not snapshot.match.header.table_screen:
            raise Refused(403, "http.not-a-seat")
        elif not openly:
            raise Refused(403, "http.needs-shared-device")

    def check_answers_move_for(self, seat: int) -> None:
        """Lets the table screen answer for a device that is away, but not for the seat that would move."""
        move = self.room.snapshot.seating.move
        if self.device is not None:
            self.check_speaks_for(seat)
        elif seat in self.room.live_seats():
            raise Refused(403, "http.device-is-live")
        elif move and move.seat == seat:
            raise Refused(403, "http.not-for-the-moving-seat")


def check_host(rooms: Rooms) -> None:
    if not rooms.is_host(bearer_key()):
        raise Refused(401, "http.wrong-key")


def find_listing(rooms: Rooms, game_id: str) -> Listing:
    if (listing := rooms.listing(game_id)) is None:
        raise Refused(404, "http.no-game")
    return listing


def find_room(rooms: Rooms, game_id: str) -> Room:
    if (room := rooms.get(game_id)) is None:
        raise Refused(404, "http.no-game")
    return room


def admit(rooms: Rooms, game_id: str) -> Sender:
    """Returns the request's sender, or refuses a key that does not open this game."""
    key = bearer_key()
    find_listing(rooms, game_id)
    if not rooms.may_admit(game_id, key):
        raise Refused(401, "http.wrong-key")
    room = find_room(rooms, game_id)
    if room.seat_of(key) is not None:
        return Sender(room, keys.digest(key))
    if not rooms.is_screen(game_id, key):
        raise Refused(401, "http.wrong-key")
    return Sender(room, None)


def also_held() -> list[str]:
    """Returns the devices whose tokens a shared device sends beside its key."""
    return [keys.digest(token) for token in request.headers.get("Also-Holds", "").split()[:MAX_ALSO_HELD]]


def bearer_key() -> str:
    """Returns the key or token that the request carries, or refuses a request with none."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Refused(401, "http.no-key")
    return key.strip()
