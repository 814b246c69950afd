"""Those who follow a game as it changes. Each holds a server thread, so their number is capped."""

import queue
import threading
from collections.abc import Callable, Iterator

from companion.games.message import Json
from companion.table.snapshot import Snapshot

MAX_WATCHERS = 64
MAX_PER_SEAT = 8
MAX_BACKLOG = 512


class TooManyWatchers(Exception):
    pass


class Watcher:
    def __init__(self, first: Snapshot, device: str | None) -> None:
        self.game, self.device = first.listing.id, device
        self._snapshots: queue.SimpleQueue[Snapshot | None] = queue.SimpleQueue()
        self._snapshots.put(first)

    def views(self, patience: float) -> Iterator[Json | None]:
        """Each view until it is dropped or unseated, and None after every `patience` seconds without one."""
        while True:
            try:
                snapshot = self._snapshots.get(timeout=patience)
            except queue.Empty:
                yield None
                continue
            if snapshot is None or (view := snapshot.view_for(self.device)) is None:
                return
            yield view

    @property
    def stalled(self) -> bool:
        return self._snapshots.qsize() >= MAX_BACKLOG

    def tell(self, snapshot: Snapshot) -> None:
        self._snapshots.put(snapshot)

    def end(self) -> None:
        self._snapshots.put(None)


class Watchers:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._watchers: list[Watcher] = []
        self._closing = False
        self.listeners: list[Callable[[Snapshot], None]] = []
        """Told of every game that changes or is loaded. They must not wait on anything."""

    def add(self, first: Snapshot, device: str | None) -> Watcher:
        watcher = Watcher(first, device)
        with self._lock:
            own = [it for it in self._watchers if (it.game, it.device) == (watcher.game, device)]
            # A seat's oldest stream is most likely a page that has since been reloaded.
            if len(own) >= MAX_PER_SEAT or (own and len(self._watchers) >= MAX_WATCHERS):
                self.drop(own[0])
            if self._closing or len(self._watchers) >= MAX_WATCHERS:
                raise TooManyWatchers
            self._watchers.append(watcher)
        return watcher

    def drop(self, watcher: Watcher) -> None:
        with self._lock:
            if watcher in self._watchers:
                self._watchers.remove(watcher)
                watcher.end()

    def tell(self, snapshot: Snapshot) -> None:
        with self._lock:
            for watcher in [watcher for watcher in self._watchers if watcher.game == snapshot.listing.id]:
                if watcher.stalled:
                    self.drop(watcher)
                else:
                    watcher.tell(snapshot)
        self.tell_listeners(snapshot)

    def tell_listeners(self, snapshot: Snapshot) -> None:
        for listener in self.listeners:
            listener(snapshot)

    def close(self) -> None:
        with self._lock:
            self._closing = True
            for watcher in self._watchers[:]:
                self.drop(watcher)
