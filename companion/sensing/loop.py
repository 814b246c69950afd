"""The thread that owns the sensors, and carries what they see to the game that follows the board."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from companion.games.errors import Illegal
from companion.games.message import Json, Message
from companion.games.wizard.map import Map
from companion.sensing.observer import Observer
from companion.sensing.readers import ReaderBoard
from companion.sensing.reconciler import Findings, Notice, Reconciler
from companion.table.room import Room
from companion.table.rooms import Rooms

_log = logging.getLogger(__name__)


class SensingLoop:
    def __init__(self, rooms: Rooms, board: ReaderBoard, observer: Observer) -> None:
        self.ready = threading.Event()
        """Set once the table has been seen at rest."""
        self._rooms, self._board, self._observer = rooms, board, observer
        self._reconciler = Reconciler()
        self._room: Room | None = None
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="sensing", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()
            self._board.close()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._step()
            except Exception:  # noqa: BLE001 (a full disk or a bad frame must not blind the table for good)
                _log.exception("The sensors failed, and will be tried again")
                self._stopping.wait(1)

    def _step(self) -> None:
        self._board.poll()
        link, now = self._board.link, time.monotonic()
        readings = link.readings
        observation = None if readings is None else self._observer.observe(readings, now)
        room, view = self._follow()
        findings = observation and self._reconciler.reconcile(view, observation, now, link.last_gap)
        if observation and not observation.changing:
            self.ready.set()
        if room is None or view is None:
            return
        if problem := link.problem(now) or (observation and _misfit(view, link.size)):
            room.post_notices([Notice(None, problem).to_json()])
        elif findings:
            _submit(room, view["version"], findings)

    def _follow(self) -> tuple[Room, Json] | tuple[None, None]:
        """The game that is being played on the board, and its public view."""
        room = self._rooms.sensed
        view = room.snapshot.view(None) if room else None
        playing = room if view and view["started"] and not view["over"] else None
        if self._room and self._room is not playing:
            self._room.post_notices([])
        self._room = playing
        return (playing, view) if playing and view else (None, None)


def _misfit(view: Json, size: tuple[int, int]) -> Message | None:
    fits = size == Map(tuple(view["map"])).size
    return None if fits else Message("notice.board-size", columns=size[0], rows=size[1])


def _submit(room: Room, version: int, findings: Findings) -> None:
    for place in findings.placements:
        try:
            room.propose(place, version)
        except Illegal as refusal:
            findings.note(
                place.at,
                Message("notice.refused", square=place.at, rule=refusal.rule, why=refusal.explanation),
            )
        else:
            return  # the game has moved on, so the rest is looked at afresh
    room.post_notices([notice.to_json() for notice in findings.notices])
