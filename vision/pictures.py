"""Brings pictures into the one form that `vision` works on: upright, 8-bit, and blue, green and red."""

from io import BytesIO
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Picture: TypeAlias = NDArray[np.uint8]

MAX_PIXELS = 64_000_000


class NotAPicture(ValueError):
    pass


class PictureTooLarge(ValueError):
    pass


def decode(data: bytes, keep_alpha: bool = False) -> Picture:
    """With `keep_alpha` there is a fourth channel. Otherwise what is transparent becomes white."""
    # Pillow and not OpenCV, which allocates before it knows the size and accepts a JPEG that is cut short.
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP", "TIFF")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise PictureTooLarge
            return _channels(ImageOps.exif_transpose(image), keep_alpha)
    except (Image.DecompressionBombError, PictureTooLarge):
        raise PictureTooLarge from None
    except (OSError, SyntaxError, ValueError) as error:
        raise NotAPicture from error


def encode(picture: Picture, suffix: str) -> bytes:
    return cv2.imencode(suffix, picture)[1].tobytes()


def in_colour(frame: Picture) -> Picture:
    """A camera frame of one, three or four channels, as three."""
    if frame.ndim == 3 and frame.shape[2] == 3:
        return frame
    conversion = cv2.COLOR_BGRA2BGR if frame.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR
    return np.asarray(cv2.cvtColor(frame, conversion), np.uint8)


def is_grey(picture: Picture) -> bool:
    return bool(np.ptp(picture[::3, ::3, :3], axis=2).max() <= 2)


def without_colour(picture: Picture) -> Picture:
    """It keeps its three channels, and a fourth if it has one."""
    return np.dstack([in_colour(grey(picture)), picture[..., 3:]])


def resized(picture: Picture, width: int, height: int) -> Picture:
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def within(picture: Picture, longest_side: int) -> Picture:
    height, width = picture.shape[:2]
    scale = longest_side / max(width, height)
    return (
        picture
        if scale >= 1
        else resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
    )


def grey(frame: Picture) -> Picture:
    return frame if frame.ndim == 2 else np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8)


def _channels(image: Image.Image, keep_alpha: bool) -> Picture:
    if image.mode.startswith("I"):  # `convert` would clip 16 bits, not scale them
        image = Image.fromarray(np.asarray(np.asarray(image) >> 8, np.uint8))
    if keep_alpha:
        return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGBA")), cv2.COLOR_RGBA2BGRA), np.uint8)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
