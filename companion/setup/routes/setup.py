"""This module serves the set-up page's state, and passes its buttons to the tracker."""

from collections.abc import Callable
from typing import Literal

from flask import Blueprint
from pydantic import StrictStr

from companion.games.base.message import Json
from companion.games.base.schema import Model, one_of, parse
from companion.games.wizard.editions import EditionStore
from companion.games.wizard.rules.cards import Face
from companion.hosting.rooms import Rooms
from companion.setup.controller import SetupController
from companion.setup.overview import overview
from companion.setup.routes.edition_choice import edition_asked_for
from companion.setup.routes.in_play import refusal_in_play
from companion.tracking.photos import PhotoReader
from companion.tracking.status import TableStatus
from companion.tracking.tracker import Tracker
from companion.web.admission import check_host
from companion.web.requests import body


class SetupCommand(Model):
    """A SetupCommand is one button of the set-up page. Each chooses the edition, and `choose` only that."""

    do: Literal[
        "choose",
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


def setup_routes(
    rooms: Rooms, edition_store: EditionStore, tracker: Tracker, setup: SetupController, photos: PhotoReader
) -> Blueprint:
    routes = Blueprint("setup", __name__, url_prefix="/setup")
    routes.before_request(lambda: check_host(rooms))

    @routes.get("/state")
    def state() -> Json:
        edition, choice = edition_asked_for(edition_store)
        box = tracker.calibration.of_box(edition.name)
        return {**overview(tracker.status, box, edition), **setup.progress, **choice}

    @routes.post("/state")
    def press() -> Json:
        command, (edition, _) = parse(SetupCommand, body()), edition_asked_for(edition_store)

        def perform() -> None:
            # A lesson is a picture of whatever is held over a square, and the host can see it.
            is_a_lesson = command.do == "teach" or (command.do == "save" and setup.is_teaching)
            if is_a_lesson and (refusal := refusal_in_play(rooms)):
                raise refusal
            setup.choose(edition)
            _perform(setup, command, tracker.status)

        tracker.call(perform)
        photos.read_again()
        return state()

    return routes


def _perform(setup: SetupController, command: SetupCommand, status: TableStatus) -> None:
    face = None if command.face is None else Face.named(command.face)
    if face and command.do in ("by-board", "by-pad"):
        one_of(face.name, [known.name for known in setup.edition.deck])
    commands: dict[str, Callable[[], None]] = {
        "choose": lambda: None,
        "by-board": lambda: setup.enrol_by_board(status, face),
        "by-pad": lambda: setup.enrol_by_pad(status, face),
        "spells": lambda: setup.enrol_spells(status),
        "walk": lambda: setup.map_sockets(status),
        "teach": lambda: setup.teach(status),
        "save": lambda: setup.press("save", status),
        "skip": lambda: setup.press("skip", status),
        "back": lambda: setup.press("back", status),
        "stop": setup.stop,
        "forget": lambda: setup.forget_tags(face),
        "forget-spells": setup.forget_spells,
        "unlearn": lambda: setup.forget_pictures(face),
        "untie": setup.forget_ties,
    }
    commands[command.do]()
