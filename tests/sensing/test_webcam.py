"""A USB camera over the printed kit, with frames where OpenCV would get them from the driver."""

import time

import cv2
import numpy as np
import pytest

from companion.cli.attached import attached
from companion.config import Config
from companion.games.wizard.cards import Face
from companion.kit.raster import face_picture
from companion.sensing import webcam
from companion.sensing.camera import Subject
from tests.support.waiting import until
from vision import markers

PITCH = 90


def scene():
    board = np.full((9 * PITCH, 9 * PITCH, 3), 255, np.uint8)
    for marker in markers.layout(7, 7):
        left, top, side = (round(PITCH * it) for it in (1 + marker.left, 1 + marker.top, markers.SIZE))
        cells = np.where(marker.black_cells(), 0, 255).astype(np.uint8)
        board[top : top + side, left : left + side] = cv2.resize(cells, (side, side), interpolation=0)[
            ..., None
        ]
    card = cv2.resize(face_picture(Face("corner")), (78, 78), interpolation=cv2.INTER_AREA)
    board[PITCH + 6 : PITCH + 84, 2 * PITCH + 6 : 2 * PITCH + 84] = np.rot90(card, -1)
    outline = np.float32([(0, 0), (810, 0), (810, 810), (0, 810)])
    from_the_far_side = np.float32([(1100, 880), (120, 860), (230, 40), (1000, 20)])
    return cv2.warpPerspective(board, cv2.getPerspectiveTransform(outline, from_the_far_side), (1200, 900))


class Device:
    def __init__(self):
        self.picture, self.frozen, self.settings, self._frames = scene(), False, {}, 0

    def set(self, key, value):
        self.settings[key] = value

    def grab(self):
        time.sleep(0.02)
        self._frames += not self.frozen
        return self.picture is not None

    def retrieve(self):
        picture = self.picture
        return picture is not None, picture is not None and picture ^ np.uint8(self._frames % 4)

    def release(self):
        pass


@pytest.fixture
def device(monkeypatch):
    device = Device()
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: device)
    monkeypatch.setattr(webcam, "REOPEN_SECONDS", 0.2)
    monkeypatch.setattr("companion.sensing.turn_reader.STALE_SECONDS", 0.6)
    return device


@pytest.fixture
def eye(device):
    with attached(Config(board={"ports": []}, camera={"device": 0}), equipment=None) as rig:
        yield rig.eye


def test_it_finds_the_board_and_reads_a_turn(device, eye):
    assert until(lambda: eye.read_turns((7, 7), {"b1": Subject(Face("corner"), 0)})) == {"b1": "ES"}
    assert device.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


def test_each_trouble_is_named_and_clears_by_itself(device, eye):
    def trouble(size=(7, 7)):
        found = eye.trouble(size, time.monotonic())
        return found and found.key

    well = device.picture
    for picture, frozen, key in (
        (None, False, "camera.no-frames"),
        (well, True, "camera.no-frames"),
        (well // 20, False, "camera.dark"),
        (np.full_like(well, 200), False, "camera.no-markers"),
    ):
        device.picture, device.frozen = picture, frozen
        until(lambda key=key: trouble() == key)
        device.picture, device.frozen = well, False
        until(lambda: trouble() is None)
    assert trouble((5, 7)) == "camera.no-markers"
