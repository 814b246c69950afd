"""Holds presses back until the sensors have caught up with the hand, and remembers the last refusal."""

import math
from collections.abc import Hashable, Iterable

from companion.games.message import Message
from companion.sensing.cues import Press
from companion.sensing.observer import PATIENCE_SECONDS
from companion.sensing.reconcile.reconciler import OpenTurn

# A second press within this time is a slip, and would end the next player's turn.
DOUBLE_PRESS_SECONDS = 1.0
LONGEST_WAIT_SECONDS = PATIENCE_SECONDS + 1.5
REFUSAL_SHOWN_SECONDS = 8.0


class Buttons:
    def __init__(self) -> None:
        self._waiting: list[tuple[Press, OpenTurn]] = []
        self._last_pressed: dict[Hashable, float] = {}
        self._refusal: tuple[Message, Hashable, float] | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def pressed_at(self, now: float) -> float:
        """Of the first press that is waiting for the sensors. What is done after it must not hold it up."""
        times = (press.at for press, _ in self._waiting if now - press.at <= LONGEST_WAIT_SECONDS + 0.5)
        return min(times, default=math.inf)

    def take(self, presses: Iterable[Press], turn: OpenTurn | None) -> None:
        for press in presses:
            button = press._replace(at=0)
            slipped = press.at - self._last_pressed.get(button, -math.inf) < DOUBLE_PRESS_SECONDS
            self._last_pressed[button] = press.at
            if turn and not slipped and (press.seat or 0) < len(turn.state.players):
                self._waiting.append((press, turn))
        self._waiting = [(press, then) for press, then in self._waiting if turn and _holds(press, then, turn)]

    def due(self, turn: OpenTurn, ruled_until: float, next_began: bool, now: float) -> Press | None:
        """A press comes right after its card, which takes longer to be read, so it waits for that.

        If the next player has begun, what they press waits for the end of this turn as well.
        """
        for press, _ in self._waiting:
            if next_began and press.do != "end" and not _is_the_players(press, turn):
                continue
            return press if press.at <= ruled_until or now - press.at > LONGEST_WAIT_SECONDS else None
        return None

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


def _is_the_players(press: Press, turn: OpenTurn) -> bool:
    state = turn.state
    leads_next = state.turn.seat == state.turn_order[-1] and len(state.players) == 2
    return press.seat == state.turn.seat and not leads_next
