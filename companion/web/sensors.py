"""The host's pages for the hardware: setting the table up, and checking it."""

import time
from collections.abc import Callable
from typing import Literal

from flask import Blueprint, request
from pydantic import StrictStr

from companion.devices.ports import Port
from companion.games.base.message import Json, to_json
from companion.games.base.schema import Model, one_of, parse
from companion.games.wizard.editions import EditionStore
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.hosting.rooms import Rooms
from companion.sensing.loop import SensingLoop
from companion.sensing.rig import Rig
from companion.setup.desk import SetupDesk
from companion.setup.doctor.table import examine
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.requests import body


class Command(Model):
    do: Literal[
        "by-board",
        "by-pad",
        "spells",
        "forget-spells",
        "walk",
        "teach",
        "save",
        "skip",
        "back",
        "stop",
        "forget",
        "unlearn",
        "untie",
    ]
    face: StrictStr | None = None


class ChosenPort(Model):
    """A port as the report gave it, since its name alone may have passed to another device."""

    name: StrictStr
    product: StrictStr
    identity: StrictStr | None


def chosen_edition(edition_store: EditionStore, rig: Rig) -> tuple[Edition, Json]:
    """The one that the query names, or else the likeliest, and the choice for the page to offer."""
    offered, _ = edition_store.contents()
    index = request.args.get("edition", 0, type=int)
    rig.edition = offered[index if 0 <= index < len(offered) else 0].edition
    return rig.edition, {"editions": [to_json(label) for _, label in offered]}


def sensor_routes(rooms: Rooms, edition_store: EditionStore, sensors: SensingLoop) -> Blueprint:
    routes = Blueprint("sensors", __name__)
    routes.before_request(lambda: check_host(rooms))

    @routes.get("/doctor/report")
    def report() -> Json:
        edition, choice = chosen_edition(edition_store, sensors.rig)
        found = examine(sensors.rig, edition, time.monotonic())
        return {**found.to_json(), **choice, "can_test_panel": sensors.rig.panel is not None}

    @routes.post("/doctor/report")
    def test_panel() -> Json:
        if panel := sensors.rig.panel:
            panel.test_wanted = True
        return report()

    @routes.post("/doctor/port")
    def choose_port() -> Json:
        port, board = Port(**parse(ChosenPort, body()).model_dump()), sensors.rig.board
        if not board or port not in board.search.offered:
            raise Refused(409, "port.gone")
        board.search.choose(port)
        return report()

    @routes.route("/setup/state", methods=["GET", "POST"])
    def setup() -> Json:
        edition, choice = chosen_edition(edition_store, sensors.rig)
        if request.method == "POST":
            _perform(sensors.setup, parse(Command, body()), edition)
        return {**sensors.setup.view(edition), **choice}

    return routes


def _perform(desk: SetupDesk, command: Command, edition: Edition) -> None:
    face = None if command.face is None else Face.named(command.face)
    if face and command.do in ("by-board", "by-pad"):
        one_of(face.name, [known.name for known in edition.deck])
    commands: dict[str, Callable[[], None]] = {
        "by-board": lambda: desk.enrol_by_board(edition, face),
        "by-pad": lambda: desk.enrol_by_pad(edition, face),
        "spells": lambda: desk.enrol_spells(edition),
        "walk": lambda: desk.walk(edition),
        "teach": lambda: desk.teach(edition),
        "save": lambda: desk.step("save"),
        "skip": lambda: desk.step("skip"),
        "back": lambda: desk.step("back"),
        "stop": desk.stop,
        "forget": lambda: desk.forget_tags(face),
        "forget-spells": desk.forget_spells,
        "unlearn": lambda: desk.forget_pictures(face),
        "untie": desk.forget_ties,
    }
    commands[command.do]()
