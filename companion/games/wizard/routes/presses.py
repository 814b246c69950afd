"""What a page does in place of the panel: presses, answers, and enrolling a card on the spot."""

from collections import deque
from typing import Literal

from flask import Blueprint
from pydantic import StrictStr

from companion.games.base.errors import BadInput, Illegal
from companion.games.base.message import Json
from companion.games.base.rules import Action
from companion.games.base.schema import Model, one_of, parse, select
from companion.games.wizard.rules.actions import Declare, End, Redraw
from companion.games.wizard.rules.header import WizardHeader
from companion.hosting.room import Conflict, Room
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot
from companion.sensing.cues import Press
from companion.sensing.loop import SensingLoop
from companion.storage.calibration import Calibration
from companion.web.admission import admit
from companion.web.requests import body, idempotency_key

_KEYS_REMEMBERED = 64


class Answer(Action):
    do: Literal["answer"] = "answer"
    choice: StrictStr


class Enrol(Model):
    tag: StrictStr
    face: StrictStr | None = None
    spell: StrictStr | None = None


_PRESSES: dict[str, type[Action]] = {"end": End, "redraw": Redraw, "declare": Declare, "answer": Answer}


def press_routes(rooms: Rooms, sensors: SensingLoop) -> Blueprint:
    routes = Blueprint("presses", __name__, url_prefix="/api/games/<game>")
    passed_on: deque[tuple[str, int, str]] = deque(maxlen=_KEYS_REMEMBERED)

    @routes.post("/presses")
    def press(game: str) -> tuple[Json, int]:
        sender = admit(rooms, game)
        room, header = sender.room, _wizard_header(sender.room)
        action, key = parse(select(body(), "do", _PRESSES), body()), idempotency_key()
        status = 200

        def take(now: Snapshot) -> None:
            nonlocal status
            # With sensors, the table screen has the panel's buttons.
            if sender.device or not header.sensors or isinstance(action, Redraw):
                sender.check_speaks_for(action.seat)
            if room is rooms.sensed and _is_for_the_sensors(action, view := now.view(None)):
                status = 202
                if not key or (game, action.seat, key) not in passed_on:
                    _pass_on(sensors, action, view)
                    passed_on.append((game, action.seat, key or ""))
            elif isinstance(action, Answer):
                raise Conflict("http.no-question")
            else:
                room.press(action, key)

        return sender.change(take), status

    @routes.post("/tags")
    def enrol(game: str) -> Json:
        sender, asked = admit(rooms, game), parse(Enrol, body())
        return sender.change(lambda _: _enrol(sender.room, asked, sensors.rig.calibration))

    return routes


def _enrol(room: Room, asked: Enrol, calibration: Calibration) -> None:
    edition = _wizard_header(room).box
    if not any(notice.get("tag") == asked.tag for notice in room.snapshot.notices):
        raise Conflict("http.no-such-tag")
    if (asked.face is None) == (asked.spell is None):
        raise BadInput("http.face-or-spell")
    tag = bytes.fromhex(asked.tag)
    if asked.spell is None:
        calibration.change_tags({tag: one_of(asked.face, [face.name for face in edition.deck])})
    else:
        calibration.add_spell_tag(tag, one_of(asked.spell, edition.spells))


def _wizard_header(room: Room) -> WizardHeader:
    if not isinstance(header := room.snapshot.match.header, WizardHeader):
        raise Conflict("http.wizard-only")
    return header


def _is_for_the_sensors(action: Action, view: Json) -> bool:
    in_a_turn = view["started"] and not (view["over"] or view["sale"])
    return in_a_turn and not isinstance(action, Redraw) and action.seat in range(len(view["names"]))


def _pass_on(sensors: SensingLoop, action: Action, view: Json) -> None:
    if not isinstance(action, Declare) and action.seat != view["turn"]:
        raise Illegal("W2", "wizard.not-your-turn", player=view["names"][view["turn"]])
    if isinstance(action, Answer):
        sensors.answer(action.choice)
    else:
        sensors.press(Press("declare" if isinstance(action, Declare) else "end", 0, action.seat))
