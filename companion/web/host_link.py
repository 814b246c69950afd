"""This route gives the host the link that `serve` prints, so that a phone can scan it off a page."""

from collections.abc import Callable

import segno
from flask import Blueprint

from companion.games.base.message import Json
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host


def host_link_routes(rooms: Rooms, address: Callable[[], str]) -> Blueprint:
    routes = Blueprint("host-link", __name__)

    @routes.get("/api/host-link")
    def host_link() -> Json:
        check_host(rooms)
        link = f"{address()}/#key={rooms.host_key}"
        return {"url": link, "qr": qr_rows(link)}

    return routes


def qr_rows(text: str) -> list[str]:
    """Returns a QR code as rows of 0 and 1, for a page to draw."""
    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix]
