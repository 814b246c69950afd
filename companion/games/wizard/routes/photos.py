"""This module takes a photo of the board from any player, and plays what it shows."""

from flask import Blueprint

from companion.games.base.message import Json
from companion.games.wizard.following.open_turn import has_open_turn
from companion.hosting.room import Conflict, Room
from companion.hosting.rooms import Rooms
from companion.tracking.photos import PhotoReader
from companion.tracking.tracker import Tracker
from companion.web.admission import admit
from companion.web.photos import DecodeFrame, in_own_process
from companion.web.requests import raw_body


def photo_routes(rooms: Rooms, tracker: Tracker, photos: PhotoReader) -> Blueprint:
    routes = Blueprint("photos", __name__, url_prefix="/api/games/<game>")

    def check_followed(room: Room) -> None:
        tracker.call(lambda: None)  # a round brings the tracker up to date with the game
        if room is not rooms.sensed:
            raise Conflict("http.not-followed")
        if not has_open_turn(room.snapshot):
            raise Conflict("http.no-open-turn")
        if tracker.status.filming:
            raise Conflict("camera.filming")

    @routes.post("/photos")
    def photo(game: str) -> Json:
        sender = admit(rooms, game)
        check_followed(sender.room)
        picture = in_own_process(DecodeFrame(raw_body()))
        check_followed(sender.room)
        photos.read(picture, needs_board=True)
        return sender.view()

    return routes
