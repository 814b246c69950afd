"""Observes the table with whatever works: the readers, the camera, and taps on the pad."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.games.message import Message
from companion.games.wizard.cards import Face
from companion.games.wizard.edition import Edition
from companion.games.wizard.map import Square
from companion.sensing.camera.glance import Glance, Subject
from companion.sensing.fusion import NOTHING, Fusion
from companion.sensing.observer import Observation, Observer
from companion.sensing.rig import Rig
from companion.sensing.sight import SightObserver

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
        rig, lags, heard, problems = self._rig, [0.0], [now], []
        if eye := rig.eye:
            eye.look(edition, now)
            if problem := eye.problem(now):
                problems.append(problem)
            eye = eye if eye.sight and not problem else None
        readers, named = self._by_readers(eye, now)
        if rig.board and (state := rig.state):
            lags.append(state.sweep_ms / 1000 + _REPORT_SECONDS)
            heard.append(rig.board.link.heard_at - lags[-1])
        elif rig.board and (rig.has_had_board or not (rig.eye or rig.panel)):
            if problem := rig.board.problem(now):
                problems.insert(0, problem)
            elif eye is None:
                heard.append(-math.inf)
        if rig.pad and rig.pad.reading is None:
            problems.append(Message("notice.pad-lost"))

        sight = NOTHING
        # A photo is soon out of date, so it never speaks against the readers.
        if eye and eye.sight and (readers is None or eye.filming(now)):
            glances = {**eye.glances(), **named, **self._by_pad(eye, now)}
            sight = self._sight_observer.observe(edition.map.spaces, glances, now)
            lags.append(eye.LAG_SECONDS)
            heard.append(eye.sight.frame.taken_at - _REPORT_SECONDS if eye.filming(now) else now)
        else:
            self._sight_observer = SightObserver()  # so that its patience starts afresh with the camera
        self._note_gaps(readers is not None, eye)
        lost = bool(problems) and (eye if rig.eye else readers) is None
        self._lost, self._lost_at = lost, now if lost > self._lost else self._lost_at
        observation = self._fusion.fused(readers or NOTHING, sight, now, done_at + max(lags))
        return Sensed(
            observation,
            readers,
            problems,
            min(heard),
            self._last_gap,
            self._lost_at,
            next(reversed(self._tapped), None),
        )

    def _by_readers(self, eye: "Eye | None", now: float) -> tuple[Observation | None, dict[Square, Glance]]:
        """And what the camera made out once the readers had named it."""
        if (surface := self._rig.surface) is None:
            return None, {}
        named: dict[Square, Glance] = {}

        def confirm(cards: Mapping[Square, Subject], now: float) -> dict[Square, Glance]:
            named.update(eye.confirm(cards, now) if eye else {})
            return named

        observation = self._observer.observe(surface, self._rig.equipment.tags, now, confirm if eye else None)
        return observation, {square: glance for square, glance in named.items() if glance.sure}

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
        link_broke, self._link_gap = (
            bool(link and link.last_gap != self._link_gap),
            link.last_gap if link else 0,
        )
        if eye and eye.sight:
            self._alive_at = eye.sight.frame.taken_at
        elif link and reading and not link_broke:
            self._alive_at = link.heard_at
        else:
            self._last_gap = self._alive_at
