"""A USB camera, through OpenCV."""

import threading
import time

import cv2
import numpy as np

from companion.sensing.turn_reader import CameraFrame

WIDTH, HEIGHT = 1920, 1080
FRAME_SECONDS = 0.1
REOPEN_SECONDS = 2.0


class Webcam:
    def __init__(self, device: int) -> None:
        self._device = device
        self._frame: CameraFrame | None = None

    def latest(self) -> CameraFrame | None:
        return self._frame

    def run(self, stopping: threading.Event) -> None:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would complain at every try
        while not stopping.is_set():
            capture = cv2.VideoCapture(self._device)
            try:
                self._film(capture, stopping)
            finally:
                capture.release()
            stopping.wait(REOPEN_SECONDS)

    def _film(self, capture: cv2.VideoCapture, stopping: threading.Event) -> None:
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw video crawls over USB
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        fresh_at = time.monotonic()
        # Every frame is grabbed, so that none waits in the driver's queue, but few are decoded.
        while not stopping.is_set() and capture.grab():
            if (now := time.monotonic()) - fresh_at < FRAME_SECONDS:
                continue
            decoded, picture = capture.retrieve()
            # No two real frames are alike, but an unplugged camera can repeat its last.
            if decoded and not (self._frame and np.array_equal(picture, self._frame.picture)):
                self._frame, fresh_at = CameraFrame(np.asarray(picture, np.uint8), now), now
            elif now - fresh_at > REOPEN_SECONDS:
                return
