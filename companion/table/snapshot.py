"""A hosted game at one version: a fold over its journal entries."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.errors import Illegal
from companion.games.match import Match
from companion.games.message import Json
from companion.games.tuples import replaced
from companion.table.journal import Entry, Listing
from companion.table.transcript import Line, Transcript


@dataclass(frozen=True)
class Snapshot:
    listing: Listing
    transcript: Transcript
    token_digests: tuple[str | None, ...]
    version: int = 0
    lobby_closed: bool = False
    notices: tuple[Json, ...] = ()
    last_call: bool = False  # for declarations, before the round is judged

    @classmethod
    def begin(cls, listing: Listing) -> Self:
        match = Match.begin(listing.header)
        return cls(listing, Transcript.begin(match), token_digests=(None,) * len(match.header.players))

    @property
    def match(self) -> Match:
        return self.transcript.match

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
                line = self._line(body)
                answers_the_call = self.last_call and line.action.do == "declare"
                return replace(snapshot, transcript=self.transcript.after(line), last_call=answers_the_call)
            case "revision":
                transcript = self.transcript.revised(map(self._line, body["lines"]))
                return replace(snapshot, transcript=transcript, last_call=False)
            case "last-call":
                return replace(snapshot, last_call=True)

    def _line(self, stored: Json) -> Line:
        return Line(self.match.read_line(stored["action"]), stored.get("sensed", False))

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
            "last_call": self.last_call,
            **self.match.view(seat if self.started else None),
        }
