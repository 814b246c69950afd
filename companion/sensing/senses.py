"""Observes the table with what it has: readers and a camera, readers alone, or a camera alone."""

import math
from typing import NamedTuple

from companion.games.message import Message
from companion.games.wizard.edition import Edition
from companion.sensing.observer import Observation, Observer
from companion.sensing.readers import ReaderBoard
from companion.sensing.rig import Rig
from companion.sensing.sight import SightObserver

# Beyond a sweep: the firmware's second look at a change, and the serial line.
_REPORT_SECONDS = 0.1


class Sensed(NamedTuple):
    observation: Observation | None  # None while nothing is known for certain
    problems: list[Message]
    noticed_until: float  # whatever was done before this has at least begun to show
    last_gap: float = -math.inf  # when the sensors last fell silent


class Senses:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._observer, self._sight_observer = Observer(), SightObserver()
        self._seen_at = self._sight_gap = -math.inf

    def sense(self, edition: Edition, now: float, done_at: float = math.inf) -> Sensed:
        """What is surely later than `done_at` is kept back."""
        rig = self._rig
        problem = None
        if rig.eye:
            rig.eye.look(edition, now)
            problem = rig.eye.problem(now)
        if rig.board and (rig.has_had_board or not (rig.eye or rig.panel)):
            sensed = self._by_readers(rig.board, sees=problem is None, now=now, done_at=done_at)
        elif rig.eye and problem is None:
            sensed = self._by_sight(edition, now, done_at)
        else:
            sensed, self._sight_gap = Sensed(None, [], now), self._seen_at
        return sensed._replace(problems=[*sensed.problems, *filter(None, [problem])])

    def _by_readers(self, board: ReaderBoard, sees: bool, now: float, done_at: float) -> Sensed:
        rig, link = self._rig, board.link
        if (state := link.state) is None:
            problem = board.problem(now)
            return Sensed(None, [problem] if problem else [], now if problem else -math.inf)
        lag = state.sweep_ms / 1000 + _REPORT_SECONDS
        camera = rig.eye.read_turns if rig.eye and sees and rig.eye.sight else None
        observation = self._observer.observe(
            rig.wiring.surface(state), rig.equipment.tags, now, camera, done_at + lag
        )
        return Sensed(observation, [], link.heard_at - lag, link.last_gap)

    def _by_sight(self, edition: Edition, now: float, done_at: float) -> Sensed:
        eye = self._rig.eye
        if eye is None or eye.sight is None:
            return Sensed(None, [], now)
        self._seen_at = eye.sight.frame.taken_at
        observation = self._sight_observer.observe(
            edition.map.spaces, eye.glances(), now, done_at + eye.LAG_SECONDS
        )
        return Sensed(
            observation, [], self._seen_at - _REPORT_SECONDS if eye.filming(now) else now, self._sight_gap
        )
