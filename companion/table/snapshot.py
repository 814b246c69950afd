"""A hosted game at one version: a fold over its journal entries."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.errors import Illegal
from companion.games.match import Match
from companion.games.message import Json
from companion.games.tuples import replaced
from companion.table.journal import Entry, Listing


@dataclass(frozen=True)
class Snapshot:
    listing: Listing
    match: Match
    token_digests: tuple[str | None, ...]
    version: int = 0
    lobby_closed: bool = False
    notices: tuple[Json, ...] = ()

    @classmethod
    def begin(cls, listing: Listing) -> Self:
        match = Match.begin(listing.header)
        return cls(listing, match, token_digests=(None,) * len(match.header.players))

    @property
    def seated(self) -> bool:
        return self.match.header.table_screen or None not in self.token_digests

    @property
    def started(self) -> bool:
        return self.seated and (self.lobby_closed or not self.match.header.lobby)

    def after(self, entry: Entry) -> Self:
        snapshot, body = replace(self, version=self.version + 1), entry.body
        match entry.kind:
            case "seat":
                return replace(
                    snapshot, token_digests=replaced(self.token_digests, body["seat"], body["digest"])
                )
            case "start":
                return replace(snapshot, lobby_closed=True)
            case "notices":
                return replace(snapshot, notices=tuple(body["notices"]))
            case "action":
                if not self.started:
                    raise Illegal(self.match.rules.seating_rule, "rules.not-started")
                return replace(snapshot, match=self.match.apply(self.match.read_line(body["action"])))

    def seating(self) -> Json:
        """What someone with only the code may know."""
        return {
            "id": self.listing.id,
            "code": self.listing.code,
            "game": self.match.header.game,
            "names": list(self.match.header.players),
            "taken": [digest is not None for digest in self.token_digests],
        }

    def view(self, seat: int | None) -> Json:
        """The one door for secrets: pages, events and sensors get nothing else."""
        header = self.match.header
        return {
            **self.seating(),
            "version": self.version,
            "seat": seat,
            "started": self.started,
            "lobby": header.lobby,
            "table_screen": header.table_screen,
            "sensors": header.sensors,
            "deal_set": self.listing.deal_set,
            "notices": list(self.notices),
            **self.match.view(seat if self.started else None),
        }
