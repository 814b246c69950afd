"""The set-up page's side of the sensors: one task at a time, during which no game is followed."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from companion.devices.protocol import TagStatus
from companion.games.base.message import Json, Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.hosting.room import Conflict
from companion.sensing.cues import Sound
from companion.sensing.rig import Rig
from companion.setup.by_board import BoardEnrolment
from companion.setup.by_pad import PadEnrolment
from companion.setup.enrolment import Enrolment, tags_of
from companion.setup.lessons import CardLesson, EmptyBoardLesson, SheetLesson
from companion.setup.spells import SpellEnrolment
from companion.setup.task import Course, Task
from companion.setup.walk import Walk
from companion.squares import Square

Step = Literal["save", "skip", "back"]


class SetupDesk:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._lock = threading.Lock()
        self._task: Task | None = None
        self._outcome: Message | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def walking(self) -> bool:
        return isinstance(self._task, Walk)

    def enrol_by_board(self, edition: Edition, replacing: Face | None = None) -> None:
        if not (working := self._working_squares(edition)):
            raise Conflict("setup.no-board")
        enrolment = Enrolment(self._rig.calibration, edition.deck, replacing)
        self._begin(BoardEnrolment(enrolment, edition.map, self._rig, working))

    def teach(self, edition: Edition) -> None:
        """Cards that have no tag yet are enrolled in the same pass."""
        from companion.sensing.camera.pupil import Pupil

        rig = self._rig
        if not (rig.eye and rig.eye.sight and rig.eye.sight.grid):
            raise Conflict("setup.no-camera")
        pupil = Pupil(rig.eye, rig.calibration, edition)

        def lessons() -> Iterator[Task]:
            yield EmptyBoardLesson(pupil, edition)
            if working := self._working_squares(edition):
                yield BoardEnrolment(
                    Enrolment(rig.calibration, edition.deck), edition.map, rig, working, pupil
                )
            yield CardLesson(pupil, edition)
            yield SheetLesson(pupil, edition)

        self._begin(Course(lessons(), Message("setup.learnt")))

    def enrol_by_pad(self, edition: Edition, replacing: Face | None = None) -> None:
        if self._rig.pad is None:
            raise Conflict("setup.no-pad")
        self._begin(PadEnrolment(Enrolment(self._rig.calibration, edition.deck, replacing), self._rig.pad))

    def enrol_spells(self, edition: Edition) -> None:
        if self._rig.pad is None:
            raise Conflict("setup.no-pad")
        self._begin(SpellEnrolment(self._rig.calibration, edition))

    def walk(self, edition: Edition) -> None:
        if self._rig.state is None:
            raise Conflict("setup.no-board")
        self._begin(Walk(edition.map, self._rig))

    def step(self, step: Step) -> None:
        with self._lock:
            if task := self._task:
                {"save": task.save, "skip": task.skip, "back": task.back}[step]()
                self._close_if_finished(task)

    def stop(self) -> None:
        with self._lock:
            self._task = None

    def forget_tags(self, face: Face | None) -> None:
        """Those of one face, or all."""
        calibration = self._rig.calibration
        with self._lock:
            self._check_idle()
            calibration.change_tags({}, tags_of(calibration, face) if face else calibration.tags)

    def forget_spells(self) -> None:
        with self._lock:
            self._check_idle()
            self._rig.calibration.change_tags({}, self._rig.calibration.spell_tags)

    def forget_pictures(self, face: Face | None) -> None:
        """Those of one face, or all, which brings the kit's back."""
        calibration = self._rig.calibration
        with self._lock:
            self._check_idle()
            calibration.replace_pictures(
                [it for it in calibration.taught if face and it[:2] != ("face", face.name)]
            )

    def forget_ties(self) -> None:
        with self._lock:
            self._check_idle()
            self._rig.calibration.replace_ties({})

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        with self._lock:
            if (task := self._task) is None:
                return None
            sound = task.sense(taps, now)
            return Sound.GOAL if self._close_if_finished(task) else sound

    def view(self, edition: Edition) -> Json:
        rig = self._rig
        with self._lock:
            enrolled = Counter(map(Face.named, rig.calibration.tags.values()))
            pictured = {it.name for it in rig.calibration.taught if it.kind == "face"}
            return {
                "board": rig.state is not None,
                "pad": rig.pad is not None,
                "camera": bool(rig.eye and rig.eye.sight and rig.eye.sight.grid),
                "taught": len(rig.calibration.taught),
                "cards": [
                    {
                        "face": face.name,
                        "copies": edition.deck[face],
                        "tags": enrolled[face],
                        "pictured": face.name in pictured,
                    }
                    for face in edition.deck | enrolled
                ],
                "spells": {
                    "enrolled": (edition.spell_deck & Counter(rig.calibration.spell_tags.values())).total(),
                    "total": edition.spell_deck.total(),
                },
                "crossed": [square for square in rig.wiring.crossed if square in edition.map.spaces],
                "in_hand": self._cards_in_hand(),
                "task": self._task and self._task.view(),
                "outcome": self._outcome and self._outcome.to_json(),
            }

    def _cards_in_hand(self) -> list[Json]:
        """What the tags on the pad and the board are enrolled as, so that the host can check them."""
        pad, surface = self._rig.pad, self._rig.surface
        readings = [(None, pad.reading if pad else None), *(surface.readings.items() if surface else ())]
        tags = self._rig.calibration.tags
        return [
            {"square": at, "face": tags.get(seen.uid)}
            for at, seen in readings
            if seen and seen.uid and seen.uid not in self._rig.calibration.spell_tags
        ]

    def _working_squares(self, edition: Edition) -> list[Square]:
        readings = surface.readings if (surface := self._rig.surface) else {}
        return [
            at for at in edition.map.spaces if at in readings and readings[at].status is not TagStatus.FAULTY
        ]

    def _begin(self, task: Task) -> None:
        with self._lock:
            self._check_idle()
            self._task = task
            self._close_if_finished(task)

    def _check_idle(self) -> None:
        if self._task:
            raise Conflict("setup.busy")
        self._outcome = None

    def _close_if_finished(self, task: Task) -> bool:
        if outcome := task.outcome:
            self._task, self._outcome = None, outcome
        return outcome is not None
