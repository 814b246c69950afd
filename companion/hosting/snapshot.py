"""A hosted game at one version: a fold over its journal entries."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Self

from companion.games.base.errors import Illegal
from companion.games.base.game import Game
from companion.games.base.match import Match, Vote
from companion.games.base.message import Json
from companion.hosting.journal import Entry, Listing
from companion.hosting.seating import Move, Seat, Seating
from companion.hosting.transcript import Line, Transcript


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
    abandoned_by_host: bool = False
    record_shown: bool = False  # and with it every secret, so that the game must not resume

    @classmethod
    def begin(cls, game: Game, listing: Listing) -> Self:
        match = Match.begin(game, listing.header)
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
        everyone, seats = self.match.header.table_screen, enumerate(self.seating.seats)
        return [number for number, seat in seats if everyone or (seat.no_phone and not seat.bot)]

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
                fresh = self.begin(self.match.game, self.listing._replace(header=body["header"]))
                seats = tuple(Seat(**seat) for seat in body["seats"])
                return replace(fresh, seating=Seating(seats), version=self.version)
            case "start":
                return replace(self, lobby_closed=True)
            case "move":
                return replace(self, seating=seating.asked(self._move(body)))
            case "move-live":
                return replace(self, seating=seating.with_live(body["live"]))
            case "move-answer":
                answered = replace(self, seating=seating.answered(body["seat"], body["agree"]))
                # In journal 2 the last consent always completed the move, and no entry said so.
                move = answered.seating.move
                return answered._moved() if move and body.get("completes", not move.awaited) else answered
            case "moved":
                return self._moved()
            case "rematch":
                return replace(self, rematch=body["game"])
        return None

    def _move(self, body: Json) -> Move:
        seat = body["seat"]
        # Journal 2 did not list the voters, and asked the bots when there was nobody else.
        everyone_else = set(range(len(self.seating.seats))) - {seat}
        voters = body.get("voters", self.seating.other_people(than=seat) or everyone_else)
        agreed, live = (frozenset(body.get(key, ())) for key in ("agreed", "live"))
        return Move(seat, Seat(**body["to"]), self.version, frozenset(voters), agreed, live)

    def _moved(self) -> Self:
        seating = self.seating.after_the_move()
        people_keeping = frozenset(seat for seat in self.keeping if not seating.seats[seat].bot)
        return replace(self, seating=seating, keeping=people_keeping)

    def _abandoned(self) -> Self:
        """Ends the game with a vote for each seat, which is how a record says so."""
        undecided = (seat for seat, vote in enumerate(self.match.votes) if vote != "abandon")
        votes = (Line(Vote(seat=seat, choice="abandon")) for seat in undecided)
        transcript = reduce(Transcript.after, votes, self.transcript)
        return replace(self, transcript=transcript, last_call=False, abandoned_by_host=True)

    def _played(self, entry: Entry) -> Self:
        body = entry.body
        match entry.kind:
            case "notices":
                return replace(self, notices=tuple(body["notices"]))
            case "abandon":
                return self._abandoned()
            case "record-shown":
                return replace(self, record_shown=True)
        if not self.started:
            raise Illegal(self.match.rules.seating_rule, "rules.not-started")
        match entry.kind:
            case "action":
                line = self._line(body)
                answers_the_call = self.last_call and self.match.answers_last_call(line.action)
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

    def join_info(self) -> Json:
        """What someone with only the code may know."""
        return {
            "id": self.listing.id,
            "code": self.listing.code,
            "game": self.match.header.game,
            "names": list(self.match.header.players),
            "started": self.started,
            "over": self.match.over,
            "secrets": self.match.state.holds_secret,
            **self.seating.to_json(),
        }

    def view(self, seat: int | None) -> Json:
        """The one door for secrets: pages, events and sensors get nothing else."""
        header = self.match.header
        return {
            **self.join_info(),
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
            "abandoned_by_host": self.abandoned_by_host,
            "record_shown": self.record_shown,
            **self.match.view(seat if self.started else None),
        }

    def view_for(self, device: str | None) -> Json | None:
        """For a device wherever it now sits, and nothing if it is unseated. None is the table screen."""
        seat = None if device is None else self.seating.seat_of(device)
        return None if device is not None and seat is None else self.view(seat)
