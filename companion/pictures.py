"""Pictures from outside, and why one is refused."""

from companion.games.errors import BadInput
from vision import pictures
from vision.pictures import Picture


def read_picture(data: bytes, keep_alpha: bool = False) -> Picture:
    try:
        return pictures.decode(data, keep_alpha)
    except pictures.PictureTooLarge:
        raise BadInput("input.picture.too-large", limit=pictures.MAX_PIXELS // 1_000_000) from None
    except pictures.NotAPicture:
        raise BadInput("input.picture.not-one") from None
