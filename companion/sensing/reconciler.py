"""Compares the table with the game's public view: which cards were just played, and what is amiss."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.message import Json, Message
from companion.games.wizard.actions import Place
from companion.games.wizard.cards import Face, roads_in_words
from companion.games.wizard.map import Square
from companion.sensing.leftovers import Leftovers
from companion.sensing.observer import Observation, Sighting
from companion.sensing.protocol import Status


class Notice(NamedTuple):
    square: Square | None
    message: Message
    face: Face | None = None  # of a card that lies there and waits to be entered

    def to_json(self) -> Json:
        named = {"face": self.face.name} if self.face else {}
        return {"square": self.square, **named, **self.message.to_json()}


@dataclass
class Findings:
    placements: list[Place] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def note(self, square: Square | None, message: Message, face: Face | None = None) -> None:
        self.notices.append(Notice(square, message, face))


class Reconciler:
    def __init__(self) -> None:
        self._leftovers = Leftovers()
        self._tags_played: set[tuple[str, bytes]] = set()

    def reconcile(self, view: Json | None, observation: Observation, now: float, last_gap: float) -> Findings:
        """`view` must be read after `observation`, and is None while no game follows the board."""
        turn = (view["id"], view["round"], view["turn"]) if view else None
        self._leftovers.update(observation, turn, now, last_gap)
        findings = Findings()
        if view:
            missing = self._check_game_cards(view, observation.at_rest, findings)
            self._check_other_cards(view, observation, missing, findings)
        return findings

    def _check_game_cards(
        self, view: Json, at_rest: Mapping[Square, Sighting], findings: Findings
    ) -> set[Face]:
        """Returns the faces that are not where the game has them."""
        missing = set()
        for square, card in view["cards"].items():
            if (seen := at_rest.get(square)) is None:
                continue
            face, sides = Face.named(card["face"]), roads_in_words(card["roads"])
            if seen.face == face:
                self._leftovers.add(square, seen)
                self._tags_played.add((view["id"], seen.reading.uid))
                if seen.roads not in (None, card["roads"]):
                    findings.note(square, Message("notice.turn-back", square=square, sides=sides))
            elif seen.face or seen.reading.status is Status.EMPTY:
                missing.add(face)
                findings.note(
                    square, Message("notice.put-back", square=square, card=face.in_words(), sides=sides)
                )
        return missing

    def _check_other_cards(
        self, view: Json, observation: Observation, missing: set[Face], findings: Findings
    ) -> None:
        for square, seen in observation.at_rest.items():
            if seen.face is None:
                _check_nameless(view, square, seen, observation.by_sight, findings)
            elif square in view["cards"] or (
                seen.face in missing and (view["id"], seen.reading.uid) in self._tags_played
            ):
                continue  # it was moved here, perhaps for a spell, and its own square has the notice
            elif square in self._leftovers:
                findings.note(square, Message("notice.take-off", square=square))
            elif seen.roads is None:
                key = "notice.unsure" if observation.filmed else "notice.enter-turn"
                findings.note(square, Message(key, square=square), seen.face)
            elif square not in observation.changing:
                findings.placements.append(
                    Place(seat=view["turn"], at=square, roads=seen.roads, marks=seen.face.marks)
                )


def _check_nameless(view: Json, square: Square, seen: Sighting, by_sight: bool, findings: Findings) -> None:
    status, in_game = seen.reading.status, square in view["cards"]
    if seen.shared:
        if square == seen.shared[0]:
            findings.note(square, Message("notice.between", squares=seen.shared))
    elif status is Status.COLLISION:
        findings.note(square, Message("notice.two-cards", square=square))
    elif status is Status.FAULTY:
        findings.note(square, Message("notice.unseen" if by_sight else "notice.faulty", square=square))
    elif status is Status.TAG and not in_game:
        findings.note(square, Message("notice.unknown-tag", square=square))
