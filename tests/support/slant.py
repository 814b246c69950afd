"""Films a simulated table as a leaning phone does, and tracks it with no game above."""

from random import Random

import cv2

from companion.devices.cameras import CameraFrame
from companion.devices.protocol import REST_SECONDS
from companion.games.wizard.following.board_model import EditionModel
from companion.games.wizard.following.seen import roads_of
from companion.games.wizard.rules.cards import SHAPES, STACKS, rotated
from companion.games.wizard.rules.edition import default_edition
from companion.sim.camera import TableCamera
from companion.sim.lenses import HD, PhoneLens
from companion.sim.table import Arm, SimulatedTable
from companion.squares import column_and_row
from companion.storage.calibration import Calibration
from companion.storage.database import Database
from companion.tracking.camera import CameraTracker
from companion.tracking.camera_state import NO_HINTS

MODEL = EditionModel(default_edition())
SHOULDERS = (-3 + 1j, 10 + 6j, 6 - 3j, 1 + 10j)
FRAME_SECONDS, JPEG_QUALITY = 0.125, 80


class Scene:
    """A Scene is a table, a phone beside it, and a tracker that is given only the phone's JPEG frames."""

    def __init__(self, seed=0, heading=0, size=HD):
        self.chance, self.now = Random(seed), 0.0
        self.table = SimulatedTable(MODEL.edition, seed)
        self.camera = TableCamera(self.table, seed, lens=PhoneLens.leaning(MODEL.size, heading, size))
        self.tracker, self.state = CameraTracker(Calibration(Database(None))), None
        self.exposure = self._gain = 1.0  # what the phone is adjusting to, and where it has got to
        self.defocus = 0.0  # in pixels
        self.misread = set()  # each wrong reading that lasted long enough for a game to be told of it

    def deal(self, count):
        """Lays cards at once, a third of them with sheets."""
        for square in self.chance.sample(sorted(MODEL.spaces), count):
            self.lay(square)
            for sheet in self.chance.choice(sorted(STACKS)) if self.chance.random() < 1 / 3 else ():
                self.table.lay_sheet(square, sheet)

    def lay(self, square):
        self.table.lay(square, self.chance.choice(self.table.pile), self.chance.choice((0, 90, 180, 270)))

    def reach(self, square):
        self.table.arm = Arm(self.chance.choice(SHOULDERS), complex(*column_and_row(square)) + 0.5 + 0.5j)

    def run(self, seconds):
        for _ in range(max(1, round(seconds / FRAME_SECONDS))):
            self.now += FRAME_SECONDS
            self.state = self.tracker.update(CameraFrame(self._film(), self.now), MODEL, NO_HINTS)
            self.misread |= {
                (square, self.state.state_of(square))
                for square in MODEL.spaces
                if self.verdict(square) == "wrong"
                and self.now - self.state.still_since[square] >= REST_SECONDS
            }

    def wait(self, condition, seconds=6):
        """Returns how long it took for a condition to hold, or None if it never did."""
        began = self.now
        while self.now - began < seconds:
            self.run(FRAME_SECONDS)
            if condition():
                return self.now - began
        return None

    def verdict(self, square):
        """Says whether the camera has a square right, wrong, or not yet in full."""
        seen, stack = self.state.state_of(square), self.table.stacks.get(square)
        if seen is None or not seen.sure:
            return "unsure"
        if seen.empty or not stack:
            return "right" if seen.empty and not stack else "wrong"
        [card] = stack
        truth = card.face.name, rotated(SHAPES[card.face.shape], card.degrees), card.sheets
        read = seen.face, roads_of(seen), seen.sheets
        if any(part not in (None, true) for part, true in zip(read, truth, strict=True)):
            return "wrong"
        return "right" if read == truth else "sheets only" if read[2] and read[0] is None else "unsure"

    def unread(self):
        return [square for square in MODEL.spaces if self.verdict(square) in ("unsure", "wrong")]

    def _film(self):
        self._gain += (self.exposure - self._gain) / 3
        picture = cv2.convertScaleAbs(self.camera.expose(), alpha=self._gain)
        if self.defocus:
            picture = cv2.GaussianBlur(picture, (0, 0), self.defocus)
        return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1], 1)
