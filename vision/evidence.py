"""Weighs an aligned crop against pictures of what it might be."""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.appearance import CROP, Planes, appearance, directions, energy, smooth

BLURS = (0.0, 0.8, 1.4, 2.2, 3.2)  # in pixels of the crop

# Two pictures are alike if their greatest local difference is under this share of the boldest detail.
_ALIKE = 0.06
# Where two pictures differ, the crop must lie this near the one, on the way to the other...
_MOST_LEANING = 0.36
# ...and what is left over must be small beside their difference, as it is not when a finger lies there.
_MOST_MISFIT = 0.75
_LEAST_AGREEMENT = 0.5
_SPOT = 2.0  # pixels: the size of a small mark
_AREA = CROP / 8  # and of a fingertip


_FADING = np.clip((CROP / 2 - abs(np.arange(CROP, dtype=np.float32) - (CROP - 1) / 2)) / 4, 0, 1) ** 2
_INSIDE = np.outer(_FADING, _FADING)  # a rounded corner or a neighbour's edge may show at the very rim


class Verdict(Enum):
    ALIKE = auto()
    BEATEN = auto()  # the crop is surely the champion, and not this rival
    OPEN = auto()


class Fit(NamedTuple):
    match: float  # a correlation
    foreign: float  # the share of the card that shows something else


class Evidence:
    """A crop, with its contrast brought to that of the picture that it is taken for: the champion."""

    def __init__(self, crop: Planes, champion: Planes) -> None:
        self._crop = crop
        look, sharp = appearance(np.array([crop, champion]))
        blurred = _blurred(sharp, BLURS)
        best = int((directions(blurred) @ directions(look)).argmax())
        if best == 0:  # the picture may be the softer of the two
            softened = _blurred(look, BLURS[:-1])
            look = softened[(directions(softened) @ directions(sharp)).argmax()]
        self.blur, self.expected = BLURS[best], appearance(champion, BLURS[best]) if best else sharp
        self.contrast = float(np.sqrt(energy(look).mean()))
        self.observed = self._levelled(look)

    def _levelled(self, look: Planes) -> Planes:
        """Glare takes more contrast from one side of a card than the other, and more colour than shade."""
        expected = self.expected
        shade, colour = (_gain(look[part], expected[part]) for part in (slice(0, 1), slice(1, 3)))
        shade = max(shade, 1e-3)
        look = (
            look / np.array([shade, *[np.clip(colour, shade / 2, shade * 2)] * 2], np.float32)[:, None, None]
        )
        shared, own = smooth(np.array([(look * expected).sum(axis=0), energy(expected)]), CROP / 5)
        prior = 0.3 * own.mean() + 1e-6
        return np.asarray(look / np.clip((shared + prior) / (own + prior), 0.6, 1.6), np.float32)

    @cached_property
    def unexplained(self) -> Planes:
        """For the area round each pixel, as a share of the champion's mean detail."""
        misfit = np.asarray(energy(self.observed - self.expected) * _INSIDE, np.float32)
        return smooth(misfit / (float(energy(self.expected).mean()) + 1e-6), _AREA)

    def fit(self, hidden: Planes) -> "Fit":
        """Judged on what is not hidden, nor near enough to take its light from what is."""
        counted = _INSIDE * np.clip(1 - 2.5 * smooth(hidden, _SPOT), 0, 1)
        products = (
            np.array(
                [(self.observed * self.expected).sum(axis=0), energy(self.observed), energy(self.expected)]
            )
            * counted
        )
        shared, seen, own = products.sum(axis=(1, 2)) + 1e-9
        near_shared, near_seen, near_own = smooth(products, _AREA * 0.7)
        floor = 0.1 * own / counted.sum()  # where both are flat, they agree
        agreement = (near_shared + floor) / np.sqrt((near_seen + floor) * (near_own + floor))
        return Fit(
            float(shared / np.sqrt(seen * own)),
            float(((agreement < _LEAST_AGREEMENT) * counted).sum() / counted.sum()),
        )

    def contest(self, pictures: Planes) -> tuple[int, "Evidence", list[Verdict]]:
        """The likest picture, the evidence for it, and how each fares against it. Put the champion first."""
        looks = self._looks(pictures)
        if best := int((directions(looks) @ directions(self.observed)).argmax()):
            evidence = Evidence(self._crop, pictures[best])
            return best, evidence, evidence.against(pictures)
        return 0, self, self._verdicts(looks)

    def against(self, rivals: Planes) -> list[Verdict]:
        return self._verdicts(self._looks(rivals))

    def _verdicts(self, rivals: Planes) -> list[Verdict]:
        """Each is judged only where it differs from the champion, or one star would drown in the rest."""
        differences = rivals - self.expected
        left_over = self.observed - self.expected
        squares = energy(differences)
        weights = smooth(squares, _SPOT)
        alike = weights.max(axis=(1, 2)) <= _ALIKE * smooth(energy(self.expected), _SPOT).max()
        whole = np.einsum("ryx,ryx->r", weights, squares) + 1e-9
        leanings = (
            np.einsum("ryx,ryx->r", weights, np.einsum("rcyx,cyx->ryx", differences, left_over)) / whole
        )
        misfits = np.einsum("ryx,yx->r", weights, energy(left_over)) / whole
        return [_verdict(*figures) for figures in zip(alike, leanings, misfits, strict=True)]

    def _looks(self, pictures: Planes) -> Planes:
        return appearance(pictures, self.blur)


def _blurred(look: Planes, blurs: tuple[float, ...]) -> Planes:
    return np.array([smooth(look, blur) if blur else look for blur in blurs])


def _gain(look: Planes, expected: Planes) -> float:
    return float((look * expected).sum() / ((expected**2).sum() + 1e-6))


def _verdict(alike: bool, leaning: float, misfit: float) -> Verdict:
    if alike:
        return Verdict.ALIKE
    return Verdict.BEATEN if leaning < _MOST_LEANING and misfit < _MOST_MISFIT else Verdict.OPEN
