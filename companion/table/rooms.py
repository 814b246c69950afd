"""Every game in a data folder. A game is replayed from the journal when it is first asked for."""

import secrets
import threading
from pathlib import Path
from random import SystemRandom
from typing import Any
from weakref import WeakValueDictionary

from companion.games.errors import BadInput, Illegal
from companion.games.match import Match, read_header
from companion.table import keys, lobby
from companion.table.claim import LOCK_FILE, claim
from companion.table.database import DamagedDatabase, Database
from companion.table.journal import Entry, Journal, Listing
from companion.table.room import Conflict, Room
from companion.table.snapshot import Snapshot
from companion.table.watchers import Watchers

HOST_KEY_FILE = "host.key"
JOURNAL_FILE = "journal.sqlite3"
MAX_GAMES = 10_000  # so that a code is always free

_ROOMS_KEPT_IN_MEMORY, _FINISHED_KEPT = 16, 2


class Rooms:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._claim = claim(folder / LOCK_FILE)
        (folder / JOURNAL_FILE).touch(mode=0o600)  # it holds every secret of every game
        self.host_key_file = folder / HOST_KEY_FILE
        self.host_key = keys.host_key(self.host_key_file)
        self.watchers = Watchers()
        self.database = Database(folder / JOURNAL_FILE)
        self._journal = Journal(self.database)
        self._lock = threading.RLock()
        # Weak, so that a room that is still in use is never loaded a second time.
        self._loaded: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._kept: list[Room] = []
        self._screens: dict[str, str] = {}
        self.sensed = self._room(self._journal.newest_with_sensors())
        """The game that the sensors follow: the newest that asked for them."""
        if self.sensed:
            self.sensed.post_notices([])  # they spoke of the table as it was before the restart

    def close(self) -> None:
        self.watchers.close()
        self.database.close()
        self._claim.close()

    def create(self, data: Any) -> Room:
        asked = read_header(data)
        header = asked.dealt(SystemRandom())
        if asked.table_screen and Match.begin(header).state.holds_secret:
            raise BadInput("input.needs-no-secrets").at("table_screen")
        if asked.sensors and not asked.lies_on_a_board:
            raise BadInput("input.needs-a-board").at("sensors")
        with self._lock:
            if self._journal.count_games() >= MAX_GAMES:
                raise Conflict("http.too-many-games")
            listing = Listing(secrets.token_hex(8), self._free_code(), header, asked.sets_deal)
            self._journal.add_game(listing)
            room = self._load(listing)
            if asked.sensors:
                self.sensed = room
            return room

    def rematch(self, earlier: Room) -> Room:
        """The same people, settings and tokens, in a new lobby. A game has only one rematch."""

        def offer(game: Snapshot) -> Entry | None:
            if game.rematch:
                return None
            room = self.create(lobby.rematch_header(game))
            room.change(lambda fresh: lobby.same_seats(fresh, game))
            return Entry("rematch", {"game": room.id})

        room = self.get(earlier.change(offer).rematch or "")
        assert room, "a game is never removed"
        return room

    def get(self, game: str) -> Room | None:
        return self._loaded.get(game) or self._room(self._journal.game(game))

    def listing(self, game: str) -> Listing | None:
        """Finds a game without replaying it."""
        room = self._loaded.get(game)
        return room.snapshot.listing if room else self._journal.game(game)

    def may_admit(self, game: str, key: str) -> bool:
        """Rules out a stranger's key without replaying the game, which can take seconds."""
        return (
            game in self._loaded
            or self.is_screen(game, key)
            or self._journal.has_seated(game, keys.digest(key))
        )

    def id_for_code(self, typed: str) -> str | None:
        code = keys.plain_code(typed)
        listing = self._journal.game_with_code(code) if code.isascii() else None
        return listing.id if listing else None

    def newest(self, count: int, skip: int = 0) -> list[Listing]:
        """With the names that their lobbies left them."""
        return [
            listing._replace(header=self._journal.last_lineup(listing.id) or listing.header)
            for listing in self._journal.newest(count, skip)
        ]

    @property
    def in_play(self) -> bool:
        """Whether a game is going on at this table: the newest, or the one that the sensors follow."""
        newest = [self._room(listing) for listing in self._journal.newest(1)]
        return any(
            room.snapshot.started and not room.snapshot.match.over for room in (*newest, self.sensed) if room
        )

    def is_host(self, key: str) -> bool:
        return keys.same(key, self.host_key)

    def screen_pass(self, room: Room) -> str:
        """A key that stands for the host in this one game, until the server stops."""
        return self._screens.setdefault(room.id, keys.new_token())

    def is_screen(self, game: str, key: str) -> bool:
        screen_pass = self._screens.get(game)
        return self.is_host(key) or (screen_pass is not None and keys.same(key, screen_pass))

    def _room(self, listing: Listing | None) -> Room | None:
        return (self._loaded.get(listing.id) or self._load(listing)) if listing else None

    def _load(self, listing: Listing) -> Room:
        try:
            replayed = Room(listing, self._journal, self.watchers)  # with no lock, since a ruling can be long
        except (ValueError, LookupError, TypeError, AttributeError, Illegal) as error:
            raise DamagedDatabase("a game in it cannot be replayed") from error
        with self._lock:
            room = self._loaded.setdefault(listing.id, replayed)
            older, newest = self._kept[:-_FINISHED_KEPT], self._kept[-_FINISHED_KEPT:]
            in_play = [kept for kept in older if not kept.snapshot.match.over]
            self._kept = [*in_play, *newest, room][-_ROOMS_KEPT_IN_MEMORY:]
        self.watchers.tell_listeners(room.snapshot)
        return room

    def _free_code(self) -> str:
        while True:
            code = keys.new_code()
            holder = self._journal.game_with_code(code)
            if holder is None or holder.finished:
                return code
