"""Holds the peer for reading cards, plain correlation, and prints how it and our reader compare."""

from collections import Counter

import cv2
import numpy as np

from vision.board import BoardReading, Reading
from vision.grid import PATCH, SQUARE
from vision.pictures import resized

_PITCH, _SIZES, _MIDDLE = 40, (0.86, 1), 30
_LEAST, _CLEARLY_BETTER = 0.4, 0.05


class PlainCorrelation:
    """PlainCorrelation takes the best face, or a named one unless a rival is clearly better.

    It sees no sheets.
    """

    def __init__(self, pictures):
        """Takes pairs of a name and a picture."""
        self._labels, rows = [], []
        for name, picture in pictures:
            for side in (round(size * _PITCH) for size in _SIZES):
                rim = (side - _MIDDLE) // 2
                middle = resized(picture, side, side)[rim : rim + _MIDDLE, rim : rim + _MIDDLE]
                for rotation in (0, 90, 180, 270):
                    self._labels.append((name, rotation))
                    rows.append(np.rot90(middle, -rotation // 90))
        self._rows = _normalised(np.array(rows))

    def read(self, photo, grid, squares, rough=False):
        return BoardReading(
            grid, {at: self._read(grid.patch(photo, *at), name) for at, name in squares.items()}
        )

    def _read(self, patch, named):
        small = cv2.GaussianBlur(resized(patch, *[PATCH * _PITCH // SQUARE] * 2), (0, 0), 0.5)[6:-6, 6:-6]
        windows = np.lib.stride_tricks.sliding_window_view(small, (_MIDDLE, _MIDDLE, 3))
        scores = (self._rows @ _normalised(windows.reshape(-1, _MIDDLE, _MIDDLE, 3)).T).max(axis=1)
        score, label = max(it for it in zip(scores, self._labels, strict=True) if named in (None, it[1][0]))
        believed = named is None or score > max(_LEAST, scores.max() - _CLEARLY_BETTER)
        return Reading(*label, sheets=()) if believed else Reading()


def _normalised(pictures):
    rows = (pictures - pictures.mean(axis=(1, 2), keepdims=True, dtype=np.float32)).reshape(len(pictures), -1)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def compare(title, readers, cases, scored):
    """Prints what `scored` counts over the cases, for each reader."""
    print(title)
    for name, reader in readers.items():
        counts = sum((scored(reader, case) for case in cases), Counter())
        for work in dict.fromkeys(work for work, _ in sorted(counts)):
            results = {result: number for (kind, result), number in sorted(counts.items()) if kind == work}
            total = sum(results.values())
            shares = ", ".join(
                f"{result} {number} ({number / total:.2%})" for result, number in results.items()
            )
            print(f"  {name}, {work}, of {total}: {shares}", flush=True)
