"""The thread that owns the sensors: it serves the set-up page, the game on the board, and the panel."""

import logging
import queue
import threading
import time

from companion.sensing.cues import Press, lights_for, sound_for
from companion.sensing.follower import Follower
from companion.sensing.rig import POLL_SECONDS, Rig
from companion.sensing.setup.desk import SetupDesk
from companion.sensing.witness import Witness
from companion.table.album import Album
from companion.table.rooms import Rooms

_log = logging.getLogger(__name__)


class SensingLoop:
    def __init__(self, rooms: Rooms, rig: Rig) -> None:
        self.rig, self.setup = rig, SetupDesk(rig)
        self.ready = threading.Event()
        """Set once the table has been seen at rest."""
        self._follower = Follower(rooms, rig)
        self._rooms, self._witness = rooms, Witness(Album.beside(rooms))
        self._from_pages: queue.SimpleQueue[Press | str] = queue.SimpleQueue()

    def press(self, press: Press) -> None:
        """From any thread. It counts as made when this one comes to it."""
        self._from_pages.put(press)

    def answer(self, choice: str) -> None:
        self._from_pages.put(choice)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(POLL_SECONDS):
            try:
                self.step(time.monotonic())
            except Exception:  # noqa: BLE001 (a full disk or a bad frame must not blind the table for good)
                _log.exception("The sensors failed, and will be tried again")
                stopping.wait(1)

    def step(self, now: float) -> None:
        rig, follower, before = self.rig, self._follower, self._follower.view
        rig.poll(now, wiring_in_doubt=self.setup.walking)
        taps, presses = rig.pad.taps() if rig.pad else [], rig.panel.presses(now) if rig.panel else []
        for sent in [self._from_pages.get() for _ in range(self._from_pages.qsize())]:
            if isinstance(sent, Press):
                presses.append(sent._replace(at=now))
            else:
                follower.reconciler.answer(sent)
        paused = self.setup.busy
        sound = self.setup.sense(taps, now)
        sound = follower.step(presses, taps, paused, now) or sound
        if follower.seen_at_rest:
            self.ready.set()
        if rig.panel:
            rig.panel.show(lights_for(follower.view), now)
            if sound := sound or sound_for(before, follower.view):
                rig.panel.play(sound)
        if rig.eye and (room := self._rooms.sensed):
            self._witness.step(room.snapshot, rig.eye.sight)
