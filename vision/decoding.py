"""Decodes picture files at the size that is needed, within a bound on memory.

It does without OpenCV, so that a process need not hold that library and a large picture at the same time.
"""

import math
import os
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, JpegImagePlugin

PHOTO_SIDE = 3200
"""A larger picture is scaled down by a whole factor, to at most this many pixels a side."""

# Each limit, in millions of pixels, keeps its decoder to about 200 MB.
_LIMITS = {"JPEG": 64, "progressive JPEG": 50, "HEIC": 50, "long HEIC": 35, "PNG": 33, "BMP": 33}
_OTHER_LIMIT = 13
_LONG_HEIC_BYTES = 10_000_000  # the file itself is held three times over while it is decoded
_STRIP_ROWS = 64
# Each Exif orientation maps to its right angles anticlockwise, and then -1 to mirror left and right.
_UPRIGHT = {2: (0, -1), 3: (2, 1), 4: (2, -1), 5: (3, -1), 6: (3, 1), 7: (1, -1), 8: (1, 1)}

# This caps libjpeg's memory for a JPEG with one scan for each colour, which its header does not reveal.
os.environ.setdefault("JPEGMEM", "170M")


class NotAPicture(ValueError):
    """NotAPicture means that the bytes are damaged, or in no format that can be decoded."""


class PictureTooLarge(ValueError):
    """PictureTooLarge means that decoding the picture would take too much memory."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        """This is the limit for that kind of picture, in millions of pixels."""


class Decoded(NamedTuple):
    """A Decoded is a picture, with the factor by which it was scaled down."""

    picture: NDArray[np.uint8]
    scale: float  # its size over that of the file's picture


def decode(data: bytes, keep_alpha: bool = False) -> NDArray[np.uint8]:
    return decode_within(data, PHOTO_SIDE, keep_alpha).picture


def decode_within(data: bytes, side: int, keep_alpha: bool = False) -> Decoded:
    """Returns an upright picture. What is transparent becomes white, unless a fourth channel is kept."""
    try:
        if pillow_heif.is_supported(data):
            return _heic(data, side, keep_alpha)
        # OpenCV would allocate before it knows the size, and accept a JPEG that is cut short.
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP", "TIFF")) as image:
            return _other(image, side, keep_alpha)
    except PictureTooLarge:
        raise
    except Image.DecompressionBombError:
        raise PictureTooLarge(max(_LIMITS.values())) from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        raise NotAPicture from error


def _heic(data: bytes, side: int, keep_alpha: bool) -> Decoded:
    """Decodes HEIC without Pillow's plug-in, which would make a second copy at full size."""
    heif = pillow_heif.open_heif(data)
    is_usual = (heif.info["bit_depth"], heif.info.get("chroma"), heif.has_alpha) == (8, 420, False)
    usual_kind = "HEIC" if len(data) <= _LONG_HEIC_BYTES else "long HEIC"
    _check_size(heif.size, usual_kind if is_usual else "other")
    pixels = np.asarray(heif)
    small = _reduced(heif.size, side, keep_alpha, lambda top, bottom: Image.fromarray(pixels[top:bottom]))
    return Decoded(small, max(small.shape[:2]) / max(heif.size))


def _other(image: Image.Image, side: int, keep_alpha: bool) -> Decoded:
    _check_size(image.size, _kind(image))
    whole = max(image.size)
    image.draft(None, (math.ceil(image.width * side / whole / 2), math.ceil(image.height * side / whole / 2)))
    image.load()
    small = _reduced(
        image.size, side, keep_alpha, lambda top, bottom: image.crop((0, top, image.width, bottom))
    )
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation in _UPRIGHT:
        quarters, step = _UPRIGHT[orientation]
        small = np.ascontiguousarray(np.rot90(small, quarters)[:, ::step])
    return Decoded(small, max(small.shape[:2]) / whole)


def _reduced(
    size: tuple[int, int], side: int, keep_alpha: bool, strip: Callable[[int, int], Image.Image]
) -> NDArray[np.uint8]:
    """Scales a picture down in strips, since converting and reducing each make a copy of their input."""
    factor = math.ceil(max(size) / side)
    width, height = (math.ceil(it / factor) for it in size)
    channels = [2, 1, 0, 3] if keep_alpha else [2, 1, 0]
    small = np.empty((height, width, len(channels)), np.uint8)
    for top in range(0, height, _STRIP_ROWS):
        rows = _eight_bit(strip(top * factor, min((top + _STRIP_ROWS) * factor, size[1])))
        rows = rows.convert("RGBA").reduce(factor)
        if not keep_alpha:
            rows = Image.alpha_composite(Image.new("RGBA", rows.size, "white"), rows)
        small[top : top + _STRIP_ROWS] = np.asarray(rows)[..., channels]
    return small


def _kind(image: Image.Image) -> str | None:
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return image.format
    if not image.info.get("progressive"):
        return "JPEG"
    has_coarse_colour = JpegImagePlugin.get_sampling(image) == 2
    return "progressive JPEG" if has_coarse_colour or image.mode == "L" else "other"


def _check_size(size: tuple[int, int], kind: str | None) -> None:
    if math.prod(size) > (limit := _LIMITS.get(kind or "", _OTHER_LIMIT)) * 1_000_000 or max(size) > 65_535:
        raise PictureTooLarge(limit)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scales 16 bits down, which `convert` would clip."""
    is_deep = image.mode.startswith("I")
    return Image.fromarray(np.asarray(np.asarray(image) >> 8, np.uint8)) if is_deep else image
