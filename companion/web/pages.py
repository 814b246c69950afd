"""The pages, and their words and pictures. None holds anything of a game: scripts fetch the views."""

import json
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import cast

import segno
from flask import Blueprint, Response, abort, render_template, request

from companion.drawing.svg import svg
from companion.drawing.vector import Drawing
from companion.games.base.message import Json
from companion.games.rlyeh.art import emblems as depths
from companion.games.wizard.art import clouds, spells
from companion.games.wizard.rules.cards import MARKS, MAX_MARKS, SHAPES, Face, may_stack
from companion.sensing.rig import Rig
from companion.text import LANGUAGES, catalogue

_PICTURES = {
    "start": clouds.start(),
    "castle": clouds.castle(),
    "mana": spells.MANA,
    "wand": spells.WAND,
    **{f"sheet-{name}": drawing for name, drawing in clouds.SHEETS.items()},
    **{f"spell-{name}": drawing for name, drawing in spells.EMBLEMS.items()},
    **{f"tier-{name}": drawing for name, drawing in depths.TIERS.items()},
    **{f"trump-{name}": drawing for name, drawing in depths.TRUMPS.items()},
}


def page(script: str) -> str:
    return render_template("page.html", script=script)


def page_routes(address: Callable[[], str], rig: Rig, demo: bool) -> Blueprint:
    routes = Blueprint("pages", __name__)
    routes.add_url_rule("/", "home", lambda: page("home"))
    routes.add_url_rule("/setup", "setup", lambda: page("setup"))
    routes.add_url_rule("/camera", "camera", lambda: page("camera"))
    routes.add_url_rule("/doctor", "doctor", lambda: page("doctor"))
    routes.add_url_rule("/join/<code>", "join", lambda code: page("join"))
    routes.add_url_rule("/table/<game>", "table", lambda game: page("screen"))
    routes.add_url_rule("/shared/<game>", "shared", lambda game: page("screen"))
    routes.add_url_rule("/play/<game>/<int:seat>", "play", lambda game, seat: page("screen"))
    for rule in ("/desk", "/desk/<game>", "/desk/<game>/<int:seat>"):
        routes.add_url_rule(rule, rule, lambda **_: page("desk"))

    @routes.get("/api/info")
    def info() -> Json:
        return {"address": address(), "demo": demo, "sensors": rig.can_follow_games, "panel": bool(rig.panel)}

    @routes.get(f"/text/<any({', '.join(LANGUAGES)}):language>.json")
    def text(language: str) -> Response:
        response = Response(_texts(language), mimetype="application/json")
        response.cache_control.no_cache = True
        response.add_etag()
        return cast(Response, response.make_conditional(request))

    @routes.get("/join/<string(length=4):code>/qr.svg")
    def join_code(code: str) -> Response:
        picture = BytesIO()
        segno.make_qr(f"{address()}/join/{code}").save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    return routes


def art_routes() -> Blueprint:
    routes = Blueprint("art", __name__, url_prefix="/art")

    @routes.get("/card/<name>.svg")
    def card(name: str) -> Response:
        face, sheets = Face.named(name), tuple(request.args.getlist("sheet"))
        known = face.shape in SHAPES and set(face.marks) <= set(MARKS)
        if not (known and len(face.marks) <= MAX_MARKS and may_stack(sheets)):
            abort(404)
        return _picture(clouds.card(face, sheets))

    @routes.get("/<name>.svg")
    def picture(name: str) -> Response:
        return _picture(_PICTURES[name] if name in _PICTURES else abort(404))

    return routes


@cache
def _texts(language: str) -> str:
    texts = {key: text for key, text in catalogue(language).items() if not key.startswith("kit.")}
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":"))


def _picture(drawing: Drawing) -> Response:
    return Response(svg(drawing), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=3600"})
