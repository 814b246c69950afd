"""The host's page for the camera: what it sees, where the board is, and photos from a phone."""

import time

from flask import Blueprint, Response

from companion.editions import Shelf
from companion.games.errors import BadInput
from companion.games.message import Json
from companion.games.schema import parse
from companion.sensing.doctor.camera import examine_camera
from companion.sensing.rig import Rig
from companion.table.equipment import Corners
from companion.table.rooms import Rooms
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.photos import DecodeFrame, Outline, in_own_process
from companion.web.requests import body, raw_body
from companion.web.sensors import chosen_edition


def camera_routes(rooms: Rooms, shelf: Shelf, rig: Rig) -> Blueprint:
    """OpenCV is loaded only where it is needed, so that a table with no camera does without."""
    routes = Blueprint("camera", __name__, url_prefix="/camera")
    routes.before_request(lambda: check_host(rooms))

    @routes.get("/state")
    def state() -> Json:
        _, choice = chosen_edition(shelf, rig)
        eye, now, corners = rig.eye, time.monotonic(), rig.equipment.corners
        sight = eye.sight if eye else None
        return {
            **choice,
            "filming": bool(eye and eye.filming(now)),
            "in_game": rooms.in_play,
            "part": examine_camera(eye, now).to_json() if eye else None,
            "frame": sight and sight.frame.taken_at,
            "found": bool(sight and sight.grid),
            "corners": corners and corners.points,
            "bend": corners.bend if corners else 0,
            "map": sight and list(sight.edition.map.rows),
            "seen": {square: glance.to_json() for square, glance in eye.glances().items()} if eye else {},
        }

    @routes.post("/state")
    def set_corners() -> Json:
        rig.equipment.set_corners(_checked(parse(Outline, body())))
        if rig.eye:
            rig.eye.look_again()  # or the answer, and the pictures fetched after it, would show the old grid
        return state()

    @routes.post("/photo")
    def photo() -> Json:
        if rig.eye and rig.eye.filming(time.monotonic()):
            raise Refused(409, "camera.filming")
        picture = in_own_process(DecodeFrame(raw_body()))
        edition, _ = chosen_edition(shelf, rig)
        eye = rig.open_eye()
        eye.show(eye.sight.edition if eye.sight else edition, picture, time.monotonic())
        return state()

    @routes.get("/<any(raw, board, taught):name>.jpg")
    def picture(name: str) -> Response:
        if not (jpeg := _picture(name, rig, rooms.in_play)):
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


def _picture(name: str, rig: Rig, in_play: bool) -> bytes | None:
    from companion.sensing.camera import pictures

    if name == "taught":
        return pictures.taught(rig.equipment.taught)
    if name == "raw" and in_play:
        raise Refused(409, "camera.secret")
    if (sight := rig.eye.sight if rig.eye else None) is None:
        return None
    return pictures.raw(sight) if name == "raw" else pictures.board(sight, settled_only=in_play)
