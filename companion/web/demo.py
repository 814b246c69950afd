"""The demo's own routes: a visitor's hands on the simulated table. Like a real table, it needs no key."""

from typing import Literal

from flask import Blueprint, Response, abort, request
from pydantic import StrictStr

from companion.games.base.message import Json, quoted
from companion.games.base.schema import Model, parse
from companion.games.wizard.rules.cards import Face
from companion.sim.demo import Demo
from companion.sim.table import NotThere, Table
from companion.web.errors import Refused
from companion.web.pages import page
from companion.web.requests import body


class Gesture(Model):
    do: Literal["lay", "move", "turn", "lift", "sheet", "new-game", "example"]
    at: StrictStr = ""
    to: StrictStr = ""
    face: StrictStr = ""
    sheet: StrictStr = ""
    turn: Literal[0, 90, 180, 270] = 0


def demo_routes(demo: Demo) -> Blueprint:
    routes = Blueprint("demo", __name__)
    routes.add_url_rule("/demo", "page", lambda: page("demo"))
    routes.add_url_rule("/demo/table", "table", demo.view)

    @routes.before_request
    def refuse_other_sites() -> None:
        # A browser sends JSON to another site only after asking it, and we never say yes.
        if request.method == "POST" and not request.is_json:
            abort(415)

    @routes.post("/demo/visit")
    def visit() -> Json:
        return demo.visit()

    @routes.post("/demo/table")
    def handle() -> Json:
        gesture = parse(Gesture, body())
        demo.stop_example()
        try:
            _perform(demo, gesture)
        except NotThere as error:
            raise Refused(409, "demo.not-there", what=quoted(error.args[0])) from None
        return demo.view()

    @routes.get("/demo/camera.jpg")
    def camera() -> Response:
        return Response(demo.camera.jpeg(), mimetype="image/jpeg")

    return routes


def _perform(demo: Demo, gesture: Gesture) -> None:
    match gesture.do:
        case "lay":
            demo.table.lay(gesture.to, Face.named(gesture.face), gesture.turn)
        case "move":
            demo.table.move(gesture.at, gesture.to)
        case "turn":
            demo.table.turn(gesture.at)
        case "lift":
            demo.table.lift(gesture.at)
        case "sheet":
            _move_sheet(demo.table, gesture)
        case "new-game":
            demo.new_game()
        case "example":
            if not demo.has_example:
                raise Refused(409, "demo.needs-default")
            demo.play_example()


def _move_sheet(table: Table, gesture: Gesture) -> None:
    """With no `at` it comes from the box, and with no `to` it goes back there."""
    if gesture.to:
        table.lay_sheet(gesture.to, gesture.sheet)
    if gesture.at:
        table.lift_sheet(gesture.at, gesture.sheet)
