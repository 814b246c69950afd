"""Keeps the game that is played on the table in step with it."""

import math
from collections.abc import Iterable

from companion.games.errors import Illegal
from companion.games.message import Json, Message
from companion.games.wizard.edition import Edition
from companion.games.wizard.header import WizardHeader
from companion.games.wizard.map import Map, column_and_row
from companion.sensing.buttons import Buttons
from companion.sensing.cues import Press
from companion.sensing.observer import Observation
from companion.sensing.protocol import Status
from companion.sensing.reconciler import Findings, Notice, Reconciler
from companion.sensing.rig import Rig
from companion.sensing.senses import Sensed, Senses
from companion.table.room import Room
from companion.table.rooms import Rooms
from companion.table.snapshot import Snapshot


class Follower:
    def __init__(self, rooms: Rooms, rig: Rig) -> None:
        self.view: Json | None = None
        """The public view of the game that the sensors follow, whether or not it is being played."""
        self.seen_at_rest = False
        self._rooms, self._rig = rooms, rig
        self._senses, self._reconciler, self._buttons = Senses(rig), Reconciler(), Buttons()
        self._by_sight = False
        self._snapshot: Snapshot | None = None
        self._room: Room | None = None

    def step(self, presses: Iterable[Press], paused: bool, now: float) -> bool:
        """Returns whether a press was refused."""
        sensed = self._senses.sense(self._edition(paused), now, self._buttons.turn_ended_at)
        room, view = self._follow()
        self._buttons.take(presses, None if paused else view)
        findings = self._reconcile(None if paused else view, sensed, now)
        if room is None or view is None:
            return False
        if paused:
            room.post_notices([Notice(None, Message("notice.setting-up")).to_json()])
            return False
        if _place(room, view, findings):
            return False  # the game has moved on, so the rest is looked at afresh
        observation = sensed.observation
        in_doubt = bool(sensed.problems) or any(
            it.square not in (None, *view["cards"]) for it in findings.notices
        )
        ruled_until = -math.inf if observation and observation.changing else sensed.noticed_until
        refused = self._buttons.act(room, view, ruled_until, in_doubt, now)
        for message in filter(None, [*sensed.problems, self._buttons.refusal(view, now)]):
            findings.note(None, message)
        room.post_notices([notice.to_json() for notice in findings.notices])
        return refused

    def _edition(self, paused: bool) -> Edition:
        header = self._room.snapshot.match.header if self._room and not paused else None
        return header.box if isinstance(header, WizardHeader) else self._rig.edition

    def _follow(self) -> tuple[Room, Json] | tuple[None, None]:
        """The game, if it is being played, and its public view."""
        room = self._rooms.sensed
        if room and (snapshot := room.snapshot) is not self._snapshot:
            self._snapshot, self.view = snapshot, snapshot.view(None)
        view = self.view
        playing = room if view and view["started"] and not view["over"] else None
        if self._room and self._room is not playing:
            self._room.post_notices([])
        self._room = playing
        return (playing, view) if playing and view else (None, None)

    def _reconcile(self, view: Json | None, sensed: Sensed, now: float) -> Findings:
        if (observation := sensed.observation) is None:
            return Findings()
        self.seen_at_rest |= not observation.changing and not observation.by_sight
        if observation.by_sight != self._by_sight:  # what one sense knew of the cards is no use to the other
            self._by_sight, self._reconciler = observation.by_sight, Reconciler()
        findings = self._reconciler.reconcile(view, observation, now, sensed.last_gap)
        return _within_map(Map(tuple(view["map"])), observation, findings) if view else findings


def _within_map(board: Map, observation: Observation, findings: Findings) -> Findings:
    """The findings for a game whose map need not be the one that the readers were laid out for."""
    readings = {**observation.at_rest, **observation.changing}
    working = [
        column_and_row(at) for at, seen in readings.items() if seen.reading.status is not Status.FAULTY
    ]
    columns, rows = (max((place[axis] + 1 for place in working), default=0) for axis in (0, 1))
    if columns > board.size[0] or rows > board.size[1]:
        return Findings(notices=[Notice(None, Message("notice.board-size", columns=columns, rows=rows))])
    findings.notices = [notice for notice in findings.notices if notice.square in board.spaces]
    absent = tuple(square for square in board.spaces if square not in readings)
    if absent and not observation.by_sight:
        findings.note(None, Message("notice.no-readers", squares=absent))
    return findings


def _place(room: Room, view: Json, findings: Findings) -> bool:
    for place in findings.placements:
        try:
            room.propose(place, view["version"])
        except Illegal as refusal:
            why = Message("notice.refused", square=place.at, rule=refusal.rule, why=refusal.explanation)
            findings.note(place.at, why)
        else:
            return True
    return False
