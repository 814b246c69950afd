"""Draws a stack of sheets on a picture of a card."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.pictures import Picture, resized
from vision.pose import Pose


class Sprite(NamedTuple):
    """A Sprite is a small picture with a pose. Its colours are premultiplied by its opacity."""

    picture: Picture
    pose: Pose

    def seen_in(self, frame: Pose, pixels: int) -> Picture:
        """Draws the sprite alone, in a frame that lies on the same thing as it does."""
        large = self.pose.inverse().compose(frame).cut(self.picture, 2 * pixels, cv2.BORDER_CONSTANT)
        return resized(large, pixels, pixels)

    def laid_on(self, under: Picture, frame: Pose) -> Picture:
        over = self.seen_in(frame, len(under))
        return np.asarray(over + under * (1 - over[..., 3:] / np.float32(255)), np.uint8)
