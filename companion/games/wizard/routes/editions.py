"""This module lists, installs and removes boxes, and gives each as a box file (docs/http.md)."""

from flask import Blueprint

from companion.games.base.message import Json, to_json
from companion.games.wizard.boxes import Box, Boxes
from companion.games.wizard.editions import edition_in
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host
from companion.web.requests import raw_body


def edition_routes(rooms: Rooms, boxes: Boxes) -> Blueprint:
    routes = Blueprint("editions", __name__, url_prefix="/api/editions")
    routes.before_request(lambda: check_host(rooms))

    @routes.get("")
    def editions() -> Json:
        found, problems = boxes.contents()
        return {
            "editions": [box_view(box) for box in found],
            "problems": [problem.message.to_json() for problem in problems],
        }

    @routes.post("")
    def install() -> tuple[Json, int]:
        edition = edition_in(raw_body())
        box = boxes.add(edition)
        return {
            **box_view(box),
            "renamed_from": None if box.edition.name == edition.name else edition.name,
        }, 201

    @routes.delete("/<box_id>")
    def remove(box_id: str) -> Json:
        boxes.remove(box_id)
        return editions()

    return routes


def box_view(box: Box) -> Json:
    return {
        "id": box.id,
        "label": to_json(box.label),
        "edition": box.edition.to_json(),
        "installed": box.is_installed,
        "pictures": box.calibration.count_pictures(),
        "tags": len(box.calibration.tags) + len(box.calibration.spell_tags),
    }
