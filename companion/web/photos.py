"""This module decodes each uploaded photo in a process of its own, so that none can stop the games."""

import threading
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

from pydantic import Field

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message
from companion.games.base.schema import Model
from companion.storage.calibration import Corners
from companion.worker import Job, WorkerFailed, run_once

if TYPE_CHECKING:
    from vision.pictures import Picture

T = TypeVar("T")
Share = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1, le=2)]


_one_at_a_time = threading.Lock()


class Outline(Model):
    """An Outline is the board's four corners as they were dragged on a picture."""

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
        return decoded(self.data)


def decoded(data: bytes) -> "Picture":
    from companion.pictures import read_picture  # which the server itself does without

    return read_picture(data).picture
