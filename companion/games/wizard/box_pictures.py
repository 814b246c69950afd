"""This module checks a box file's pictures. It decodes a stranger's bytes, so only a job may use it."""

from collections.abc import Sequence
from io import BytesIO

from PIL.PngImagePlugin import PngImageFile

from companion.games.base.errors import BadInput, located
from companion.games.base.message import quoted
from companion.games.wizard.photos import board_reader
from companion.games.wizard.rules.edition import Edition
from companion.storage.calibration import Taught
from vision.decoding import NotAPicture, decode
from vision.pictures import encode, within

LEAST_SIDE, MAX_SIDE = 16, 512

_KEPT_SIDE = 128  # more than the reader looks at
_MOST_OBLONG = 1.25


def usable(edition: Edition, pictures: Sequence[tuple[str, Taught]]) -> list[Taught]:
    """Returns the pictures encoded afresh, so that the server never decodes a byte of the file's own."""
    taught = []
    for file, picture in pictures:
        with located(quoted(file)):
            taught.append(picture._replace(png=_encoded_afresh(picture)))
    board_reader(edition, taught)  # if they can crash a reader, they do so here and not in the tracker
    return taught


def _encoded_afresh(taught: Taught) -> bytes:
    is_sheets = taught.kind == "sheets"
    width, height = _size(taught.png)
    short, long = sorted((width, height))
    if short < LEAST_SIDE or long > min(MAX_SIDE, _MOST_OBLONG * short):
        raise BadInput("box.file.picture-size", width=width, height=height, least=LEAST_SIDE, most=MAX_SIDE)
    try:
        picture = within(decode(taught.png, keep_alpha=is_sheets), _KEPT_SIDE)
    except NotAPicture:
        raise BadInput("box.file.not-png") from None
    if is_sheets and not picture[..., 3].any():
        raise BadInput("box.file.clear-sheet")
    return encode(picture, ".png")


def _size(png: bytes) -> tuple[int, int]:
    """Returns a picture's width and height, without decoding it."""
    try:
        with PngImageFile(BytesIO(png)) as image:
            return image.size
    except (OSError, SyntaxError, ValueError):
        raise BadInput("box.file.not-png") from None
