"""Turns presses of the panel's buttons into actions, once the sensors have caught up with the hand."""

import math
from collections import deque
from collections.abc import Iterable

from companion.games.errors import Illegal
from companion.games.message import Json, Message
from companion.games.wizard.actions import Declare, End
from companion.sensing.cues import Press
from companion.sensing.observer import PATIENCE_SECONDS
from companion.table.room import Room

# A second press within this time is a slip, and would end the next player's turn.
DOUBLE_PRESS_SECONDS = 1.0
LONGEST_WAIT_SECONDS = PATIENCE_SECONDS + 1.5
REFUSAL_SHOWN_SECONDS = 8.0

_PRESS_AGAIN = Message("notice.press-again")

Turn = tuple[str, int, int]


def _turn_of(view: Json) -> Turn:
    return view["id"], view["round"], view["turn"]


class Buttons:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Press, Turn]] = deque()
        self._last_pressed: dict[int | None, float] = {}
        self._refusal: tuple[Message, Turn, float] | None = None

    @property
    def turn_ended_at(self) -> float:
        """If that button has been pressed, and the press is still waiting."""
        return min((press.at for press, _ in self._waiting if press.seat is None), default=math.inf)

    def refusal(self, view: Json, now: float) -> Message | None:
        why, turn, until = self._refusal or (None, None, now)
        return why if turn == _turn_of(view) and now < until else None

    def take(self, presses: Iterable[Press], view: Json | None) -> None:
        if view is None:
            self._waiting.clear()
        for press in presses:
            slipped = press.at - self._last_pressed.get(press.seat, -math.inf) < DOUBLE_PRESS_SECONDS
            self._last_pressed[press.seat] = press.at
            if view and not slipped and (press.seat is None or press.seat < len(view["players"])):
                self._waiting.append((press, _turn_of(view)))

    def act(self, room: Room, view: Json, ruled_until: float, in_doubt: bool, now: float) -> bool:
        """Returns whether a press was refused.

        A press comes right after its card, which takes longer to be read. So it waits until everything done
        before it has been ruled on. `in_doubt` says that a card may lie there that the game has not taken.
        """
        if (action := self._due(view, ruled_until, now)) is None:
            return False
        turn, why = _turn_of(view), None
        warned = self.refusal(view, now) == _PRESS_AGAIN
        if isinstance(action, End) and in_doubt and view["choices"]["place"] and not warned:
            why = _PRESS_AGAIN
        else:
            try:
                room.propose(action, view["version"])
            except Illegal as refusal:
                why = Message("notice.press-refused", rule=refusal.rule, why=refusal.explanation)
        self._refusal = (why, turn, now + REFUSAL_SHOWN_SECONDS) if why else None
        return why is not None

    def _due(self, view: Json, ruled_until: float, now: float) -> Declare | End | None:
        while self._waiting:
            press, turn = self._waiting[0]
            nothing_to_wait_for = not view["choices"]["place"] and press.seat in (None, view["turn"])
            if not (nothing_to_wait_for or press.at <= ruled_until or now - press.at > LONGEST_WAIT_SECONDS):
                break
            self._waiting.popleft()
            if press.seat is None and turn == _turn_of(view):
                return End(seat=view["turn"])
            if press.seat is not None and turn[0] == view["id"]:
                return Declare(seat=press.seat)
        return None
