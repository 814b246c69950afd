"""This module serves the editor of an edition (docs/http.md). The page keeps the form until it is saved."""

from flask import Blueprint, Response

from companion.games.base.message import Json, to_json
from companion.games.base.schema import Model, parse
from companion.games.wizard.boxes import Box, Boxes
from companion.games.wizard.editing import saving
from companion.games.wizard.editing.form import Form, PictureId, form_of, picture_id
from companion.games.wizard.editing.teaching import Lesson, Pictures, lesson_of
from companion.games.wizard.rules.edition import shown_name
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.requests import body


class _Edited(Model):
    form: Form
    seen: tuple[PictureId, ...] = ()  # the doubted pictures that the owner has been shown
    forgotten: tuple[PictureId, ...] = ()


def editor_routes(rooms: Rooms, boxes: Boxes) -> Blueprint:
    routes = Blueprint("editor", __name__, url_prefix="/api/editions/<box_id>")
    routes.before_request(lambda: check_host(rooms))

    @routes.get("/form")
    def form(box_id: str) -> Json:
        box = boxes.get(box_id)
        return {
            "form": form_of(box.edition, box.taught).model_dump(mode="json"),
            "installed": box.is_installed,
            "shown_name": to_json(shown_name(box.edition)),
        }

    @routes.get("/pictures/<name>")
    def picture(box_id: str, name: str) -> Response:
        return Response(_faces(boxes.get(box_id))(name), mimetype="image/png")

    @routes.post("/mistakes")
    def mistakes(box_id: str) -> Json:
        return saving.checked(parse(_Edited, body()).form, boxes, boxes.get(box_id)).to_json()

    @routes.post("/doubts")
    def doubts(box_id: str) -> Json:
        return {"doubts": lesson_of(parse(_Edited, body()).form, _faces(boxes.get(box_id))).doubts}

    @routes.post("/form")
    def save(box_id: str) -> Json:
        box, edited = boxes.get(box_id), parse(_Edited, body())
        return saving.save(edited.form, boxes, box, lambda: _lesson(box, edited), edited.seen)

    return routes


def _faces(box: Box) -> Pictures:
    by_id = {picture_id(it.png): it.png for it in box.taught if it.kind == "face"}

    def picture(name: str) -> bytes:
        if name not in by_id:
            raise Refused(404, "editor.no-picture")
        return by_id[name]

    return picture


def _lesson(box: Box, edited: _Edited) -> Lesson:
    """Teaches the form's faces, and keeps the box's other pictures, which may be newer than the form."""
    faces, doubts = lesson_of(edited.form, _faces(box))
    replaced = {*edited.forgotten, *(it.id for kind in edited.form.kinds for it in kind.pictures)}
    kept = [it for it in box.taught if it.kind != "face" or picture_id(it.png) not in replaced]
    return Lesson([*faces, *kept], doubts)
