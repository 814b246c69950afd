"""Becoming the host at a table with no screen: a page asks, and someone holds the panel's button."""

import math
import time

from flask import Blueprint
from pydantic import StrictStr

from companion.games.base.message import Json
from companion.games.base.schema import Model, parse
from companion.hosting.rooms import Rooms
from companion.sensing.loop import SensingLoop
from companion.web.errors import Refused
from companion.web.requests import body


class Collect(Model):
    ticket: StrictStr


def host_button_routes(rooms: Rooms, sensors: SensingLoop) -> Blueprint:
    routes, asks = Blueprint("host_button", __name__, url_prefix="/host"), sensors.holds.asks

    def contested() -> Refused:
        return Refused(409, "host-button.contested", seconds=math.ceil(asks.wait(time.monotonic())))

    @routes.post("/ask")
    def ask() -> tuple[Json, int]:
        if sensors.rig.panel is None:
            raise Refused(409, "host-button.no-panel")
        if (ticket := asks.ask(time.monotonic())) is None:
            raise contested()
        return {"ticket": ticket}, 201

    @routes.post("/answer")
    def answer() -> Json:
        match asks.outcome(parse(Collect, body()).ticket, time.monotonic()):
            case "waiting":
                return {"key": None}
            case "granted":
                return {"key": rooms.host_key}
            case "contested":
                raise contested()
            case "lapsed":
                raise Refused(409, "host-button.lapsed")

    return routes
