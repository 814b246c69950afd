"""Plays the bots' seats in the server's games, at a pace that people can follow."""

import logging
import threading
import time
from collections.abc import Callable

from companion.bots.choice import Choice, asking_order
from companion.bots.manners import agreement, pause
from companion.games.base.message import Json
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot

_RETRY_SECONDS = 5.0
_IDLE_SECONDS = 0.5

_log = logging.getLogger(__name__)


class BotSeats:
    def __init__(self, rooms: Rooms, think: Callable[[Choice], Json | None] = Choice.run) -> None:
        """`think` should run in another process, or a bot would slow every request."""
        self._rooms, self._think = rooms, think
        self._due: dict[str, float] = {}
        self._changed = threading.Condition()
        rooms.watchers.listeners.append(self._note)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            if game := self._next_due():
                try:
                    self.play(game)
                except Exception:  # noqa: BLE001 (such as a full disk, which must not end all bots)
                    _log.exception("A bot could not act")
                    self._schedule(game, _RETRY_SECONDS)

    def play(self, game: str) -> bool:
        """Makes one bot's action, if any has one. It is dropped if the game has changed meanwhile."""
        room = self._rooms.get(game)
        assert room, "a game is never removed"
        snapshot = room.snapshot
        bots = [number for number, seat in enumerate(snapshot.seating.seats) if seat.bot]
        for number in asking_order(bots, snapshot.match.summary().get("turn")):
            seat, view = snapshot.seating.seats[number], snapshot.view(number)
            line = agreement(view)
            if line is None and not view["motion"]:  # any action would make the motion lapse
                line = self._think(Choice(seat.bot or "", view, seat.seed or ""))
            if line:
                return room.propose(snapshot.match.read_line(line), snapshot.version)
        return False

    def _note(self, snapshot: Snapshot) -> None:
        if snapshot.started and any(seat.bot for seat in snapshot.seating.seats):
            self._schedule(snapshot.listing.id, pause(snapshot.view(None)))

    def _schedule(self, game: str, seconds: float) -> None:
        with self._changed:
            self._due[game] = time.monotonic() + seconds
            self._changed.notify()

    def _next_due(self) -> str | None:
        with self._changed:
            game = min(self._due, key=self._due.__getitem__, default=None)
            wait = self._due[game] - time.monotonic() if game else _IDLE_SECONDS
            if game and wait <= 0:
                del self._due[game]
                return game
            self._changed.wait(min(wait, _IDLE_SECONDS))
            return None
