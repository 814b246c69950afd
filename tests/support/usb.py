"""Fakes a USB camera, where OpenCV would meet its driver."""

import time
from unittest.mock import patch

import cv2


class UsbDevice:
    """A UsbDevice sends its pictures round and round as MJPG, 30 a second. With none, it sends nothing."""

    def __init__(self, pictures, opens=True):
        self.opens, self.settings, self._frames = opens, {}, 0
        self.show(*pictures)

    def show(self, *pictures):
        self._jpegs = [
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1] for picture in pictures
        ]

    def isOpened(self):  # noqa: N802
        return self.opens

    def set(self, key, value):
        self.settings[key] = value

    def grab(self):
        time.sleep(1 / 30)
        return bool(self._jpegs)

    def retrieve(self):
        self._frames += 1
        jpegs = self._jpegs
        return (
            (True, cv2.imdecode(jpegs[self._frames % len(jpegs)], cv2.IMREAD_COLOR))
            if jpegs
            else (False, None)
        )

    def release(self):
        pass


def plugged_in(device):
    return patch("cv2.VideoCapture", lambda number: device)
