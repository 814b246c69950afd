"""A camera over the simulated table: at an angle, under an uneven lamp, and with noise."""

import threading
import time
from functools import cache

import cv2
import numpy as np

from companion.games.message import Message
from companion.games.wizard.cards import Face
from companion.games.wizard.map import Map, Square, column_and_row
from companion.kit import clouds
from companion.kit.expected import square_picture
from companion.kit.raster import raster
from companion.sensing.camera.feeds import BUSY_SECONDS, IDLE_SECONDS, Frame
from companion.sim.table import Laid, Table
from vision import markers
from vision.pictures import Picture, encode, in_colour, resized

WIDTH, HEIGHT = 960, 720

_OUTLINE = ((166, 28), (812, 14), (888, 702), (88, 712))  # of the board's paper, in the frame
_PITCH = 100
_BORDER = round(markers.BORDER * _PITCH)
_CARD = 86
_TABLE_TOP = (74, 112, 150)
_NOISE = 4


class TableCamera:
    trouble: Message | None = None

    def __init__(self, table: Table, seed: int = 0) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._empty_board = _empty_board(table.edition.map)
        self._chance = np.random.default_rng(seed)
        # One tall field of noise, cut at a different place for each frame.
        self._noise = self._chance.normal(0, _NOISE, (HEIGHT + 64, WIDTH, 3)).astype(np.int8)
        self._drawn: dict[Square, tuple[Laid, ...]] = {}
        self._scene = _photograph(self._empty_board)
        self._frame: Frame | None = None

    def latest(self, busy: bool = True) -> Frame:
        with self._lock:
            now = time.monotonic()
            if self._frame is None or now - self._frame.taken_at >= (BUSY_SECONDS if busy else IDLE_SECONDS):
                self._frame = Frame(self.expose(), now)
            return self._frame

    def jpeg(self) -> bytes:
        return encode(self.latest().picture, ".jpg")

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
    """The kit's, with its border of markers."""
    columns, rows = board.size
    picture = np.full((rows * _PITCH + 2 * _BORDER, columns * _PITCH + 2 * _BORDER, 3), 255, np.uint8)

    def paste(piece: Picture, left: float, top: float, side: float) -> None:
        x, y, pixels = round(left * _PITCH) + _BORDER, round(top * _PITCH) + _BORDER, round(side * _PITCH)
        picture[y : y + pixels, x : x + pixels] = in_colour(resized(piece, pixels, pixels))

    for square, kind in board.kinds.items():
        paste(square_picture(square, kind), *column_and_row(square), 1)
    for marker in markers.layout(columns, rows):
        cells = np.where(marker.black_cells(), 0, 255).astype(np.uint8)
        paste(cells.repeat(20, 0).repeat(20, 1), marker.left, marker.top, markers.SIZE)
    return picture


@cache
def _print(face: Face) -> Picture:
    return raster(clouds.card(face), _CARD)


def _draw_card(board: Picture, square: Square, card: Laid) -> None:
    middle = (_CARD - 1) / 2
    pose = np.asarray(cv2.getRotationMatrix2D((middle, middle), -(card.degrees + card.skew), 1), float)
    pose[:, 2] += (np.add(column_and_row(square), card.offset) + 0.5) * _PITCH + _BORDER - middle
    size = (board.shape[1], board.shape[0])
    cv2.warpAffine(_print(card.face), pose, size, dst=board, borderMode=cv2.BORDER_TRANSPARENT)


def _photograph(board: Picture) -> Picture:
    height, width = board.shape[:2]
    outline = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    lens = cv2.getPerspectiveTransform(outline, np.array(_OUTLINE, np.float32))
    seen = cv2.GaussianBlur(
        cv2.warpPerspective(board, lens, (WIDTH, HEIGHT), borderValue=_TABLE_TOP), (0, 0), 0.8
    )
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    lamp = 0.98 - 0.45 * (((x - 0.35 * WIDTH) / WIDTH) ** 2 + ((y - 0.3 * HEIGHT) / HEIGHT) ** 2)
    return np.asarray(seen * lamp.astype(np.float32)[..., None], np.uint8)
