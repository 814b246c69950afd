"""These routes let the demo's visitors handle the simulated table. Like a real table, it needs no key."""

from typing import Literal

from flask import Blueprint, Response, abort, request
from pydantic import StrictInt, StrictStr

from companion.games.base.message import Json
from companion.games.base.schema import Model, parse
from companion.games.wizard.rules.cards import Face
from companion.sim.demo import Demo
from companion.sim.table import ImpossibleGesture, SimulatedTable
from companion.web.errors import Refused
from companion.web.pages import page
from companion.web.requests import body


class Gesture(Model):
    """A Gesture is one thing that a visitor does. `turn` is a card's rotation, in degrees."""

    do: Literal["lay", "move", "swap", "turn", "lift", "sheet", "new-game", "example"]
    at: StrictStr = ""
    to: StrictStr = ""
    face: StrictStr = ""
    sheet: StrictStr = ""
    turn: Literal[0, 90, 180, 270] = 0


class Skip(Model):
    """A Skip names the pause of the example that a visitor wants to cut short."""

    pause: StrictInt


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
        except ImpossibleGesture as error:
            raise Refused(409, error.message.key, **error.message.params) from None
        return demo.view()

    @routes.post("/demo/skip")
    def skip() -> Json:
        demo.skip_pause(parse(Skip, body()).pause)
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
        case "swap":
            demo.table.swap(gesture.at, gesture.to)
        case "turn":
            demo.table.rotate(gesture.at)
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


def _move_sheet(table: SimulatedTable, gesture: Gesture) -> None:
    """Moves a sheet. With no `at` it comes from the box, and with no `to` it goes back there."""
    if gesture.to:
        table.lay_sheet(gesture.to, gesture.sheet)
    if gesture.at:
        table.lift_sheet(gesture.at, gesture.sheet)
