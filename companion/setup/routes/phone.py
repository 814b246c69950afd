"""This module serves the phone camera: the host's invitations, and the phone's thumbnails and frames."""

import math
from collections.abc import Callable

from flask import Blueprint, request

from companion.games.base.message import Json
from companion.hosting.rooms import Rooms
from companion.setup.phone.receiver import Credentials, PhoneReceiver
from companion.tracking.camera_state import CameraState
from companion.tracking.tracker import Tracker
from companion.web.admission import bearer_key, check_host
from companion.web.host_link import qr_rows
from companion.web.pages import page
from companion.web.requests import FRAMES_ROUTE, raw_body
from companion.web.warning import warning_page

AIM_SECONDS = 0.7  # between looks at the phone's aim, since each costs about as much as a frame


def phone_routes(
    rooms: Rooms,
    tracker: Tracker,
    phone: PhoneReceiver,
    address: Callable[[], str],
    secure_address: Callable[[], str],
) -> Blueprint:
    """Makes the routes. `secure_address` readies HTTPS for a new phone, and returns its URL."""
    routes, aiming = Blueprint("phone", __name__), _Aiming(phone)
    routes.add_url_rule("/viewfinder", "viewfinder", lambda: page("viewfinder"))
    routes.add_url_rule("/viewfinder/start", "start", warning_page)

    @routes.post("/api/camera/invite")
    def invite() -> tuple[Json, int]:
        check_host(rooms)
        secure, key = secure_address(), phone.invite()
        # The key follows a #, so that a browser never sends it in the clear.
        start = f"{address()}/viewfinder/start#key={key}&port={secure.rpartition(':')[2]}"
        return {"url": f"{secure}/viewfinder#key={key}", "start": start, "qr": qr_rows(start)}, 201

    @routes.get("/api/camera/phone")
    def state() -> Json:
        check_host(rooms)
        status = tracker.status
        return {
            "phone": phone.state,
            "invited": phone.keys.has_invitations,
            "other_camera": tracker.devices.camera not in (None, phone.camera),
            "found": bool(status.filming and status.camera and status.camera.grid),
        }

    @routes.post("/api/camera/withdraw")
    def withdraw() -> Json:
        check_host(rooms)
        phone.withdraw()
        return state()

    @routes.post("/api/camera/thumbnails")
    def thumbnail() -> Json:
        instruction = phone.take_thumbnail(_sender(), raw_body())
        return {**instruction, "aim": aiming.news(), "in_game": bool(rooms.games_in_play(1))}

    @routes.post(FRAMES_ROUTE)
    def frame() -> Json:
        phone.take_frame(_sender(), request.args.get("number", 0, type=int), raw_body())
        return {}

    return routes


def _sender() -> Credentials:
    return Credentials(bearer_key(), request.headers.get("Camera-Device", ""))


class _Aiming:
    """An _Aiming looks at the phone's aim now and then, and again only once there is something new to see."""

    def __init__(self, phone: PhoneReceiver) -> None:
        self._phone, self._looked_at = phone, -math.inf
        self._aim: Json | None = None
        self._seen: CameraState | None = None

    def news(self) -> Json | None:
        """Returns the aim if it is time to say it again."""
        seen, now = self._phone.seen, self._phone.camera.clock()
        if seen is None or now - self._looked_at < AIM_SECONDS:
            return None
        from companion.setup.phone.aim import aim  # only now, since it loads OpenCV

        self._looked_at = now
        if not (self._seen and _look_alike(self._seen, seen)):
            self._aim, self._seen = aim(seen), seen
        return self._aim


def _look_alike(one: CameraState, other: CameraState) -> bool:
    same_picture = one.frame.picture is other.frame.picture
    return same_picture and one.grid is other.grid and one.still_since == other.still_since
