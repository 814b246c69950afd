"""This module reads a position from a photo, in the process that decodes it."""

from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.games.base.message import Json
from companion.games.wizard.disputes import report
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.header import House
from companion.games.wizard.rules.view import card_view
from companion.storage.calibration import Corners, Taught
from companion.web.photos import decoded

if TYPE_CHECKING:
    from vision.pictures import Picture

_PREVIEW_SIDE = 2000  # pixels: enough to be read again, once corners have been dragged on it


class ReadPosition(NamedTuple):
    """This job answers the desk. With `preview`, the photo comes back too, even if it shows no board."""

    data: bytes
    edition: Edition
    taught: Sequence[Taught]
    corners: Corners | None
    preview: bool

    def run(self) -> Json:
        photo = decoded(self.data)
        # Only now, so that OpenCV takes its memory after the decoder has given its own back.
        from companion.games.wizard.photos import NoBoard, position_in_photo
        from vision.pictures import encode, within

        def as_text(picture: "Picture") -> str:
            return b64encode(encode(picture, ".jpg")).decode()

        preview = {"preview": as_text(within(photo, _PREVIEW_SIDE))} if self.preview else {}
        try:
            board, unsure, straightened, corners = position_in_photo(
                photo, self.edition, self.taught, self.corners
            )
        except NoBoard:
            if preview:
                return {"position": None, "map": self.edition.map.rows, **preview}
            raise
        return {
            "position": report.as_position(board, House()),
            "unsure": list(unsure),
            "likely": {at: [card and card_view(card) for card in cards] for at, cards in unsure.items()},
            "photo": as_text(straightened),
            "corners": corners,
            **preview,
        }
