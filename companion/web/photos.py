"""Handles uploaded photos, each in a process of its own, so that none can starve or stop the games."""

import threading
from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

from pydantic import Field

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Json, Message
from companion.games.base.schema import Model
from companion.games.wizard.disputes import report
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.header import House
from companion.games.wizard.rules.view import card_view
from companion.storage.calibration import Corners, Taught
from companion.worker import Job, WorkerFailed, run_once

if TYPE_CHECKING:
    from vision.pictures import Picture

T = TypeVar("T")
Share = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1, le=2)]

_PREVIEW_SIDE = 2000  # pixels: enough to be read again, once corners have been dragged on it

_one_at_a_time = threading.Lock()


class Outline(Model):
    corners: tuple[tuple[Share, Share], ...] | None = None  # None: go by the markers
    bend: Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-0.1, le=0.7)] = 0

    @property
    def dragged(self) -> Corners | None:
        return None if self.corners is None else Corners(self.corners, self.bend)


def in_own_process(job: Job[T]) -> T:
    with _one_at_a_time, located(Message("input.photo")):
        try:
            return run_once(job)
        except WorkerFailed:
            raise BadInput("input.picture.failed") from None


class DecodeFrame(NamedTuple):
    """This job makes a photo into a frame that can stand in for the camera's."""

    data: bytes

    def run(self) -> "Picture":
        return _decoded(self.data)


class ReadPosition(NamedTuple):
    """This job answers the desk. With `preview`, the photo comes back too, even if it shows no board."""

    data: bytes
    edition: Edition
    taught: Sequence[Taught]
    corners: Corners | None
    preview: bool

    def run(self) -> Json:
        photo = _decoded(self.data)
        # Only now, so that OpenCV takes its memory after the decoder has given its own back.
        from companion.sensing.camera.photo import NoBoard, read_position
        from vision.pictures import encode, within

        def as_text(picture: "Picture") -> str:
            return b64encode(encode(picture, ".jpg")).decode()

        preview = {"preview": as_text(within(photo, _PREVIEW_SIDE))} if self.preview else {}
        try:
            board, unsure, straightened, corners = read_position(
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


def _decoded(data: bytes) -> "Picture":
    from companion.pictures import read_picture  # which the server itself does without

    return read_picture(data).picture
