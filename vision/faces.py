"""The pictures of a set's faces, in every turn, made ready to be compared."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.appearance import CROP, INNER, Planes, appearance, directions
from vision.pictures import Picture, resized
from vision.pose import Aligner, Patch, Pose

TURNS = (0, 90, 180, 270)

WHOLE = round(CROP / INNER)
"""The side of a whole card, at the crop's scale."""
CENTRED = Pose(1, complex(WHOLE - 1, WHOLE - 1) / 2)

# How far out of true a picture may have been cut.
_MOST_MISCUT = 0.15


class Face(NamedTuple):
    """A name may have several pictures, as when its cards differ."""

    name: str
    picture: Picture
    period: int = 360  # the least turn that changes nothing that matters, such as 180 for a straight road
    sheets: tuple[str, ...] = ()  # given for sheets that hide the whole card, which then stand in for a face


class View:
    """One picture of a face, in one turn."""

    def __init__(self, face: Face, turn: int) -> None:
        self.name, self.turn, self.sheets = face.name, turn, face.sheets
        self.meaning = (face.name, turn % face.period, face.sheets)
        self.whole = np.ascontiguousarray(np.rot90(resized(face.picture, WHOLE, WHOLE), -turn // 90))
        self.crop = Patch(self.whole).crop(CENTRED)
        self._registered: dict[View, Pose] = {}

    @cached_property
    def aligner(self) -> Aligner:
        return Aligner(self.crop)

    def as_cut(self, other: "View") -> Planes:
        """The other's picture, moved to lie on this one: those from photos are never cut quite alike."""
        if other not in self._registered:
            self._registered[other] = CENTRED if other is self else self._register(other)
        pose = self._registered[other]
        return other.crop if pose is CENTRED else Patch(other.whole).crop(pose)

    def _register(self, other: "View") -> Pose:
        patch = Patch(other.whole)
        pose = self.aligner.refined(patch, CENTRED)
        if pose.distance(CENTRED) > _MOST_MISCUT:
            return CENTRED
        own, before, after = directions(appearance(np.array([self.crop, other.crop, patch.crop(pose)])))
        return pose if 1 - own @ after < 0.8 * (1 - own @ before) else CENTRED


class Views:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.all = [View(face, turn) for face in faces for turn in TURNS]
        self.named = {face.name: [view for view in self.all if view.name == face.name] for face in faces}
        crops = np.array([view.crop for view in self.all], np.float32).reshape(-1, 3, CROP, CROP)
        self._directions = directions(appearance(crops, blur=0.7)[..., ::2, ::2])

    def ranked(self, look: Planes, visible: Planes | float = 1) -> list[View]:
        """By likeness to a card that has been aligned already, likest first."""
        scores = self._directions @ directions((look * visible)[..., ::2, ::2])
        return [self.all[index] for index in np.argsort(-scores)]
