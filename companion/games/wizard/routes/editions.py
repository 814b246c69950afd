"""This module lists, installs and removes boxes, and gives each as a box file (docs/http.md)."""

import re
from io import BytesIO

from flask import Blueprint, Response, send_file

from companion import parsing
from companion.games.base.errors import BadInput
from companion.games.base.message import Json, to_json
from companion.games.wizard.box_file import Contents, is_box_file, pack, unpack
from companion.games.wizard.boxes import Box, Boxes
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host
from companion.web.requests import raw_body

_NOT_IN_FILE_NAMES = re.compile(r'^\.|[/\\:*?"<>|]')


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
        edition, taught = _contents_of(raw_body())
        box = boxes.add(edition, taught)
        return {
            **box_view(box),
            "renamed_from": None if box.edition.name == edition.name else edition.name,
        }, 201

    @routes.get("/<box_id>/box")
    def box_file(box_id: str) -> Response:
        box = boxes.get(box_id)
        name = _NOT_IN_FILE_NAMES.sub("_", box.edition.name)
        packed = BytesIO(pack(box.edition, box.taught))
        return send_file(packed, "application/zip", as_attachment=True, download_name=f"{name}.box.zip")

    @routes.delete("/<box_id>")
    def remove(box_id: str) -> Json:
        boxes.remove(box_id)
        return editions()

    return routes


def _contents_of(upload: bytes) -> Contents:
    """Reads an upload. It has no file name to begin a message with, so each is made a whole sentence."""
    if is_box_file(upload):
        return unpack(upload)
    if len(upload) > parsing.MAX_TOML_BYTES:
        raise BadInput("box.file.long", limit=parsing.MAX_TOML_BYTES // 1000)
    try:
        return unpack(upload)
    except BadInput as error:
        if error.message.key == "input.empty-edition":
            raise BadInput("box.file.empty") from None
        if error.message.key in ("input.toml", "input.too-deep"):
            raise BadInput("box.file.subject", problem=error.message) from None
        raise


def box_view(box: Box) -> Json:
    return {
        "id": box.id,
        "label": to_json(box.label),
        "edition": box.edition.to_json(),
        "installed": box.is_installed,
        "pictures": box.calibration.count_pictures(),
        "tags": len(box.calibration.tags) + len(box.calibration.spell_tags),
    }
