"""Settles close calls by a second look at a part of a square."""

import numpy as np

from vision.comparator import CROP, CROP_SPAN, Comparisons, Pair, compare, crop, framed
from vision.features import OPPONENT, Floats, Patch, blurred, log_colours, unit
from vision.pictures import Picture
from vision.pose import Pose
from vision.templates import TemplateMatch

_AROUND_A_MARK, _MARK, _MIDDLE, _EDGE = 0.35, 0.15, 0.7, 0.08  # of a card
_MOST_COVERED = 0.3
_BLURS = (1, 2, 3.5)  # sigmas, in a crop's pixels
_DISC = np.hypot(*np.indices((CROP, CROP)) - (CROP - 1) / 2) < 0.45 * CROP


class Difference:
    """A Difference is the place at which the pictures of two rival matches differ most."""

    def __init__(self, one: TemplateMatch, other: TemplateMatch) -> None:
        self._pose, own = one.pose, one.template.picture
        self._pictures = own, other.pose.inverse().compose(one.pose).cut(other.template.picture, len(own))
        side, edge = len(own), round(_EDGE * len(own))
        apart = blurred(np.subtract(*map(log_colours, self._pictures)), side / 48)
        strength = blurred(np.square(apart).sum(axis=2), side / 24)[edge:-edge, edge:-edge]
        row, column = divmod(int(strength.argmax()), len(strength))
        self._place = (complex(column, row) + (edge + 0.5) * (1 + 1j)) / side - (0.5 + 0.5j)

    def is_hidden(self, covered: Floats) -> bool:
        return bool(Pose(_MARK / CROP_SPAN, self._place / CROP_SPAN).cut(covered, 3).max() > _MOST_COVERED)

    def lead(self, patch: Patch) -> float:
        """Returns by how much less misfit the first rival has there."""
        reach = (1 - _AROUND_A_MARK) / 2
        window = Pose(_AROUND_A_MARK, complex(*np.clip((self._place.real, self._place.imag), -reach, reach)))
        own, others = _compared(patch, self._pose, window, *self._pictures).misfit
        return float(others - own)


def belief_in_middle(patch: Patch, match: TemplateMatch) -> float:
    """Returns the belief in a match by its middle alone, since a card's edges can pass for grid lines."""
    return float(_compared(patch, match.pose, Pose(_MIDDLE), match.template.picture).believed[0])


def residual(pair: Pair) -> float:
    """Returns the share of a crop's variance that its picture does not explain, however it is blurred."""
    opacity = pair.expected[..., 3:].astype(np.float32) / 255
    inside = (opacity[..., 0] == 1) & _DISC
    if not inside.any():
        return 1
    seen, picture = _centred(pair.crop[inside]), np.dstack([pair.expected[..., :3] * opacity, opacity])
    softened = (blurred(picture, sigma)[inside] for sigma in _BLURS)
    correlation = max(seen @ _centred(it[:, :3] / it[:, 3:]) for it in softened)
    return 1 - max(float(correlation), 0) ** 2


def _centred(pixels: Floats | Picture) -> Floats:
    return unit(((pixels - pixels.mean(axis=0)) @ OPPONENT.T).ravel())


def _compared(patch: Patch, pose: Pose, window: Pose, *pictures: Picture) -> Comparisons:
    seen = crop(patch, pose.compose(window))
    return compare([Pair(seen, framed(window.cut(it, 2 * CROP))) for it in pictures])
