"""This module lets a page stand in for the panel: presses, answers, and enrolling a card on the spot."""

from collections import deque
from typing import Literal

from flask import Blueprint
from pydantic import StrictStr

from companion.games.base.errors import BadInput, Illegal
from companion.games.base.message import Json
from companion.games.base.rules import Action
from companion.games.base.schema import Model, one_of, parse, select
from companion.games.wizard.following.follower import WizardFollower
from companion.games.wizard.following.open_turn import has_open_turn
from companion.games.wizard.rules.actions import Declare, End, Redraw
from companion.games.wizard.rules.header import WizardHeader
from companion.hosting.room import Conflict, Room
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot
from companion.storage.calibration import Calibration
from companion.tracking.tracker import Tracker
from companion.web.admission import admit
from companion.web.requests import body, idempotency_key

_KEYS_REMEMBERED = 64


class QuestionAnswer(Action):
    """A QuestionAnswer picks one of the choices in a notice."""

    do: Literal["answer"] = "answer"
    choice: StrictStr


class Begin(Action):
    """A Begin says that the next player's turn has begun, though they have laid no card yet."""

    do: Literal["begin"] = "begin"


class NewTag(Model):
    """A NewTag says which cloud card or spell a tag in a notice is on."""

    tag: StrictStr
    face: StrictStr | None = None
    spell: StrictStr | None = None


_PRESSES: dict[str, type[Action]] = {
    "end": End,
    "begin": Begin,
    "redraw": Redraw,
    "declare": Declare,
    "answer": QuestionAnswer,
}


def press_routes(rooms: Rooms, tracker: Tracker, follower: WizardFollower) -> Blueprint:
    routes = Blueprint("presses", __name__, url_prefix="/api/games/<game>")
    passed_on: deque[tuple[str, int, str]] = deque(maxlen=_KEYS_REMEMBERED)

    def pass_on_once(action: Action, view: Json, key: str | None, is_shared: bool) -> None:
        if not key or (view["id"], action.seat, key) not in passed_on:
            _pass_on(follower, action, view, is_shared)
            passed_on.append((view["id"], action.seat, key or ""))

    @routes.post("/presses")
    def press(game: str) -> tuple[Json, int]:
        sender = admit(rooms, game)
        room, header = sender.room, _wizard_header(sender.room)
        action, key = parse(select(body(), "do", _PRESSES), body()), idempotency_key()
        for_the_sensors = False

        def take(now: Snapshot) -> None:
            nonlocal for_the_sensors
            # With sensors, the table screen has the panel's buttons.
            if sender.device or not header.sensors or isinstance(action, Redraw):
                sender.check_speaks_for(action.seat)
            if not now.was_overtaken(action):
                for_the_sensors = room is rooms.sensed and _must_wait_for_the_sensors(action, now)
                if not for_the_sensors:
                    _press_at_once(room, action, key)

        view = sender.change(take)
        if not for_the_sensors:
            return view, 200
        tracker.call(lambda: pass_on_once(action, view, key, is_shared=sender.device is None))
        return view, 202

    @routes.post("/tags")
    def enrol(game: str) -> Json:
        sender, asked = admit(rooms, game), parse(NewTag, body())
        tracker.call(lambda: _enrol(sender.room, asked, tracker.calibration))
        return sender.view()

    return routes


def _press_at_once(room: Room, action: Action, key: str | None) -> None:
    if isinstance(action, QuestionAnswer):
        raise Conflict("http.no-question")
    if isinstance(action, Begin):
        raise Conflict("http.not-followed")
    room.press(action, key)


def _pass_on(follower: WizardFollower, action: Action, view: Json, is_shared: bool) -> None:
    if action.seat not in _seats_that_may(action, view):
        raise Illegal("W2", "wizard.not-your-turn", player=view["names"][view["turn"]])
    if isinstance(action, QuestionAnswer):
        follower.reconciler.answer(action.choice)
    elif isinstance(action, Declare):
        follower.controls.pages.add("declare", action.seat, view)
    elif isinstance(action, End):
        follower.controls.pages.add("end", None if is_shared else action.seat, view)
    elif action.seat == view["next"]:  # otherwise the turn that it would begin has begun already
        follower.controls.pages.add("begin", action.seat, view)


def _seats_that_may(action: Action, view: Json) -> list[int]:
    if isinstance(action, QuestionAnswer):
        asking = (
            it
            for it in view["notices"]
            if action.choice in (each["choice"] for each in it.get("choices", ()))
        )
        return [view["turn"], *(seat for notice in asking for seat in notice.get("seats", ()))]
    if isinstance(action, Begin):
        return [view["turn"], view["next"]]
    return [action.seat if isinstance(action, Declare) else view["turn"]]


def _enrol(room: Room, asked: NewTag, calibration: Calibration) -> None:
    edition = _wizard_header(room).box
    if not any(notice.get("tag") == asked.tag for notice in room.snapshot.notices):
        raise Conflict("http.no-such-tag")
    if (asked.face is None) == (asked.spell is None):
        raise BadInput("http.face-or-spell")
    tag, box = bytes.fromhex(asked.tag), calibration.of_box(edition.name)
    if asked.spell is None:
        box.change_tags({tag: one_of(asked.face, [face.name for face in edition.deck])})
    else:
        box.add_spell_tag(tag, one_of(asked.spell, edition.spells))


def _wizard_header(room: Room) -> WizardHeader:
    if not isinstance(header := room.snapshot.match.header, WizardHeader):
        raise Conflict("http.wizard-only")
    return header


def _must_wait_for_the_sensors(action: Action, game: Snapshot) -> bool:
    is_a_seat = action.seat in range(len(game.match.header.players))
    return is_a_seat and not isinstance(action, Redraw) and has_open_turn(game)
