"""What in a journal cannot be used. It is left as it is and named, and the rest plays on."""

import logging
from contextlib import suppress
from typing import Literal

from companion.games.base.game import Games, game_named_in
from companion.games.base.message import Message, printable
from companion.hosting.journal import Journal, Listing
from companion.hosting.room import Room
from companion.hosting.watchers import Watchers
from companion.storage import checksums
from companion.storage.database import DamagedDatabase, Database, DatabaseError

Cause = Literal["altered", "program", "unknown"]
"""A game fails its checksum; or passes it and cannot be replayed; or cannot be, and is older than it."""

_log = logging.getLogger(__name__)


class GameSetAside(DatabaseError):
    """One game cannot be played. The message names no player and no code, so anyone may be shown it."""

    def __init__(self, game: str, cause: Cause) -> None:
        super().__init__(f"game {printable(game)} is set aside")
        self.message = Message("damage.game", game=printable(game), why=Message(f"damage.cause.{cause}"))


class Damage:
    """Checksums are compared at once. Whether a game can be replayed shows only when it is."""

    def __init__(self, database: Database, games: Games) -> None:
        self._database, self._journal, self._games = database, Journal(database), games
        self._causes: dict[str, Cause] = dict.fromkeys(self._journal.damaged(), "altered")

    def __contains__(self, game: str) -> bool:
        return game in self._causes

    def check(self, game: str) -> None:
        if cause := self._causes.get(game):
            raise GameSetAside(game, cause)

    def replay(self, listing: Listing, watchers: Watchers) -> Room:
        try:
            return Room(game_named_in(listing.header, self._games), listing, self._journal, watchers)
        except DamagedDatabase:
            cause: Cause = "altered"
        except (DatabaseError, OSError, MemoryError):
            raise  # these may pass
        except Exception as error:  # noqa: BLE001 (a fault in the rules can be of any kind)
            _log.error("Game %s could not be replayed", listing.id, exc_info=error)
            cause = "unknown" if listing.id in self._journal.inherited() else "program"
        self._causes[listing.id] = cause
        raise GameSetAside(listing.id, cause)

    def replay_inherited(self) -> None:
        """Tries the games that no checksum vouches for, as the only other way to check them."""
        for game in self._journal.inherited():
            with suppress(GameSetAside):
                if game not in self and (listing := self._journal.game(game)):
                    self.replay(listing, Watchers())

    def messages(self) -> list[Message]:
        with self._database.transaction() as db:
            tables = [
                table for table in checksums.CALIBRATION_TABLES if not checksums.is_intact_table(db, table)
            ]
        return [
            *(self._with_players(game, cause) for game, cause in self._causes.copy().items()),
            *(Message(f"damage.{table}") for table in tables),
        ]

    def _with_players(self, game: str, cause: Cause) -> Message:
        message, names = GameSetAside(game, cause).message, self._journal.legible_names(game)
        return Message("damage.whose", names=tuple(map(printable, names)), what=message) if names else message
