"""The thread that owns the sensors: it serves the set-up page, the game on the board, and the panel."""

import logging
import queue
import threading
import time
from contextlib import suppress

from companion.games.base.message import Message
from companion.games.wizard.following.follower import Follower
from companion.hosting.rooms import Rooms
from companion.logs import cause
from companion.sensing.cues import Lights, Press, Sound, lights_for, sound_for
from companion.sensing.holds import Holds
from companion.sensing.rig import POLL_SECONDS, Rig
from companion.sensing.witness import Witness
from companion.setup.desk import SetupDesk
from companion.storage.evidence import EvidenceStore

_RETRY_SECONDS = 0.25

_log = logging.getLogger(__name__)


class SensingLoop:
    def __init__(self, rooms: Rooms, rig: Rig) -> None:
        self.rig, self.setup, self.holds = rig, SetupDesk(rig), Holds()
        self.ready = threading.Event()
        """Set once the table has been seen at rest."""
        self._follower = Follower(rooms, rig)
        self._rooms, self._witness = rooms, Witness(EvidenceStore.beside(rooms))
        self._from_pages: queue.SimpleQueue[Press | str] = queue.SimpleQueue()
        self._stirred = False

    def press(self, press: Press) -> None:
        """From any thread. It counts as made when this one comes to it."""
        self._from_pages.put(press)

    def answer(self, choice: str) -> None:
        self._from_pages.put(choice)

    def run(self, stopping: threading.Event) -> None:
        failure = None
        while not stopping.wait(_RETRY_SECONDS if failure else POLL_SECONDS):
            self._stirred = True
            try:
                self.step(time.monotonic())
                failure = self.rig.loop_failure = None
            except Exception as error:  # noqa: BLE001 (a full disk or a bad frame must not blind the table for good)
                if failure is not type(error):
                    _log.exception("The sensors failed, and will be tried again")
                    self.rig.loop_failure = Message("doctor.failing", cause=cause(error))
                    self._raise_the_alarm()
                failure = type(error)

    def is_alive(self) -> bool:
        """Whether the loop has gone round since this was last asked."""
        stirred, self._stirred = self._stirred, False
        return stirred

    def step(self, now: float) -> None:
        rig, follower, before = self.rig, self._follower, self._follower.view
        rig.poll(now, wiring_in_doubt=self.setup.walking)
        taps, presses = rig.pad.taps() if rig.pad else [], self._panel_presses(now)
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

    def _panel_presses(self, now: float) -> list[Press]:
        if not (panel := self.rig.panel):
            return []
        ends, sound = self.holds.step(panel.movements(), now)
        if sound:
            panel.play(sound)
        return [*panel.declarations(now), *ends]

    def _raise_the_alarm(self) -> None:
        """On the panel, since a notice for the screens may be the very thing that cannot be saved."""
        if panel := self.rig.panel:
            with suppress(Exception):  # the panel itself may be what failed
                panel.show(Lights(needs_attention=True), time.monotonic())
                panel.play(Sound.REFUSED)
