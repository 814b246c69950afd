"""This module makes a page the host at a table with no screen, when someone holds the panel's button."""

import math
import time

from flask import Blueprint
from pydantic import StrictStr

from companion.games.base.message import Json
from companion.games.base.schema import Model, parse
from companion.hosting.rooms import Rooms
from companion.tracking.tracker import Tracker
from companion.web.errors import Refused
from companion.web.requests import body


class Ticket(Model):
    """A Ticket is what a page shows to collect the answer to its request."""

    ticket: StrictStr


def host_button_routes(rooms: Rooms, tracker: Tracker) -> Blueprint:
    routes, requests = (
        Blueprint("host_button", __name__, url_prefix="/host"),
        tracker.long_press.host_requests,
    )

    def contested() -> Refused:
        seconds = tracker.call(lambda: requests.seconds_until_free(time.monotonic()))
        return Refused(409, "host-button.contested", seconds=math.ceil(seconds))

    @routes.post("/ask")
    def ask() -> tuple[Json, int]:
        if tracker.status.devices.panel is None:
            raise Refused(409, "host-button.no-panel")
        if (ticket := tracker.call(lambda: requests.ask(time.monotonic()))) is None:
            raise contested()
        return {"ticket": ticket}, 201

    @routes.post("/answer")
    def answer() -> Json:
        ticket = parse(Ticket, body()).ticket
        match tracker.call(lambda: requests.outcome(ticket, time.monotonic())):
            case "waiting":
                return {"key": None}
            case "granted":
                return {"key": rooms.host_key}
            case "contested":
                raise contested()
            case "lapsed":
                raise Refused(409, "host-button.lapsed")

    return routes
