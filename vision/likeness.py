"""Tells whether two pictures show the same print, by the spot at which they differ most.

The comparator chooses among faces that it was given. This needs no rival, so it also notices a twin that
nobody has named.
"""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.features import Floats, Patch, blurred, in_patch
from vision.grid import MARGIN, SQUARE
from vision.lighting import card_colours, relit
from vision.pictures import Picture, resized
from vision.pose import Pose
from vision.templates import ROTATIONS, FacePicture, Template, TemplateMatch

SAME = 0.125
"""Two prints are the same if no spot differs by more than this, in log colours."""

_NEAR = np.ones((3, 3), np.uint8)
_BROADEST_MARK = 17  # pixels
_LENIENCE = 1.5  # for each unit of contrast that both pictures have at a spot
_UNLIKE, _CLOSE_BEHIND = 0.45, 0.15  # a correlation, and a difference of two


class Likeness(NamedTuple):
    """A Likeness says how nearly one picture is another, in the rotation that suits it best."""

    difference: float  # over 1 if they are not even roughly alike
    rotation: int  # in degrees clockwise from the other


class Print:
    """A Print is a picture of one card, made ready to be compared with others."""

    def __init__(self, picture: Picture) -> None:
        self.templates = [Template(FacePicture("", picture), rotation) for rotation in ROTATIONS]

    @cached_property
    def patch(self) -> Patch:
        square = resized(self.templates[0].face.picture, SQUARE, SQUARE)
        return Patch(np.pad(square, ((MARGIN,) * 2, (MARGIN,) * 2, (0, 0)), "edge"))

    def likeness_to(self, other: "Print") -> Likeness:
        glances = [it.at(self.patch, Pose()) for it in other.templates]
        best = max(glances, key=lambda it: it.correlation)
        if best.correlation < _UNLIKE:
            return Likeness(2 - best.correlation, best.template.rotation)
        close = (it.template for it in glances if it.correlation > best.correlation - _CLOSE_BEHIND)
        return min(
            Likeness(difference(self.patch, it.aligned(self.patch, Pose())), it.rotation) for it in close
        )


def difference(patch: Patch, match: TemplateMatch) -> float:
    """Returns by how much a card differs from a template at its worst spot, whatever the light."""
    seen = card_colours(in_patch(match.pose).cut(patch.picture, 128))
    known = card_colours(match.template.picture)
    seen = relit(seen, known, _BROADEST_MARK)
    apart = blurred(np.maximum(_beyond(seen, known), _beyond(known, seen)), 1.5)
    # Where both have bold print, a little blur or shift makes a difference of its own.
    boldness = np.minimum(_boldness(seen), _boldness(known))
    return float((apart / (1 + _LENIENCE * boldness)).max())


def _boldness(colours: Floats) -> Floats:
    return blurred(np.linalg.norm(cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, _NEAR), axis=2), 1.5)


def _beyond(one: Floats, other: Floats) -> Floats:
    """Returns how far each pixel's colour is from all that lie within a pixel of it in the other picture."""
    outside = np.maximum(one - cv2.dilate(other, _NEAR), cv2.erode(other, _NEAR) - one).clip(0)
    return np.asarray(np.sqrt(np.einsum("yxc,yxc->yx", outside, outside)), np.float32)
