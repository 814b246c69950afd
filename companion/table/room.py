"""One game in play. Every change takes the same way: rules, then disk, then watchers."""

import threading
from collections.abc import Sequence

from companion.games.message import Json
from companion.games.rules import Action
from companion.table import keys
from companion.table.journal import Entry, Journal, Listing
from companion.table.snapshot import Snapshot
from companion.table.transcript import Line
from companion.table.watchers import Watcher, Watchers


class Conflict(Exception):
    """The request is sound, but not now. `key` names the message that says why."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class Room:
    def __init__(self, listing: Listing, journal: Journal, watchers: Watchers) -> None:
        self.id, self.code = listing.id, listing.code
        self._journal, self._watchers = journal, watchers
        self._lock = (
            threading.Lock()
        )  # held through a ruling, which can be long, so nothing only reads under it
        self._telling = threading.Lock()
        self._answered: set[tuple[int, str]] = set()
        self.snapshot = Snapshot.begin(listing)
        for entry in journal.entries(self.id):
            self._adopt(self.snapshot.after(entry), entry)

    def take_seat(self, seat: int) -> str:
        token = keys.new_token()
        with self._lock:
            if self.snapshot.token_digests[seat]:
                raise Conflict("http.seat-taken")
            self._commit(Entry("seat", {"seat": seat, "digest": keys.digest(token)}))
        return token

    def seat_of(self, token: str) -> int | None:
        digests, digest = self.snapshot.token_digests, keys.digest(token)
        return digests.index(digest) if digest in digests else None

    def start(self) -> Snapshot:
        with self._lock:
            if not self.snapshot.seated:
                raise Conflict("http.seats-open")
            if not self.snapshot.started:
                self._commit(Entry("start", {}))
            return self.snapshot

    def act(self, action: Action, idempotency_key: str | None = None) -> Snapshot:
        with self._lock:
            if (action.seat, idempotency_key) not in self._answered:
                self._commit(_action_entry(action, idempotency_key))
            return self.snapshot

    def press(self, action: Action, idempotency_key: str | None = None) -> Snapshot:
        """As `act`, except that an end that would judge the round first makes a last call."""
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

    def watch(self, seat: int | None) -> Watcher:
        with self._telling:
            return self._watchers.add(self.snapshot, seat)

    def record(self) -> list[Json]:
        snapshot = self.snapshot
        if snapshot.match.state.holds_secret:
            raise Conflict("http.record-secret")
        return [snapshot.listing.header, *(action.to_json() for action in snapshot.transcript.actions)]

    def _pressed(self, action: Action, idempotency_key: str | None = None) -> Entry:
        snapshot, entry = self.snapshot, _action_entry(action, idempotency_key)
        if action.do == "end" and not snapshot.last_call and snapshot.match.wants_last_call(action.seat):
            return entry._replace(kind="last-call")
        return entry

    def _commit(self, entry: Entry) -> None:
        snapshot = self.snapshot.after(entry)
        self._journal.append(self.id, snapshot.version, entry, finished=snapshot.match.over)
        with self._telling:
            self._adopt(snapshot, entry)
            self._watchers.tell(snapshot)

    def _adopt(self, snapshot: Snapshot, entry: Entry) -> None:
        self.snapshot = snapshot
        if key := entry.body.get("key"):
            self._answered.add((entry.body["action"]["seat"], key))


def _action_entry(action: Action, idempotency_key: str | None = None) -> Entry:
    return Entry("action", {"action": action.to_json(), "key": idempotency_key})
