"""The host's page for the camera: what it sees, where the board is, and photos from a phone."""

import time
from typing import TYPE_CHECKING

from flask import Blueprint, Response

from companion.games.base.errors import BadInput
from companion.games.base.message import Json, Message
from companion.games.base.schema import parse
from companion.games.wizard.editions import EditionStore
from companion.games.wizard.rules.state import State
from companion.hosting.rooms import Rooms
from companion.sensing.rig import Rig
from companion.setup.doctor.camera import examine_camera
from companion.storage.calibration import Corners
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.photos import DecodeFrame, Outline, in_own_process
from companion.web.requests import body, raw_body
from companion.web.sensors import chosen_edition

if TYPE_CHECKING:
    from companion.sensing.camera.eye import Sight

GAMES_NAMED = 5


def camera_routes(rooms: Rooms, edition_store: EditionStore, rig: Rig) -> Blueprint:
    """OpenCV is loaded only where it is needed, so that a table with no camera does without."""
    routes = Blueprint("camera", __name__, url_prefix="/camera")
    routes.before_request(lambda: check_host(rooms))

    @routes.get("/state")
    def state() -> Json:
        _, choice = chosen_edition(edition_store, rig)
        eye, now, corners = rig.eye, time.monotonic(), rig.calibration.corners
        sight, refusal = eye.sight if eye else None, _refusal(rooms)
        seen = eye.glances() if eye else {}
        if sight and refusal:
            seen = {square: seen[square] for square in _public(sight, rig, rooms).reads if square in seen}
        return {
            **choice,
            "filming": bool(eye and eye.filming(now)),
            "in_game": refusal and refusal.message.to_json(),
            "part": examine_camera(eye, now).to_json() if eye else None,
            "frame": sight and sight.frame.taken_at,
            "found": bool(sight and sight.grid),
            "corners": corners and corners.points,
            "bend": corners.bend if corners else 0,
            "map": sight and list(sight.edition.map.rows),
            "seen": {square: glance.to_json() for square, glance in seen.items()},
        }

    @routes.post("/state")
    def set_corners() -> Json:
        if refusal := _refusal(rooms):  # corners could be made to frame a hand
            raise refusal
        rig.calibration.set_corners(_checked(parse(Outline, body())))
        if rig.eye:
            rig.eye.look_again()  # or the answer, and the pictures fetched after it, would show the old grid
        return state()

    @routes.post("/photo")
    def photo() -> Json:
        if rig.eye and rig.eye.filming(time.monotonic()):
            raise Refused(409, "camera.filming")
        picture = in_own_process(DecodeFrame(raw_body()))
        edition, _ = chosen_edition(edition_store, rig)
        eye = rig.open_eye()
        eye.show(eye.sight.edition if eye.sight else edition, picture, time.monotonic())
        return state()

    @routes.get("/<any(raw, board, taught):name>.jpg")
    def picture(name: str) -> Response:
        if not (jpeg := _picture(name, rig, rooms)):
            raise Refused(409, "camera.no-picture")
        return Response(jpeg, mimetype="image/jpeg")

    return routes


def _checked(outline: Outline) -> Corners | None:
    from vision.grid import BadCorners, Grid

    if outline.corners is None:
        return None
    try:
        Grid(1, 1, [(1000 * x, 1000 * y) for x, y in outline.corners])
    except BadCorners:
        raise BadInput("camera.bad-corners") from None
    return outline.dragged


def _refusal(rooms: Rooms) -> Refused | None:
    """Every game in play counts, since printed cards are secrets too."""
    games = tuple(
        Message("camera.game", code=game.code, names=tuple(game.header["players"]))
        for game in rooms.games_in_play(GAMES_NAMED)
    )
    return Refused(409, "camera.in-play", games=games) if games else None


def _public(sight: "Sight", rig: Rig, rooms: Rooms) -> "Sight":
    """Dragged corners may frame anything, so only the cards that the followed game has there are shown."""
    from companion.sensing.camera.photo import card_read

    if rig.calibration.corners is None:
        return sight
    game = rooms.sensed.snapshot.match.state if rooms.sensed else None
    laid = game.board.cards if isinstance(game, State) else {}
    reads = {
        square: read
        for square, read in sight.reads.items()
        if read.reading.face is None
        or (square in laid and (card := card_read(read.reading)) and card.face == laid[square].face)
    }
    return sight._replace(reads=reads)


def _picture(name: str, rig: Rig, rooms: Rooms) -> bytes | None:
    from companion.sensing.camera import pictures

    # The pictures are taken before the games are looked at, so none is from a game that starts meanwhile.
    sight, taught, refusal = rig.eye.sight if rig.eye else None, rig.calibration.taught, _refusal(rooms)
    if refusal and name != "board":  # a lesson is a picture of whatever was held over a square
        raise refusal
    if name == "taught":
        return pictures.taught(taught)
    if sight is None:
        return None
    if name == "raw":
        return pictures.raw(sight)
    return pictures.board(_public(sight, rig, rooms) if refusal else sight, settled_only=bool(refusal))
