"""The panel's buttons, lights and buzzer, through gpiozero."""

import math
import queue
from contextlib import ExitStack
from functools import partial
from itertools import chain, repeat

from gpiozero import LED, Button, Factory, TonalBuzzer
from gpiozero.tones import Tone

from companion.config import PanelConfig
from companion.sensing.cues import Lights, Press, Sound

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


class Panel:
    def __init__(self, config: PanelConfig, pins: Factory | None = None) -> None:
        self.pressed: frozenset[int | None] = frozenset()
        """The buttons that have been seen to work: a seat's, or None for the one that ends the turn."""
        self.test_wanted = False
        """Any thread may set this, to be shown every light and played every sound."""
        self._declarations: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._movements: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._shown: Lights | None = None
        self._test_ends_at = 0.0
        with ExitStack() as stack:
            own = stack.enter_context
            self._buttons = {
                seat: own(Button(pin, bounce_time=BOUNCE_SECONDS, pin_factory=pins))
                for seat, pin in [(None, config.end_turn), *enumerate(config.declare)]
            }
            self._turn_lights = [own(LED(pin, pin_factory=pins)) for pin in config.turn_lights]
            self._status_light = own(LED(config.status_light, pin_factory=pins))
            self._buzzer = own(
                TonalBuzzer(config.buzzer, mid_tone=_MIDDLE, octaves=_OCTAVES, pin_factory=pins)
            )
            self.close = stack.pop_all().close
        self._buzzer.source_delay = BEAT_SECONDS
        for seat, button in self._buttons.items():
            button.when_pressed = partial(self._note_press, seat)
        self._buttons[None].when_released = lambda: self._movements.put(False)

    @property
    def held(self) -> dict[int | None, bool]:
        """Whether each button is down now."""
        return {seat: button.is_pressed for seat, button in self._buttons.items()}

    def declarations(self, now: float) -> list[Press]:
        """Those since this was last asked."""
        return [Press("declare", now, self._declarations.get()) for _ in range(self._declarations.qsize())]

    def movements(self) -> list[bool]:
        """Of the button that ends the turn, since this was last asked: True for down, and False for up."""
        return [self._movements.get() for _ in range(self._movements.qsize())]

    def show(self, lights: Lights, now: float) -> None:
        if self.test_wanted:
            self.test_wanted, self._test_ends_at = False, now + TEST_SECONDS
            self.play(*Sound)
        if now < self._test_ends_at:
            lights = Lights(frozenset(range(len(self._turn_lights))), needs_attention=True)
        if lights == self._shown:
            return
        for seat, light in enumerate(self._turn_lights):
            light.value = seat in lights.seats
        if not lights.needs_attention:
            self._status_light.on()
        elif not (self._shown and self._shown.needs_attention):
            self._status_light.blink(on_time=0.25, off_time=0.25)
        self._shown = lights

    def play(self, *sounds: Sound) -> None:
        """Returns at once, and cuts short whatever was playing."""
        notes = chain.from_iterable(chain(TUNES[sound].split(), repeat("-", 5)) for sound in sounds)
        self._buzzer.source = [self._pitch(note) for note in notes]

    def _pitch(self, note: str) -> float | None:
        """From -1 to 1 across the buzzer's range."""
        return None if note == "-" else math.log2(Tone(note) / _MIDDLE) / _OCTAVES

    def _note_press(self, seat: int | None) -> None:
        self.pressed |= {seat}
        if seat is None:
            self._movements.put(True)
        else:
            self._declarations.put(seat)
