"""This module serves "Add my box" (docs/http.md). The page sends its whole draft with every change."""

from flask import Blueprint, Response

from companion.games.base.message import Json
from companion.games.base.schema import Model, parse
from companion.games.wizard.boxes import Boxes
from companion.games.wizard.editing import drafting
from companion.games.wizard.editing.draft import Draft, DraftStore
from companion.games.wizard.editing.form import PictureId
from companion.games.wizard.editing.saving import checked
from companion.hosting.rooms import Rooms
from companion.storage.layout import DRAFT
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.requests import body, raw_body

_WITH_PHOTO = {"board": drafting.with_board, "cards": drafting.with_cards, "sheets": drafting.with_sheets}
_WITHOUT_PHOTO = {"squares": drafting.with_squares, "kinds": drafting.with_kinds}


class _Installing(Model):
    seen: tuple[PictureId, ...] = ()  # the doubted pictures that the owner has been shown


def draft_routes(rooms: Rooms, boxes: Boxes) -> Blueprint:
    routes = Blueprint("draft", __name__, url_prefix="/api/boxes/draft")
    routes.before_request(lambda: check_host(rooms))
    store = DraftStore(boxes.editions.data_folder / DRAFT)

    def view(draft: Draft) -> Json:
        return {"draft": draft.model_dump(mode="json"), **checked(draft.form, boxes, None).to_json()}

    @routes.get("")
    def draft() -> Json:
        return view(store.load())

    @routes.post("")
    def replace() -> Json:
        return view(store.change(lambda draft: drafting.as_sent(draft, parse(Draft, body()))))

    @routes.delete("")
    def discard() -> Json:
        with store.lock:
            store.discard()
        return draft()

    @routes.post("/<any(board, cards, sheets):part>")
    def photo(part: str) -> Json:
        return view(store.change(lambda draft: _WITH_PHOTO[part](draft, store, raw_body())))

    @routes.post("/<any(squares, kinds):part>")
    def work(part: str) -> Json:
        return view(store.change(lambda draft: _WITHOUT_PHOTO[part](draft, store)))

    @routes.get("/pictures/<name>")
    def picture(name: str) -> Response:
        if name not in store.load().pictures:
            raise Refused(404, "editor.no-picture")
        return Response(store.picture(name), mimetype="application/octet-stream")

    @routes.post("/box")
    def install() -> Json:
        return drafting.install(store, boxes, parse(_Installing, body(if_empty={})).seen)

    return routes
