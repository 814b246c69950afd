"""This module decodes pictures from outside, and says why one is refused."""

from companion.games.base.errors import BadInput
from vision.decoding import PHOTO_SIDE, Decoded, NotAPicture, PictureTooLarge, decode_within


def read_picture(data: bytes, side: int = PHOTO_SIDE, keep_alpha: bool = False) -> Decoded:
    try:
        return decode_within(data, side, keep_alpha)
    except PictureTooLarge as error:
        raise BadInput("input.picture.too-large", limit=error.limit) from None
    except NotAPicture:
        raise BadInput("input.picture.not-one") from None
