"""This module runs a whole table on a clock of its own: a board, a pad, and a panel on mock pins."""

from contextlib import ExitStack, closing, contextmanager
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.config import PanelConfig
from companion.devices.cameras import CameraFrame
from companion.devices.devices import Devices
from companion.devices.pad import Pad
from companion.devices.pad_reader import PadReader
from companion.devices.panel import Panel
from companion.storage.calibration import Calibration
from tests.support.boards import STEP_SECONDS, Wire
from tests.support.boxes import default_box
from tests.support.hosting import bearer
from tests.support.in_process import assembled, client_for, stepped
from tests.support.pi import PAD, RESET_PIN, pi_with_pad

PINS = PanelConfig()


class ListeningPin(MockPWMPin):
    """Remembers each frequency that it was given."""

    def __init__(self, *arguments):
        self.frequencies = []
        super().__init__(*arguments)

    def _set_frequency(self, value):
        self.frequencies.append(value)
        super()._set_frequency(value)


@contextmanager
def mock_pins():
    with closing(MockFactory(pin_class=ListeningPin)) as pins:
        try:
            yield pins
        finally:
            pins.reset()  # every mock factory shares one set of pins


class ListeningPanel(Panel):
    def __init__(self, pins):
        self.sounds = []
        super().__init__(PINS, pins)

    def play(self, *sounds):
        self.sounds += [sound.name for sound in sounds]
        super().play(*sounds)


class StandInCamera:
    """Ten frames a second, by the table's clock. `delay` is how long each takes to arrive."""

    trouble, picture, delay = None, None, 0

    def __init__(self, table):
        self._table, self._frames = table, []

    def latest(self, busy):
        now = self._table.now
        if self.picture is not None and (not self._frames or now - self._frames[-1].taken_at > 0.09):
            self._frames = [*self._frames[-40:], CameraFrame(self.picture, now)]
        return next((frame for frame in reversed(self._frames) if frame.taken_at <= now - self.delay), None)


class Rigged:
    def __init__(self, rooms, board, pi, pins, **others):
        self.rooms, self.board, self.pi, self.pins, self.now = rooms, board, pi, pins, 0.0
        pad = pi and Pad(PadReader(RESET_PIN))
        self.devices = Devices(
            board and Wire(board),
            pad,
            ListeningPanel(pins),
            **{name: make(pins) for name, make in others.items()},
        )
        self.calibration = Calibration(rooms.database)
        self.box = default_box(self.calibration)
        self.restart()

    def restart(self):
        """Starts a new companion, which knows only what is stored."""
        companion = stepped(assembled(self.rooms, self.devices, self.calibration), lambda: self.now)
        self.cameras = companion.cameras
        self.tracker, self.client = companion.tracker, client_for(self.rooms, companion)

    def film(self, picture):
        """Makes the camera show this from now on."""
        self.devices.camera = self.devices.camera or StandInCamera(self)
        self.devices.camera.picture = picture

    def run(self, seconds):
        for _ in range(round(seconds / STEP_SECONDS)):
            self.now += STEP_SECONDS
            self.tracker.step(self.now)

    def sounds(self):
        heard, self.devices.panel.sounds = self.devices.panel.sounds, []
        return heard

    def press(self, pin):
        self.pins.pin(pin).drive_low()
        self.pins.pin(pin).drive_high()

    def tap(self, uid):
        self.pi.chips.lay(PAD, uid)
        self.pi.poll(self.devices.pad)
        self.pi.chips.clear(PAD)
        for _ in range(5):
            self.pi.poll(self.devices.pad)
        self.run(STEP_SECONDS)

    def ask(self, path, **command):
        """Asks as the host, after one more round. The routes go by the real clock, so it is set to ours."""
        self.tracker.step(self.now)
        with patch("time.monotonic", lambda: self.now):
            return self._ask(path, command)

    def upload(self, data):
        with patch("time.monotonic", lambda: self.now):
            return self.client.post("/camera/photo", data=data, headers=bearer(self.rooms.host_key))

    def _ask(self, path, command):
        method = self.client.post if command else self.client.get
        return method(path, json=command or None, headers=bearer(self.rooms.host_key))


@contextmanager
def rigged(rooms, board=None, with_pad=False, **others):
    """Yields a table. `others` gives further devices, each as a function that makes it from the pins."""
    with ExitStack() as stack:
        own = stack.enter_context
        table = Rigged(
            rooms,
            board and own(closing(board)),
            own(pi_with_pad()) if with_pad else None,
            own(mock_pins()),
            **others,
        )
        stack.callback(table.devices.panel.close)
        table.run(1.6)
        yield table
