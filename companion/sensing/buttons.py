"""Turns presses of the panel's buttons into actions, once the sensors have caught up with the hand."""

import math
from collections import deque
from collections.abc import Iterable

from companion.games.message import Json
from companion.games.wizard.actions import Declare, End
from companion.sensing.cues import Press
from companion.sensing.observer import PATIENCE_SECONDS

# A second press within this time is a slip, and would end the next player's turn.
DOUBLE_PRESS_SECONDS = 1.0
LONGEST_WAIT_SECONDS = PATIENCE_SECONDS + 1.5


def turn_of(view: Json) -> tuple[str, int, int]:
    return view["id"], view["round"], view["turn"]


class Buttons:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Press, tuple[str, int, int]]] = deque()
        self._last_pressed: dict[int | None, float] = {}

    def take(self, presses: Iterable[Press], view: Json | None) -> None:
        for press in presses:
            slipped = press.at - self._last_pressed.get(press.seat, -math.inf) < DOUBLE_PRESS_SECONDS
            self._last_pressed[press.seat] = press.at
            if view and not slipped and (press.seat is None or press.seat < len(view["players"])):
                self._waiting.append((press, turn_of(view)))

    def due(self, view: Json, seen_until: float, now: float) -> Declare | End | None:
        """`seen_until` is the time up to which everything done at the table has been ruled on.

        A press comes right after the card is laid, and the card takes longer to be read than the press does.
        """
        while self._waiting:
            press, turn = self._waiting[0]
            if press.at > seen_until and now - press.at < LONGEST_WAIT_SECONDS:
                break
            self._waiting.popleft()
            if press.seat is None and turn == turn_of(view):
                return End(seat=view["turn"])
            if press.seat is not None and turn[0] == view["id"]:
                return Declare(seat=press.seat)
        return None
