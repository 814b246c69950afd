"""Observes the table with whatever works: the readers, the camera, and taps on the pad."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.devices.reader_board import ReaderBoard
from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.sensing.camera.glance import Glance, Subject
from companion.sensing.fusion import NOTHING, Fusion
from companion.sensing.observer import Observation, Observer
from companion.sensing.rig import Rig
from companion.sensing.sight import SightObserver
from companion.squares import Square

if TYPE_CHECKING:
    from companion.sensing.camera.eye import Eye

# Beyond a sweep: the firmware's second look at a change, and the serial line.
_REPORT_SECONDS = 0.1


class Sensed(NamedTuple):
    observation: Observation
    readers: Observation | None  # their part in it, if they have one
    problems: list[Message]
    noticed_until: float  # whatever was done before this has at least begun to show
    last_gap: float  # when all the senses last fell silent
    lost_at: float  # when the sense that sees most was last found to be gone
    tapped: Face | None  # the card last named on the pad


class _Report(NamedTuple):
    """Of one sense."""

    observation: Observation | None = None
    lag: float = 0  # the longest that it takes to notice a change
    noticed_until: float = math.inf


class Senses:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._observer, self._sight_observer, self._fusion = Observer(), SightObserver(), Fusion()
        self._tapped: dict[Face, set[Square]] = {}  # with the squares that held a card at the tap
        self._alive_at = self._last_gap = self._link_gap = self._lost_at = -math.inf
        self._lost = False

    def name(self, face: Face) -> None:
        """A card was tapped on the pad, and is about to be laid."""
        glances = self._rig.eye.glances() if self._rig.eye else {}
        taken = {square for square, glance in glances.items() if glance.sure and not glance.empty}
        self._tapped.pop(face, None)
        self._tapped[face] = taken

    def forget_names(self) -> None:
        self._tapped.clear()

    def sense(self, edition: Edition, now: float, done_at: float = math.inf) -> Sensed:
        """What is surely later than `done_at` is kept back."""
        if self._rig.eye:
            self._rig.eye.look(edition, now)
        eye, problems = self._working_eye(now), self._problems(now)
        named: dict[Square, Glance] = {}
        readers = self._by_readers(eye, named, now)
        # A photo is soon out of date, so it never speaks against the readers.
        sees_alone = eye and (readers.observation is None or eye.filming(now))
        sight = self._by_sight(eye if sees_alone else None, edition, named, now)
        self._note_gaps(readers.observation is not None, eye)
        lost = bool(problems) and (eye if self._rig.eye else readers.observation) is None
        if lost and not self._lost:
            self._lost_at = now
        self._lost = lost

        held_from = done_at + max(readers.lag, sight.lag)
        fused = self._fusion.fused(
            readers.observation or NOTHING, sight.observation or NOTHING, now, held_from
        )
        noticed_until = min(now, readers.noticed_until, sight.noticed_until)
        tapped = next(reversed(self._tapped), None)
        return Sensed(
            fused, readers.observation, problems, noticed_until, self._last_gap, self._lost_at, tapped
        )

    def _working_eye(self, now: float) -> "Eye | None":
        eye = self._rig.eye
        return eye if eye and eye.sight and not eye.problem(now) else None

    @property
    def _missing_board(self) -> ReaderBoard | None:
        """A table with a camera or a panel may simply have none."""
        rig = self._rig
        expected = rig.has_had_board or not (rig.eye or rig.panel)
        return rig.board if expected and rig.state is None else None

    def _problems(self, now: float) -> list[Message]:
        rig, board = self._rig, self._missing_board
        problems = (
            board.problem(now) if board else None,
            rig.eye.problem(now) if rig.eye else None,
            Message("notice.pad-lost") if rig.pad and rig.pad.reading is None else None,
        )
        return [problem for problem in problems if problem]

    def _by_readers(self, eye: "Eye | None", named: dict[Square, Glance], now: float) -> _Report:
        """`named` is filled with what the camera makes out once the readers have named it."""
        rig = self._rig
        if not rig.board or (state := rig.state) is None:
            will_be_back = self._missing_board and not self._missing_board.problem(now)
            return _Report(noticed_until=-math.inf) if will_be_back and eye is None else _Report()

        def confirm(cards: Mapping[Square, Subject], now: float) -> dict[Square, Glance]:
            glances = eye.confirm(cards, now) if eye else {}
            named.update((square, glance) for square, glance in glances.items() if glance.sure)
            return glances

        surface, lag = rig.wiring.surface(state), state.sweep_ms / 1000 + _REPORT_SECONDS
        observation = self._observer.observe(surface, rig.calibration.tags, now, confirm if eye else None)
        return _Report(observation, lag, rig.board.link.heard_at - lag)

    def _by_sight(
        self, eye: "Eye | None", edition: Edition, named: Mapping[Square, Glance], now: float
    ) -> _Report:
        if eye is None or eye.sight is None:
            self._sight_observer = SightObserver()  # so that its patience starts afresh with the camera
            return _Report()
        glances = {**eye.glances(), **named, **self._by_pad(eye, now)}
        observation = self._sight_observer.observe(edition.map.spaces, glances, now)
        noticed_until = eye.sight.frame.taken_at - _REPORT_SECONDS if eye.filming(now) else now
        return _Report(observation, eye.LAG_SECONDS, noticed_until)

    def _by_pad(self, eye: "Eye", now: float) -> dict[Square, Glance]:
        found: dict[Square, Glance] = {}
        for face, taken in self._tapped.items():
            new = {
                square: Subject(face, glance.still_since)
                for square, glance in eye.glances().items()
                if square not in taken and not glance.empty
            }
            found |= {square: glance for square, glance in eye.confirm(new, now).items() if glance.face}
        return found

    def _note_gaps(self, reading: bool, eye: "Eye | None") -> None:
        """A sense is known to have fallen silent only some time after it did."""
        link = self._rig.board.link if self._rig.board else None
        link_broke = link is not None and link.last_gap != self._link_gap
        self._link_gap = link.last_gap if link else self._link_gap
        if eye and eye.sight:
            self._alive_at = eye.sight.frame.taken_at
        elif link and reading and not link_broke:
            self._alive_at = link.heard_at
        else:
            self._last_gap = self._alive_at
