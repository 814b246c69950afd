"""This module simulates a deck of tagged cards, and where hands have put them on a board."""

import threading
from hashlib import sha256
from random import Random
from typing import NamedTuple

from companion.games.base.message import Message, Param, quoted
from companion.games.base.tuples import without
from companion.games.wizard.rules.cards import SHAPES, Face, may_stack, rotated
from companion.games.wizard.rules.edition import Edition
from companion.squares import Square

_NXP = b"\x04"  # every NTAG's UID starts with its maker's code


class ImpossibleGesture(Exception):
    """This is raised for what no hand could do, such as lifting a card from an empty square."""

    def __init__(self, key: str, /, **params: Param) -> None:
        super().__init__(key, params)
        self.message = Message(key, **params)


class Laid(NamedTuple):
    """This is one physical card, as it lies on the board."""

    uid: bytes
    face: Face
    degrees: int
    # Nobody lays a card quite straight: off centre in squares, and askew in degrees.
    offset: tuple[float, float]
    skew: float
    sheets: tuple[str, ...] = ()


class Arm(NamedTuple):
    """An Arm reaches over the board. Its points are measured in squares, from a1's outer corner."""

    shoulder: complex
    tip: complex


def tagged_deck(edition: Edition) -> dict[bytes, Face]:
    """Returns a 7-byte tag for each card, as enrolling a real deck would give."""
    return {
        _NXP + sha256(b"%d" % index).digest()[:6]: face for index, face in enumerate(edition.deck.elements())
    }


def degrees_for(face: Face, roads: str) -> int:
    """Returns the clockwise rotation that gives a face these roads."""
    return next(degrees for degrees in (0, 90, 180, 270) if rotated(SHAPES[face.shape], degrees) == roads)


class SimulatedTable:
    """A SimulatedTable holds what truly lies on each square. The simulated readers and camera observe it."""

    def __init__(self, edition: Edition, seed: int = 0) -> None:
        self.edition = edition
        self.arm: Arm | None = None
        self._chance = Random(seed)
        self._lock = threading.RLock()
        self._pile = tagged_deck(edition)
        self._stacks: dict[Square, tuple[Laid, ...]] = {}

    @property
    def stacks(self) -> dict[Square, tuple[Laid, ...]]:
        """Returns the cards on each square, bottom first."""
        with self._lock:
            return dict(self._stacks)

    @property
    def pile(self) -> list[Face]:
        with self._lock:
            return list(self._pile.values())

    def lay(self, square: Square, face: Face, degrees: int) -> None:
        with self._lock:
            self._check_space(square)
            self.put_down(square, self.draw(face)._replace(degrees=degrees))

    def draw(self, face: Face) -> Laid:
        """Takes a card with this face out of the pile, and returns it."""
        with self._lock:
            uid = next((uid for uid, spare in self._pile.items() if spare == face), None)
            if uid is None and face in self.edition.deck:
                raise ImpossibleGesture("demo.none-left", card=face.in_words())
            if uid is None:
                raise ImpossibleGesture("demo.no-such-face", face=quoted(face.name))
            return Laid(uid, self._pile.pop(uid), 0, (0, 0), 0)

    def discard(self, card: Laid) -> None:
        with self._lock:
            self._pile[card.uid] = card.face

    def put_down(self, square: Square, card: Laid) -> None:
        spread = self._chance.uniform
        card = card._replace(offset=(spread(-0.04, 0.04), spread(-0.04, 0.04)), skew=spread(-4, 4))
        with self._lock:
            self._stacks[square] = (*self._stacks.get(square, ()), card)

    def pick_up(self, square: Square) -> Laid:
        with self._lock:
            top, under = self._top(square), self._stacks.pop(square)[:-1]
            if under:
                self._stacks[square] = under
            return top

    def move(self, square: Square, to: Square) -> None:
        with self._lock:
            self._check_space(to)
            self.put_down(to, self.pick_up(square))

    def swap(self, square: Square, other: Square) -> None:
        """Exchanges the top cards of two squares. Each keeps its rotation and its sheets."""
        with self._lock:
            if self._top(square) != self._top(other):
                first, second = self.pick_up(square), self.pick_up(other)
                self.put_down(other, first)
                self.put_down(square, second)

    def rotate(self, square: Square, degrees: int = 90) -> None:
        with self._lock:
            card = self.pick_up(square)
            self.put_down(square, card._replace(degrees=(card.degrees + degrees) % 360))

    def lift(self, square: Square) -> None:
        """Puts the top card of a square back in the pile."""
        with self._lock:
            self.discard(self.pick_up(square))

    def lay_sheet(self, square: Square, sheet: str) -> None:
        with self._lock:
            self._check_space(square)
            if square not in self._stacks:
                raise ImpossibleGesture("demo.sheet-needs-card", square=square)
            if not may_stack((*self._top(square).sheets, sheet)):
                raise ImpossibleGesture("demo.bad-stack", square=square)
            self._set_sheets(square, (*self._top(square).sheets, sheet))

    def lift_sheet(self, square: Square, sheet: str) -> None:
        with self._lock:
            if sheet not in self._top(square).sheets:
                raise ImpossibleGesture("demo.no-sheet", square=square)
            self._set_sheets(square, without(self._top(square).sheets, sheet))

    def clear(self) -> None:
        with self._lock:
            while self._stacks:
                self.lift(next(iter(self._stacks)))

    def _check_space(self, square: Square) -> None:
        if square not in self.edition.map.spaces:
            raise ImpossibleGesture("demo.no-space", square=quoted(square))

    def _top(self, square: Square) -> Laid:
        if square not in self._stacks:
            self._check_space(square)
            raise ImpossibleGesture("demo.no-card", square=square)
        return self._stacks[square][-1]

    def _set_sheets(self, square: Square, sheets: tuple[str, ...]) -> None:
        self._stacks[square] = (*self._stacks[square][:-1], self._top(square)._replace(sheets=sheets))
