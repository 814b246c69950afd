"""One game in play. Every change takes the same way: rules, then disk, then watchers."""

import threading
from collections.abc import Callable, Sequence

from companion.games.errors import Illegal
from companion.games.message import Json
from companion.games.rules import Action
from companion.table import keys
from companion.table.journal import Entry, Journal, Listing
from companion.table.snapshot import Snapshot
from companion.table.transcript import Line
from companion.table.watchers import Watcher, Watchers

# No game comes near this. It keeps one seat from filling the disk, so the sensors' entries do not count.
MAX_CHANGES = 10_000
_SENSED = ("notices", "revision")


class Conflict(Exception):
    """The request is sound, but not now. `key` names the message that says why."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class Room:
    def __init__(self, listing: Listing, journal: Journal, watchers: Watchers) -> None:
        self.id, self.code = listing.id, listing.code
        self._journal, self._watchers = journal, watchers
        # Held through a ruling, which can be long, so nothing only reads under it.
        self._lock = threading.Lock()
        self._telling = threading.Lock()
        self._answered: set[tuple[int, str]] = set()
        self._changes = 0
        self.snapshot = Snapshot.begin(listing)
        for entry in journal.entries(self.id):
            self._adopt(self.snapshot.after(entry), entry)

    def seat_of(self, token: str) -> int | None:
        return self.snapshot.seating.seat_of(keys.digest(token))

    def change(self, decide: Callable[[Snapshot], Entry | None]) -> Snapshot:
        """Commits the entry, if any, that `decide` makes of the game as it is."""
        with self._lock:
            if entry := decide(self.snapshot):
                self._commit(entry)
            return self.snapshot

    def keep_passing(self, seat: int, keep: bool) -> Snapshot:
        """A standing answer: the seat passes whenever it is asked whether to play its trump."""
        if self.snapshot.match.rules.passing is None:
            raise Conflict("http.auction-only")
        entry = Entry("keeping", {"seat": seat, "keep": keep})
        return self.change(lambda game: None if keep == (seat in game.keeping) else entry)

    def act(self, action: Action, idempotency_key: str | None = None) -> Snapshot:
        with self._lock:
            if (action.seat, idempotency_key) not in self._answered:
                self._commit(_action_entry(action, idempotency_key))
            return self.snapshot

    def press(self, action: Action, idempotency_key: str | None = None) -> Snapshot:
        """As `act`, except that the end of a turn that would judge the round first makes a last call."""
        with self._lock:
            if (action.seat, idempotency_key) not in self._answered:
                self._commit(self._pressed(action, idempotency_key))
            return self.snapshot

    def propose(self, action: Action, version: int) -> bool:
        """A press that was worked out from one version of the game, and is dropped if that has passed."""
        with self._lock:
            if current := self.snapshot.version == version:
                self._commit(self._pressed(action))
            return current

    def revise(self, lines: Sequence[Line], version: int) -> bool:
        """Rewrite the open turn, unless that version has passed."""
        with self._lock:
            if current := self.snapshot.version == version:
                self._commit(Entry("revision", {"lines": [line.to_json() for line in lines]}))
            return current

    def post_notices(self, notices: Sequence[Json]) -> None:
        """Show what the sensors have to say. Journalled, so that `version` never falls on a restart."""
        if tuple(notices) != self.snapshot.notices:
            with self._lock:
                self._commit(Entry("notices", {"notices": notices}))

    def watch(self, device: str | None) -> Watcher:
        with self._telling:
            return self._watchers.add(self.snapshot, device)

    def record(self) -> list[Json]:
        snapshot = self.snapshot
        if snapshot.match.state.holds_secret:
            raise Conflict("http.record-secret")
        return [snapshot.listing.header, *(action.to_json() for action in snapshot.transcript.actions)]

    def _pressed(self, action: Action, idempotency_key: str | None = None) -> Entry:
        snapshot, entry = self.snapshot, _action_entry(action, idempotency_key)
        if (
            action.do in ("end", "redraw")
            and not snapshot.last_call
            and snapshot.match.wants_last_call(action.seat)
        ):
            return entry._replace(kind="last-call")
        return entry

    def _commit(self, entry: Entry) -> None:
        if self._changes >= MAX_CHANGES and entry.kind not in _SENSED:
            raise Illegal(self.snapshot.match.rules.ending_rule, "rules.too-long", limit=MAX_CHANGES)
        snapshot = self.snapshot.after(entry)
        self._journal.append(self.id, snapshot.version, entry, finished=snapshot.match.over)
        with self._telling:
            self._adopt(snapshot, entry)
            self._watchers.tell(snapshot)

    def _adopt(self, snapshot: Snapshot, entry: Entry) -> None:
        self.snapshot = snapshot
        self._changes += entry.kind not in _SENSED
        if key := entry.body.get("key"):
            self._answered.add((entry.body["action"]["seat"], key))


def _action_entry(action: Action, idempotency_key: str | None = None) -> Entry:
    return Entry("action", {"action": action.to_json(), "key": idempotency_key})
