"""This module lists the editions that the new-game page offers."""

from flask import Blueprint

from companion.games.base.message import Json, to_json
from companion.games.wizard.editions import EditionStore
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host


def edition_routes(rooms: Rooms, edition_store: EditionStore) -> Blueprint:
    routes = Blueprint("editions", __name__)

    @routes.get("/api/editions")
    def editions() -> Json:
        check_host(rooms)
        offered, problems = edition_store.contents()
        return {
            "editions": [
                {"label": to_json(label), "edition": edition.to_json()} for edition, label in offered
            ],
            "problems": [problem.message.to_json() for problem in problems],
        }

    return routes
