"""A hosted game at one version: a fold over its journal entries."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from companion.games.errors import Illegal
from companion.games.match import Match
from companion.games.message import Json
from companion.table.journal import Entry, Listing
from companion.table.seating import Seat, Seating
from companion.table.transcript import Line, Transcript


@dataclass(frozen=True)
class Snapshot:
    listing: Listing
    transcript: Transcript
    seating: Seating
    version: int = 0
    lobby_closed: bool = False
    notices: tuple[Json, ...] = ()
    last_call: bool = False  # for declarations, before the round is judged
    keeping: frozenset[int] = frozenset()  # the seats that pass whenever they may, until they say otherwise
    rematch: str | None = None  # that game's id

    @classmethod
    def begin(cls, listing: Listing) -> Self:
        match = Match.begin(listing.header)
        return cls(listing, Transcript.begin(match), Seating((Seat(),) * len(match.header.players)))

    @property
    def match(self) -> Match:
        return self.transcript.match

    @cached_property
    def seated(self) -> bool:
        secrets = self.match.state.holds_secret
        can_play = (seat.taken or (seat.no_phone and not secrets) for seat in self.seating.seats)
        return self.match.header.table_screen or all(can_play)

    @property
    def started(self) -> bool:
        return self.seated and (self.lobby_closed or not self.match.header.lobby)

    @property
    def screen_seats(self) -> list[int]:
        """The seats for which the table screen may act."""
        everyone = self.match.header.table_screen
        return [number for number, seat in enumerate(self.seating.seats) if everyone or seat.no_phone]

    def after(self, entry: Entry) -> Self:
        snapshot = replace(self, version=self.version + 1)
        return snapshot._seated(entry) or snapshot._played(entry)._passed()

    def _seated(self, entry: Entry) -> Self | None:
        """None if the entry is about play, and not about who plays."""
        seating, body = self.seating, entry.body
        match entry.kind:
            case "seat":
                return replace(self, seating=seating.given(body["seat"], body["digest"]))
            case "lineup":
                fresh = self.begin(self.listing._replace(header=body["header"]))
                seats = tuple(Seat(**seat) for seat in body["seats"])
                return replace(fresh, seating=Seating(seats), version=self.version)
            case "start":
                return replace(self, lobby_closed=True)
            case "move":
                return replace(self, seating=seating.asked(body["seat"], Seat(**body["to"]), self.version))
            case "move-answer":
                seating = seating.answered(body["seat"], body["agree"])
                people_keeping = frozenset(seat for seat in self.keeping if not seating.seats[seat].bot)
                return replace(self, seating=seating, keeping=people_keeping)
            case "rematch":
                return replace(self, rematch=body["game"])
        return None

    def _played(self, entry: Entry) -> Self:
        body = entry.body
        if entry.kind == "notices":
            return replace(self, notices=tuple(body["notices"]))
        if not self.started:
            raise Illegal(self.match.rules.seating_rule, "rules.not-started")
        match entry.kind:
            case "action":
                line = self._line(body)
                answers_the_call = self.last_call and line.action.do == "declare"
                return replace(self, transcript=self.transcript.after(line), last_call=answers_the_call)
            case "revision":
                transcript = self.transcript.revised(map(self._line, body["lines"]))
                return replace(self, transcript=transcript, last_call=False)
            case "keeping":
                others = self.keeping - {body["seat"]}
                return replace(self, keeping=others | {body["seat"]} if body["keep"] else others)
            case "last-call":
                return replace(self, last_call=True)
        raise AssertionError(entry.kind)

    def _passed(self) -> Self:
        """A standing answer is given in the same version as its question, so nobody ever waits for it."""
        for seat in sorted(self.keeping):
            if action := self.match.passing(seat):
                return replace(self, transcript=self.transcript.after(Line(action)))._passed()
        return self

    def _line(self, stored: Json) -> Line:
        return Line(self.match.read_line(stored["action"]), stored.get("sensed", False))

    def doorway(self) -> Json:
        """What someone with only the code may know."""
        return {
            "id": self.listing.id,
            "code": self.listing.code,
            "game": self.match.header.game,
            "names": list(self.match.header.players),
            "started": self.started,
            "secrets": self.match.state.holds_secret,
            **self.seating.to_json(),
        }

    def view(self, seat: int | None) -> Json:
        """The one door for secrets: pages, events and sensors get nothing else."""
        header = self.match.header
        return {
            **self.doorway(),
            "version": self.version,
            "seat": seat,
            "seated": self.seated,
            "lobby": header.lobby,
            "table_screen": header.table_screen,
            "sensors": header.sensors,
            "deal_set": self.listing.deal_set,
            "notices": list(self.notices),
            "last_call": self.last_call,
            "keeping": sorted(self.keeping),
            "rematch": self.rematch is not None,
            **self.match.view(seat if self.started else None),
        }

    def view_for(self, device: str | None) -> Json | None:
        """For a device wherever it now sits, and nothing if it is unseated. None is the table screen."""
        seat = None if device is None else self.seating.seat_of(device)
        return None if device is not None and seat is None else self.view(seat)
