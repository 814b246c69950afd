"""Decodes pictures into the one form that the rest of `vision` works on: upright, grey and 8-bit."""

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


def decode(data: bytes) -> Picture:
    # Pillow and not OpenCV, which allocates before it knows the size and accepts a JPEG that is cut short.
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP", "TIFF")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise PictureTooLarge
            return _flattened(ImageOps.exif_transpose(image))
    except (Image.DecompressionBombError, PictureTooLarge):
        raise PictureTooLarge from None
    except (OSError, SyntaxError, ValueError) as error:
        raise NotAPicture from error


def grey(frame: Picture) -> Picture:
    """A camera frame of one, three or four channels, as grey."""
    return frame if frame.ndim == 2 else np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8)


def _flattened(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):
        return np.asarray(np.asarray(image) >> 8, np.uint8)  # `convert` would clip 16 bits, not scale them
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))
