"""The hardware of one table. Any part may be missing."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.devices.link import BoardState
from companion.devices.pad import Pad
from companion.devices.reader_board import ReaderBoard
from companion.games.base.message import Message
from companion.games.wizard.rules.edition import Edition, default_edition
from companion.sensing.wiring import Surface, Wiring
from companion.storage.calibration import Calibration

if TYPE_CHECKING:
    from companion.devices.panel import Panel
    from companion.sensing.camera.eye import Eye

POLL_SECONDS = 0.03


@dataclass
class Rig:
    calibration: Calibration
    board: ReaderBoard | None = None
    pad: Pad | None = None
    panel: "Panel | None" = None
    eye: "Eye | None" = None
    edition: Edition = field(default_factory=default_edition)  # what lies on the table when no game says
    fields: int = 1  # as configured
    failures: dict[str, Message] = field(default_factory=dict)  # of parts that could not be started
    loop_failure: Message | None = None  # while every round of the sensing loop fails
    _wiring: Wiring | None = field(default=None, init=False)

    @property
    def wiring(self) -> Wiring:
        if self._wiring is None or self._wiring.ties is not self.calibration.ties:
            self._wiring = Wiring(self.calibration.ties)
        return self._wiring

    @property
    def state(self) -> BoardState | None:
        return self.board.link.state if self.board else None

    @property
    def surface(self) -> Surface | None:
        state = self.state
        return self.wiring.surface(state) if state else None

    @property
    def has_had_board(self) -> bool:
        return bool(self.board and self.board.port_name)

    @property
    def can_follow_games(self) -> bool:
        return bool(self.has_had_board or self.panel or self.eye)

    def open_eye(self) -> "Eye":
        """For a photo, which needs no camera to have been set up."""
        from companion.sensing.camera.eye import Eye

        self.eye = self.eye or Eye(None, self.calibration)
        return self.eye

    def poll(self, now: float, wiring_in_doubt: bool = False) -> None:
        if self.board:
            may_overlap = self.wiring.keeps_fields_apart and not wiring_in_doubt
            self.board.link.fields = self.fields if may_overlap else 1
            self.board.poll(now)
