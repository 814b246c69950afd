"""Those who follow a game as it changes. Each holds a server thread, so their number is capped."""

import json
import queue
import threading
from collections.abc import Callable, Collection, Iterator

from companion.hosting.snapshot import Snapshot

MAX_WATCHERS = 64
MAX_PER_SEAT = 8
MAX_BACKLOG = 256


class TooManyWatchers(Exception):
    pass


class Watcher:
    def __init__(self, game: str, device: str | None, also_held: Collection[str]) -> None:
        """`also_held` is for a shared device, which has a token for each seat and follows through one."""
        self.game, self.device, self.also_held = game, device, also_held
        self._views: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def views(self, patience: float) -> Iterator[str | None]:
        """Each view as JSON until it is dropped, and None after every `patience` seconds without one."""
        while True:
            try:
                view = self._views.get(timeout=patience)
            except queue.Empty:
                yield None
                continue
            if view is None:
                return
            yield view

    @property
    def stalled(self) -> bool:
        return self._views.qsize() >= MAX_BACKLOG

    def tell(self, view: str | None) -> None:
        """None ends it."""
        self._views.put(view)


def _written(snapshot: Snapshot, device: str | None) -> str | None:
    view = snapshot.view_for(device)
    return None if view is None else json.dumps(view, separators=(",", ":"), check_circular=False)


class Watchers:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._watchers: list[Watcher] = []
        self._closing = False
        self.listeners: list[Callable[[Snapshot], None]] = []
        """Told of every game that changes or is loaded. They must not wait on anything."""

    def add(self, first: Snapshot, device: str | None, also_held: Collection[str]) -> Watcher:
        watcher = Watcher(first.listing.id, device, also_held)
        watcher.tell(_written(first, device))
        with self._lock:
            own = [it for it in self._watchers if (it.game, it.device) == (watcher.game, device)]
            # A seat's oldest stream is most likely a page that has since been reloaded.
            if len(own) >= MAX_PER_SEAT or (own and len(self._watchers) >= MAX_WATCHERS):
                self.drop(own[0])
            if self._closing or len(self._watchers) >= MAX_WATCHERS:
                raise TooManyWatchers
            self._watchers.append(watcher)
        return watcher

    def live_devices(self, game: str) -> set[str]:
        with self._lock:
            watching = (watcher for watcher in self._watchers if watcher.game == game)
            return {device for it in watching for device in (it.device, *it.also_held) if device}

    def drop(self, watcher: Watcher) -> None:
        with self._lock:
            if watcher in self._watchers:
                self._watchers.remove(watcher)
                watcher.tell(None)

    def tell(self, snapshot: Snapshot) -> None:
        with self._lock:
            watching = [watcher for watcher in self._watchers if watcher.game == snapshot.listing.id]
            # All in this thread, which is quicker than each stream's taking its turn at the interpreter.
            views = {device: _written(snapshot, device) for device in {it.device for it in watching}}
            for watcher in watching:
                if watcher.stalled:
                    self.drop(watcher)
                else:
                    watcher.tell(views[watcher.device])
        self.tell_listeners(snapshot)

    def tell_listeners(self, snapshot: Snapshot) -> None:
        for listener in self.listeners:
            listener(snapshot)

    def close(self) -> None:
        with self._lock:
            self._closing = True
            for watcher in self._watchers[:]:
                self.drop(watcher)
