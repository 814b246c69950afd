"""This module holds the job that decodes a phone's frame. It is small, since its process stays running."""

from io import BytesIO
from typing import NamedTuple

from companion.games.base.errors import BadInput

MAX_FRAME_SIDE = 1920
_LEAST_SIDE = 120


class Pixels(NamedTuple):
    """Pixels are a picture's blue, green and red, row by row."""

    data: bytes
    width: int
    height: int


class DecodeJpeg(NamedTuple):
    """This job decodes a JPEG such as a browser writes, and refuses anything else."""

    data: bytes

    def run(self) -> Pixels:
        from PIL import Image  # which the server itself does without

        try:
            with Image.open(BytesIO(self.data), formats=("JPEG",)) as image:
                if max(image.size) > MAX_FRAME_SIDE or min(image.size) < _LEAST_SIDE:
                    raise _wrong_size()
                # A progressive JPEG can hold thousands of scans, each as slow as a frame.
                if image.mode != "RGB" or image.info.get("progressive"):
                    raise BadInput("phone.broken-frame")
                return Pixels(image.tobytes("raw", "BGR"), *image.size)
        except BadInput:
            raise
        except Image.DecompressionBombError:
            raise _wrong_size() from None
        except (OSError, SyntaxError, ValueError):
            raise BadInput("phone.broken-frame") from None


def _wrong_size() -> BadInput:
    return BadInput("phone.frame-size", least=_LEAST_SIDE, most=MAX_FRAME_SIDE)
