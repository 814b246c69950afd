"""This module drives the panel's buttons, lights and buzzer, through gpiozero."""

import math
import queue
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from gpiozero import LED, Button, Factory, TonalBuzzer
from gpiozero.tones import Tone

from companion.config import PanelConfig
from companion.devices.cues import Cues, Sound

BOUNCE_SECONDS = 0.03
BEAT_SECONDS = 0.08
TEST_SECONDS = 3.0

# A note for each beat. They differ in length and shape too, since a piezo favours some pitches.
TUNES = {
    Sound.ACCEPTED: "E6 A6",
    Sound.REFUSED: "A4 A4 - A4 A4 A4",
    Sound.GOAL: "C5 E5 G5 C6 - G5 C6 C6 C6",
    Sound.FAREWELL: "C6 G5 E5 C5",
}
_MIDDLE, _OCTAVES = Tone("A5"), 2


class PanelStatus(NamedTuple):
    """A PanelStatus is how the buttons were at one moment. Each is a seat's number, or None for End turn."""

    held: Mapping[int | None, bool]
    ever_pressed: frozenset[int | None]


class Panel:
    """A Panel queues the presses of its buttons, and shows cues on its lights and buzzer."""

    def __init__(self, config: PanelConfig, pins: Factory | None = None) -> None:
        self._ever_pressed: frozenset[int | None] = frozenset()
        self._seat_presses: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._movements: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._shown = Cues()
        self._test_ends_at = 0.0
        with ExitStack() as stack:
            own = stack.enter_context
            self._buttons = {
                seat: own(Button(pin, bounce_time=BOUNCE_SECONDS, pin_factory=pins))
                for seat, pin in [(None, config.end_turn), *enumerate(config.declare)]
            }
            self._turn_lights = [own(LED(pin, pin_factory=pins)) for pin in config.turn_lights]
            self._status_light = own(LED(config.status_light, initial_value=True, pin_factory=pins))
            self._buzzer = own(
                TonalBuzzer(config.buzzer, mid_tone=_MIDDLE, octaves=_OCTAVES, pin_factory=pins)
            )
            self.close = stack.pop_all().close
        self._buzzer.source_delay = BEAT_SECONDS
        for seat, button in self._buttons.items():
            button.when_pressed = partial(self._note_press, seat)
        self._buttons[None].when_released = lambda: self._movements.put(False)

    def status(self) -> PanelStatus:
        return PanelStatus({seat: it.is_pressed for seat, it in self._buttons.items()}, self._ever_pressed)

    def seat_presses(self) -> list[int]:
        """Returns the seats whose buttons have been pressed since this was last asked."""
        return [self._seat_presses.get() for _ in range(self._seat_presses.qsize())]

    def movements(self) -> list[bool]:
        """Returns how End turn has moved since this was last asked: True for down, and False for up."""
        return [self._movements.get() for _ in range(self._movements.qsize())]

    def test(self, now: float) -> None:
        """Lights every lamp for a few seconds, and plays every sound."""
        self._test_ends_at = now + TEST_SECONDS
        self.play(*Sound)

    def show(self, cues: Cues, now: float) -> None:
        if cues.sound:
            self.play(cues.sound)
        if now < self._test_ends_at:
            cues = Cues(frozenset(range(len(self._turn_lights))), needs_attention=True)
        if cues.seats != self._shown.seats:
            for seat, light in enumerate(self._turn_lights):
                light.value = seat in cues.seats
        if cues.needs_attention and not self._shown.needs_attention:
            self._status_light.blink(on_time=0.25, off_time=0.25)
        elif self._shown.needs_attention and not cues.needs_attention:
            self._status_light.on()
        self._shown = cues

    def play(self, *sounds: Sound) -> None:
        """Starts these sounds, cutting short whatever was playing, and returns at once."""
        notes = chain.from_iterable(chain(TUNES[sound].split(), repeat("-", 5)) for sound in sounds)
        self._buzzer.source = [self._pitch(note) for note in notes]

    def _pitch(self, note: str) -> float | None:
        """Returns a note as a value from -1 to 1 across the buzzer's range, or None for a rest."""
        return None if note == "-" else math.log2(Tone(note) / _MIDDLE) / _OCTAVES

    def _note_press(self, seat: int | None) -> None:
        self._ever_pressed |= {seat}
        if seat is None:
            self._movements.put(True)
        else:
            self._seat_presses.put(seat)
