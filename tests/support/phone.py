"""This module simulates a phone's viewfinder page. It sends the same bytes, on a simulated clock."""

import cv2

from companion.devices.phone_camera import THUMBNAIL_SIDE
from companion.setup.phone.receiver import WHOLE_FRAME, Credentials
from vision.pictures import resized

JPEG_QUALITY = 85  # as in static/viewfinder/snapshot.js
RETRY_SECONDS = 0.5


def thumbnail_of(frame, crop=WHOLE_FRAME):
    left, top, right, bottom = (
        round(it * side) for it, side in zip(crop, frame.shape[1::-1] * 2, strict=True)
    )
    part = frame[top:bottom, left:right]
    # In two steps, since OpenCV is quick only at whole factors.
    halved = resized(part[: len(part) // 2 * 2, : part.shape[1] // 2 * 2], part.shape[1] // 2, len(part) // 2)
    return resized(halved, THUMBNAIL_SIDE, THUMBNAIL_SIDE)[..., ::-1].tobytes()


def jpeg_of(frame):
    return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()


class SimulatedPhone:
    """A SimulatedPhone films through `camera`, a `TableCamera`, and has scanned a stepped companion's code.

    Call `step` before each round of the tracker, and `reconnect` with the new companion after a restart.
    """

    def __init__(self, camera, companion):
        self.camera, self.connected = camera, True
        self.frames = self.sent_bytes = 0
        self._receiver = companion.phone
        self._sender = Credentials(companion.phone.invite(), "a simulated phone")
        self._due, self._crop = 0.0, WHOLE_FRAME

    def reconnect(self, companion):
        with companion.cameras.running(None):  # as `serve` does: it finds the phone chosen
            self._receiver = companion.phone

    def drop(self, now, seconds):
        """Loses the connection for a while. To lose it until further notice, clear `connected`."""
        self._due = max(self._due, now + seconds)

    def step(self, now):
        if now < self._due:
            return
        if not self.connected:
            self._due = now + RETRY_SECONDS
            return
        frame = self.camera.expose()
        answer = self._receiver.take_thumbnail(self._sender, thumbnail := thumbnail_of(frame, self._crop))
        self._due, self._crop = now + answer["wait"], answer["crop"]
        self.sent_bytes += len(thumbnail)
        if answer["frame"]:
            self._receiver.take_frame(self._sender, answer["frame"], jpeg := jpeg_of(frame))
            self.frames, self.sent_bytes = self.frames + 1, self.sent_bytes + len(jpeg)
