"""The Flask application."""

import mimetypes
from collections.abc import Callable

from flask import Blueprint, Flask, Response

from companion.games.wizard.editions import EditionStore
from companion.games.wizard.routes.desk import desk_routes
from companion.games.wizard.routes.editions import edition_routes
from companion.games.wizard.routes.presses import press_routes
from companion.hosting.rooms import Rooms
from companion.sensing.loop import SensingLoop
from companion.web import compression, errors
from companion.web.camera import camera_routes
from companion.web.games import hosting_routes, playing_routes
from companion.web.host_button import host_button_routes
from companion.web.pages import game_file_routes, page_routes
from companion.web.requests import refuse_if_too_large
from companion.web.seats import joining_routes, seating_routes
from companion.web.sensors import sensor_routes

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    rooms: Rooms,
    edition_store: EditionStore,
    sensors: SensingLoop,
    address: Callable[[], str],
    demo: Blueprint | None = None,
) -> Flask:
    """`address` gives the URL at which phones reach the server."""
    # The Windows registry can say otherwise, and modules then fail.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    errors.install(app)
    app.before_request(refuse_if_too_large)
    compression.install(app)
    for routes in (
        hosting_routes(rooms),
        joining_routes(rooms),
        seating_routes(rooms),
        playing_routes(rooms),
        press_routes(rooms, sensors),
        edition_routes(rooms, edition_store),
        sensor_routes(rooms, edition_store, sensors),
        camera_routes(rooms, edition_store, sensors.rig),
        desk_routes(rooms, edition_store, sensors.rig),
        page_routes(rooms.games, address, sensors.rig, demo=bool(demo)),
        game_file_routes(rooms.games),
        host_button_routes(rooms, sensors),
        *([demo] if demo else []),
    ):
        app.register_blueprint(routes)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app
