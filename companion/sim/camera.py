"""A camera over the simulated table: at an angle, under an uneven lamp, and with noise."""

import threading
import time
from functools import cache

import cv2
import numpy as np

from companion.games.wizard.cards import Face
from companion.games.wizard.map import CASTLE, START, Map, Square, column_and_row
from companion.kit import clouds
from companion.kit.palette import HAZE, SKY
from companion.kit.raster import raster
from companion.kit.vector import Shape, box
from companion.sensing.turn_reader import CameraFrame
from companion.sim.table import Laid, Table
from vision.pictures import Picture

WIDTH, HEIGHT = 960, 720
# Where the board's corners fall in the frame. On a real table, the host marks these once.
CORNERS = ((186.0, 58.0), (792.0, 44.0), (858.0, 672.0), (118.0, 684.0))

_FRAME_SECONDS = 0.1
_PITCH = 96
_CARD = 84
_TABLE_TOP = (74, 112, 150)
_NOISE = 4


class TableCamera:
    def __init__(self, table: Table, seed: int = 0) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._empty_board = _empty_board(table.edition.map)
        self._chance = np.random.default_rng(seed)
        # One tall field of noise, cut at a different place for each frame.
        self._noise = self._chance.normal(0, _NOISE, (HEIGHT + 64, WIDTH, 3)).astype(np.int8)
        self._drawn: dict[Square, tuple[Laid, ...]] = {}
        self._scene = _photograph(self._empty_board)
        self._frame: CameraFrame | None = None

    def latest(self) -> CameraFrame:
        with self._lock:
            now = time.monotonic()
            if self._frame is None or now - self._frame.taken_at >= _FRAME_SECONDS:
                self._frame = CameraFrame(self.expose(), now)
            return self._frame

    def jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self.latest().picture, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()

    def expose(self) -> Picture:
        if (stacks := self._table.stacks) != self._drawn:
            board = self._empty_board.copy()
            for square, stack in stacks.items():
                for card in stack:
                    _draw_card(board, square, card)
            self._drawn, self._scene = stacks, _photograph(board)
        top = self._chance.integers(len(self._noise) - HEIGHT)
        return np.asarray(cv2.add(self._scene, self._noise[top : top + HEIGHT], dtype=cv2.CV_8U), np.uint8)


def _empty_board(board: Map) -> Picture:
    picture = np.full((len(board.rows) * _PITCH, len(board.rows[0]) * _PITCH, 3), _TABLE_TOP, np.uint8)
    space = raster([Shape(box(0, 0, 100, 100), HAZE, SKY, 3)], _PITCH)
    printed = {START: raster(clouds.start(), _PITCH), CASTLE: raster(clouds.castle(), _PITCH)}
    for square, kind in board.kinds.items():
        left, top = (index * _PITCH for index in column_and_row(square))
        picture[top : top + _PITCH, left : left + _PITCH] = printed.get(kind, space)
    return picture


@cache
def _print(face: Face) -> Picture:
    return raster(clouds.card(face), _CARD)


def _draw_card(board: Picture, square: Square, card: Laid) -> None:
    middle = (_CARD - 1) / 2
    pose = np.asarray(cv2.getRotationMatrix2D((middle, middle), -(card.degrees + card.skew), 1), float)
    pose[:, 2] += (np.add(column_and_row(square), card.offset) + 0.5) * _PITCH - middle
    size = (board.shape[1], board.shape[0])
    cv2.warpAffine(_print(card.face), pose, size, dst=board, borderMode=cv2.BORDER_TRANSPARENT)


def _photograph(board: Picture) -> Picture:
    height, width = board.shape[:2]
    outline = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    lens = cv2.getPerspectiveTransform(outline, np.array(CORNERS, np.float32))
    seen = cv2.GaussianBlur(
        cv2.warpPerspective(board, lens, (WIDTH, HEIGHT), borderValue=_TABLE_TOP), (0, 0), 0.8
    )
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    lamp = 0.98 - 0.45 * (((x - 0.35 * WIDTH) / WIDTH) ** 2 + ((y - 0.3 * HEIGHT) / HEIGHT) ** 2)
    return np.asarray(seen * lamp.astype(np.float32)[..., None], np.uint8)
