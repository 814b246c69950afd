"""Compares the table with the game's public view: which cards were just played, and what is amiss."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.message import Json, Message
from companion.games.wizard.actions import Place
from companion.games.wizard.cards import Face, roads_in_words
from companion.games.wizard.map import Square
from companion.sensing.observer import Observation, Sighting
from companion.sensing.protocol import Status


class Notice(NamedTuple):
    square: Square | None
    message: Message

    def to_json(self) -> Json:
        return {"square": self.square, **self.message.to_json()}


@dataclass
class Findings:
    placements: list[Place] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


class Reconciler:
    """Proposes a card only in the turn in which it was laid or turned.

    Otherwise a refused card that was left lying would be played for the next player, and so would one
    that a spell has just removed from the game but that nobody has picked up yet.
    """

    def __init__(self) -> None:
        self._turn: object = None
        self._previous: Mapping[Square, Sighting] | None = None
        self._old: dict[Square, Sighting] = {}

    def lose_sight(self) -> None:
        """Whatever turns up after an outage cannot be tied to a turn."""
        self._previous = None

    def reconcile(self, view: Json | None, observation: Observation) -> Findings | None:
        """`view` must be newer than `observation`. None until there is a game and the table is at rest."""
        sightings = observation.sightings
        turn = view and (view["id"], view["round"], view["turn"])
        if self._previous is None:
            self._old = dict(sightings)
        elif turn != self._turn:
            self._old |= self._previous
        self._turn, self._previous = turn, sightings
        if not observation.settled:
            return None
        self._old = {square: seen for square, seen in sightings.items() if self._is_old(square, seen)}
        return self._compare(view, sightings) if view else None

    def _is_old(self, square: Square, seen: Sighting) -> bool:
        old = self._old.get(square)
        return old is not None and old.reading == seen.reading and old.roads in (None, seen.roads)

    def _compare(self, view: Json, sightings: Mapping[Square, Sighting]) -> Findings:
        findings, cards = Findings(), view["cards"]
        astray = set()
        for square, card in cards.items():
            seen, face = sightings.get(square), Face.named(card["face"])
            sides = roads_in_words(card["roads"])
            if seen and seen.face == face:
                self._old[square] = seen
                if seen.roads not in (None, card["roads"]):
                    findings.notices.append(
                        Notice(square, Message("notice.turn-back", square=square, sides=sides))
                    )
            elif seen is None or seen.face:
                astray.add(face)
                put_back = Message("notice.put-back", square=square, card=face.in_words(), sides=sides)
                findings.notices.append(Notice(square, put_back))
        for square, seen in sightings.items():
            if seen.face is None:
                findings.notices.append(Notice(square, _trouble(square, seen)))
            # A card that is missing elsewhere has been moved, perhaps by a spell, and not played.
            elif square not in cards and seen.face not in astray:
                if square in self._old:
                    findings.notices.append(Notice(square, Message("notice.take-off", square=square)))
                elif seen.roads is None:
                    findings.notices.append(Notice(square, Message("notice.unsure", square=square)))
                else:
                    findings.placements.append(
                        Place(seat=view["turn"], at=square, roads=seen.roads, marks=seen.face.marks)
                    )
        return findings


def _trouble(square: Square, seen: Sighting) -> Message:
    keys = {
        Status.TAG: "notice.unknown-tag",
        Status.COLLISION: "notice.two-cards",
        Status.FAULTY: "notice.faulty",
    }
    return Message(keys[seen.reading.status], square=square)
