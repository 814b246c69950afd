"""This module holds presses back until the sensors have caught up with the hand."""

import math
from collections.abc import Hashable, Iterable
from typing import Literal, NamedTuple

from companion.games.base.message import Message
from companion.games.wizard.following.open_turn import OpenTurn
from companion.tracking.observation import PATIENCE_SECONDS

# A second press within this time is a slip, and would end the next player's turn.
DOUBLE_PRESS_SECONDS = 1.0
LONGEST_WAIT_SECONDS = PATIENCE_SECONDS + 1.5
REFUSAL_SHOWN_SECONDS = 8.0
# A shared button that is pressed this soon after a turn has passed by itself was meant for that turn.
BELATED_SECONDS = 4.0

PressKind = Literal["end", "begin", "declare", "spell"]


class Press(NamedTuple):
    """A Press is a button on the panel or on a page, or a spell card on the pad."""

    do: PressKind
    at: float
    seat: int | None = None  # None: the button is shared, and stands for whoever's turn it is
    tag: bytes = b""

    @property
    def button(self) -> Hashable:
        """Returns which button this is. For ending a turn, all the buttons count as one."""
        return self.do if self.do == "end" else self._replace(at=0)

    @property
    def is_shared_end(self) -> bool:
        return self.do == "end" and self.seat is None


class PressQueue:
    """A PressQueue keeps each press with the turn that it was made in, and remembers the last refusal."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Press, OpenTurn]] = []
        self._last_pressed: dict[Hashable, Press] = {}
        self._refusal: tuple[Message, Hashable, float] | None = None
        self._passed_at = -math.inf

    @property
    def waiting(self) -> list[Press]:
        return [press for press, _ in self._waiting]

    def pressed_at(self, now: float) -> float:
        """Returns the time of the first press that awaits the sensors, or infinity if none does."""
        times = (press.at for press, _ in self._waiting if now - press.at <= LONGEST_WAIT_SECONDS + 0.5)
        return min(times, default=math.inf)

    def update(self, presses: Iterable[Press], turn: OpenTurn | None, now: float) -> None:
        """Queues new presses, and drops those that no longer apply."""
        for press in presses:
            if self._is_a_slip(press):
                continue
            self._last_pressed[press.button] = press
            if press.is_shared_end and press.at - self._passed_at < BELATED_SECONDS:
                self._passed_at = -math.inf
            elif turn and (press.seat or 0) < len(turn.state.players):
                self._waiting.append((press, turn))
        self._waiting = [(it, then) for it, then in self._waiting if turn and _still_applies(it, then, turn)]

    def _is_a_slip(self, press: Press) -> bool:
        """True for a button that is pressed again at once, unless by two players on their own phones."""
        last = self._last_pressed.get(press.button)
        if last is None or press.at - last.at >= DOUBLE_PRESS_SECONDS:
            return False
        return None in (press.seat, last.seat) or press.seat == last.seat

    def forget_last_presses(self) -> None:
        self._last_pressed.clear()

    def note_passed(self, now: float) -> None:
        """Notes that a turn has passed by itself, which its player may be about to end too."""
        was_pressed = any(press.do == "end" for press, _ in self._waiting)
        self._passed_at = -math.inf if was_pressed else now

    def due(self, ruled_until: float, now: float) -> Press | None:
        """Returns the first press, once what was laid before it has been read or has taken too long."""
        press = self._waiting[0][0] if self._waiting else None
        return press if press and (press.at <= ruled_until or now - press.at > LONGEST_WAIT_SECONDS) else None

    def done(self, press: Press, turn: OpenTurn, refusal: Message | None, now: float) -> None:
        """Takes a press off the queue, with the reason if it was refused."""
        self._waiting = [waiting for waiting in self._waiting if waiting[0] is not press]
        self._refusal = (refusal, turn.key, now + REFUSAL_SHOWN_SECONDS) if refusal else None

    def refusal(self, turn: OpenTurn, now: float) -> Message | None:
        """Returns the refusal that the screens should still be showing."""
        why, key, until = self._refusal or (None, None, now)
        return why if key == turn.key and now < until else None


def _still_applies(press: Press, then: OpenTurn, turn: OpenTurn) -> bool:
    """True unless the game has changed, or the press was to end a turn that is over."""
    if press.do == "end":
        return then.key == turn.key and press.seat in (None, turn.state.turn.seat)
    return then.key == turn.key if press.do == "begin" else then.game == turn.game
