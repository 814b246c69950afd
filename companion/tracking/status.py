"""This module defines what passes between the tracker and the rest of the program."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from companion.devices.cues import Cues
from companion.devices.devices import DeviceStatus
from companion.devices.link import BoardState
from companion.games.base.message import Message
from companion.squares import Square
from companion.tracking.camera_state import NO_HINTS, BoardModel, CameraState, Hints
from companion.tracking.observation import NOTHING, Observation
from companion.tracking.socket_map import SocketMap


class TableStatus(NamedTuple):
    """A TableStatus is the table as one round of the tracker found it. It never changes."""

    at: float
    model: BoardModel
    devices: DeviceStatus
    socket_map: SocketMap

    squares: Observation = NOTHING
    """This is what lies on each square, by all the sensors together. It is what a game goes by."""
    readers: Observation | None = None  # by the readers alone, or None while they do not answer
    tags: Observation = NOTHING  # the readers' reports as they come, with no waiting for rest
    camera: CameraState | None = None  # the newest frame or photo
    hints: Hints = NO_HINTS
    filming: bool = False  # whether frames are coming from a camera
    camera_fault: Message | None = None  # why they are not, if they should be
    problems: tuple[Message, ...] = ()  # the sensors that are out, for the table screen

    noticed_until: float = -math.inf  # whatever was done before this has at least begun to show
    seen_until: float = -math.inf  # as that, but it stands still while no sensor sees the table
    by_photo: bool = False  # whether only photos show the table, or nothing has yet
    lost_at: float = -math.inf  # when the sensor that sees most was last found to be gone

    buttons: tuple[int | None, ...] = ()  # pressed in this round: a seat's, or None for End turn
    taps: tuple[bytes, ...] = ()  # on the pad, in this round
    paused: bool = False  # while the table is being set up

    cues: Cues = Cues()
    failure: Message | None = None  # while every round fails

    @property
    def board(self) -> BoardState | None:
        """Returns the reader board's last full report, or None while it does not answer."""
        return self.devices.board.state if self.devices.board else None

    @property
    def can_follow_games(self) -> bool:
        board, devices = self.devices.board, self.devices
        return bool((board and board.port_name) or devices.panel or devices.has_camera or self.camera)


class Focus(NamedTuple):
    """A Focus is what a follower asks the tracker to look for in the next round."""

    model: BoardModel
    tapped: Mapping[str, Collection[Square]] = {}  # as `Hints.taps`
    pressed_at: float = math.inf  # of a press that awaits the sensors. What is done after it is kept back.
    one_field: bool = False  # whether only one reader may be on at a time


class Follower(Protocol):
    """A Follower gives meaning to what lies on the table. It is called only from the tracker's thread."""

    def focus(self, now: float) -> Focus:
        """Says what to look for."""

    def step(self, status: TableStatus) -> Cues:
        """Acts on what was found, and says what the outputs should show."""
