"""Keeps the game that is played on the board in step with the table."""

import math
from collections.abc import Iterable

from companion.games.errors import Illegal
from companion.games.message import Json, Message
from companion.games.wizard.actions import End
from companion.games.wizard.map import Map, column_and_row
from companion.sensing.buttons import Buttons
from companion.sensing.cues import Press
from companion.sensing.observer import Observation, Observer
from companion.sensing.protocol import Status
from companion.sensing.reconciler import Findings, Notice, Reconciler
from companion.sensing.rig import Rig
from companion.table.room import Room
from companion.table.rooms import Rooms
from companion.table.snapshot import Snapshot

REFUSAL_SHOWN_SECONDS = 8.0
# Beyond a sweep: the firmware's second look at a change, and the serial line.
_REPORT_SECONDS = 0.1


class Follower:
    def __init__(self, rooms: Rooms, rig: Rig) -> None:
        self.view: Json | None = None
        """The public view of the game that the sensors follow, whether or not it is being played."""
        self.seen_at_rest = False
        self._rooms, self._rig = rooms, rig
        self._observer, self._reconciler = Observer(rig.eye), Reconciler(has_camera=rig.eye is not None)
        self._buttons = Buttons()
        self._snapshot: Snapshot | None = None
        self._room: Room | None = None
        self._refusal: tuple[Notice, float] | None = None

    def step(self, presses: Iterable[Press], paused: bool, now: float) -> bool:
        """Returns whether a press was refused."""
        observation = self._observe(now)
        room, view = self._follow()
        playing = None if paused else view
        self._buttons.take(presses, playing)
        findings = self._reconcile(playing, observation, now)
        if room is None or view is None:
            return False
        if paused:
            findings.note(None, Message("notice.setting-up"))
        elif _place(room, view, findings):
            return False  # the game has moved on, so the rest is looked at afresh
        refused = not paused and not self._press(
            room, view, findings, self._seen_until(observation, now), now
        )
        if self._refusal and now < self._refusal[1]:
            findings.notices.append(self._refusal[0])
        room.post_notices([notice.to_json() for notice in findings.notices])
        return refused

    def _observe(self, now: float) -> Observation | None:
        if (state := self._rig.state) is None:
            return None
        size = Map(tuple(self.view["map"])).size if self.view else state.size
        observation = self._observer.observe(
            self._rig.wiring.surface(state), self._rig.equipment.tags, size, now
        )
        self.seen_at_rest |= not observation.changing
        return observation

    def _follow(self) -> tuple[Room, Json] | tuple[None, None]:
        """The game, if it is being played, and its public view."""
        room = self._rooms.sensed
        if room and (snapshot := room.snapshot) is not self._snapshot:
            self._snapshot, self.view = snapshot, snapshot.view(None)
        view = self.view
        playing = room if view and view["started"] and not view["over"] else None
        if self._room and self._room is not playing:
            self._room.post_notices([])
            self._refusal = None
        self._room = playing
        return (playing, view) if playing and view else (None, None)

    def _reconcile(self, view: Json | None, observation: Observation | None, now: float) -> Findings:
        board = self._rig.board
        if board is None or observation is None:
            # A table may have a panel and never a board.
            missed = board and (self._rig.has_had_board or not self._rig.panel) and board.problem(now)
            return Findings(notices=[Notice(None, missed)] if view and missed else [])
        findings = self._reconciler.reconcile(view, observation, now, board.link.last_gap)
        return _within_map(Map(tuple(view["map"])), observation, findings) if view else findings

    def _seen_until(self, observation: Observation | None, now: float) -> float:
        if (state := self._rig.state) is None or observation is None:
            board = self._rig.board
            soon_back = board and self._rig.has_had_board and not board.link.lost(now)
            return -math.inf if soon_back else now
        return -math.inf if observation.changing else now - state.sweep_ms / 1000 - _REPORT_SECONDS

    def _press(self, room: Room, view: Json, findings: Findings, seen_until: float, now: float) -> bool:
        """False if a press was due, and was refused."""
        if (action := self._buttons.due(view, seen_until, now)) is None:
            return True
        if isinstance(action, End) and view["choices"]["place"] and findings.unplayed:
            return False  # the player would lose their card's turn, and the screen says what is amiss
        try:
            room.propose(action, view["version"])
        except Illegal as refusal:
            why = Message("notice.press-refused", rule=refusal.rule, why=refusal.explanation)
            self._refusal = Notice(None, why), now + REFUSAL_SHOWN_SECONDS
            return False
        self._refusal = None
        return True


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
    if absent := tuple(square for square in board.spaces if square not in readings):
        findings.note(None, Message("notice.no-readers", squares=absent))
    return findings


def _place(room: Room, view: Json, findings: Findings) -> bool:
    for place in findings.placements:
        try:
            room.propose(place, view["version"])
        except Illegal as refusal:
            why = Message("notice.refused", square=place.at, rule=refusal.rule, why=refusal.explanation)
            findings.note(place.at, why)
            findings.unplayed = True
        else:
            return True
    return False
