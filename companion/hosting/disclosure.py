"""This module finds the games whose secrets would be given away if the host could read the journal."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from companion.games.base.errors import BadInput
from companion.games.base.game import game_named_in
from companion.games.base.match import Match
from companion.hosting.damage import GameSetAside
from companion.hosting.journal import Journal
from companion.hosting.room import Room
from companion.hosting.rooms import Rooms


def secret_games(rooms: Rooms) -> list[Room]:
    """Returns the games that hold a secret, newest first.

    If there is none, the host may read every game. So each result is then made final, as it is when a record
    is saved, and no game that is there now can come to hold a secret again.
    """
    suspects = [it for it in Journal(rooms.database).not_final() if _may_hold_secret(rooms, it)]
    if secret := [room for room in _opened(rooms, suspects) if room.snapshot.match.state.holds_secret]:
        return secret
    return disclose(rooms, suspects)


def disclose(rooms: Rooms, game_ids: Iterable[str]) -> list[Room]:
    """Makes the result of each of these games final, and returns those that still hold a secret."""
    secret = []
    for room in _opened(rooms, game_ids):
        with room.locked() as snapshot:
            if snapshot.match.state.holds_secret:
                secret.append(room)
            else:
                room.record()
    return secret


def _may_hold_secret(rooms: Rooms, game_id: str) -> bool:
    """Rules out, without replaying it, a finished game that had no secrets or that cannot resume."""
    with suppress(GameSetAside, BadInput):
        if listing := rooms.listing(game_id):
            game = game_named_in(listing.header, rooms.games)
            can_resume = game.rules.amending is not None
            return not listing.finished or (
                can_resume and Match.begin(game, listing.header).state.holds_secret
            )
    return False


def _opened(rooms: Rooms, game_ids: Iterable[str]) -> Iterator[Room]:
    """Yields each game but those that are set aside, which nobody can play."""
    for game_id in game_ids:
        try:
            room = rooms.get(game_id)
        except GameSetAside:
            continue
        if room:
            yield room
