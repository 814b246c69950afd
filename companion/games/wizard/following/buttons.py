"""Holds presses back until the sensors have caught up with the hand, and remembers the last refusal."""

import math
from collections.abc import Hashable, Iterable

from companion.games.base.message import Message
from companion.games.wizard.following.reconciler import OpenTurn
from companion.sensing.cues import Press
from companion.sensing.observer import PATIENCE_SECONDS

# A second press within this time is a slip, and would end the next player's turn.
DOUBLE_PRESS_SECONDS = 1.0
LONGEST_WAIT_SECONDS = PATIENCE_SECONDS + 1.5
REFUSAL_SHOWN_SECONDS = 8.0


class Buttons:
    def __init__(self) -> None:
        self._waiting: list[tuple[Press, OpenTurn]] = []
        self._deferred: tuple[Press, OpenTurn] | None = None
        self._last_pressed: dict[Hashable, float] = {}
        self._refusal: tuple[Message, Hashable, float] | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def pressed_at(self, now: float) -> float:
        """Of the first press that is waiting for the sensors. What is done after it must not hold it up."""
        times = (press.at for press, _ in self._waiting if now - press.at <= LONGEST_WAIT_SECONDS + 0.5)
        return min(times, default=math.inf)

    def take(self, presses: Iterable[Press], turn: OpenTurn | None, now: float) -> None:
        for press in presses:
            # The panel, a phone and the space bar are all one button for ending a turn.
            button = press.do if press.do == "end" else press._replace(at=0)
            if press.at - self._last_pressed.get(button, -math.inf) >= DOUBLE_PRESS_SECONDS:
                self._last_pressed[button] = press.at
                if turn and (press.seat or 0) < len(turn.state.players):
                    self._waiting.append((press, turn))
        self._waiting = [(press, then) for press, then in self._waiting if turn and _holds(press, then, turn)]
        if self._deferred and not (turn and turn.key == self._deferred[1].key):
            (press, then), self._deferred = self._deferred, None
            if turn and turn.follows(then):
                self._waiting.append((press._replace(at=now), turn))

    def due(self, ruled_until: float, now: float) -> Press | None:
        """A press comes right after its card, which takes longer to be read, so it waits for that."""
        press = self._waiting[0][0] if self._waiting else None
        return press if press and (press.at <= ruled_until or now - press.at > LONGEST_WAIT_SECONDS) else None

    def defer(self, press: Press, turn: OpenTurn) -> None:
        """Until the next turn."""
        self._deferred = press, turn

    def done(self, press: Press, turn: OpenTurn, refusal: Message | None, now: float) -> None:
        self._waiting = [waiting for waiting in self._waiting if waiting[0] is not press]
        self._refusal = (refusal, turn.key, now + REFUSAL_SHOWN_SECONDS) if refusal else None

    def refusal(self, turn: OpenTurn, now: float) -> Message | None:
        why, key, until = self._refusal or (None, None, now)
        return why if key == turn.key and now < until else None


def _holds(press: Press, then: OpenTurn, turn: OpenTurn) -> bool:
    """A press to end one turn never ends another."""
    if press.do == "end":
        return then.key == turn.key and press.seat in (None, turn.state.turn.seat)
    return then.game == turn.game
