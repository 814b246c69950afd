"""The truth: a deck of tagged cards, and where hands have put them."""

import threading
from hashlib import sha256
from random import Random
from typing import NamedTuple

from companion.games.base.tuples import without
from companion.games.wizard.rules.cards import SHAPES, Face, may_stack, rotated
from companion.games.wizard.rules.edition import Edition
from companion.squares import Square

_NXP = b"\x04"  # every NTAG's UID starts with its maker's code


class NotThere(LookupError):
    """Hands reached for a card or a space that is not there."""


class Laid(NamedTuple):
    uid: bytes
    face: Face
    degrees: int
    # Nobody lays a card quite straight: off centre in squares, and askew in degrees.
    offset: tuple[float, float]
    skew: float
    sheets: tuple[str, ...] = ()


class Arm(NamedTuple):
    """In squares, from a1's outer corner."""

    shoulder: complex
    tip: complex


def tagged_deck(edition: Edition) -> dict[bytes, Face]:
    """A 7-byte tag for each card, as enrolling a real deck would give."""
    return {
        _NXP + sha256(b"%d" % index).digest()[:6]: face for index, face in enumerate(edition.deck.elements())
    }


def degrees_for(face: Face, roads: str) -> int:
    return next(degrees for degrees in (0, 90, 180, 270) if rotated(SHAPES[face.shape], degrees) == roads)


class Table:
    def __init__(self, edition: Edition, seed: int = 0) -> None:
        self.edition = edition
        self.arm: Arm | None = None
        self._chance = Random(seed)
        self._lock = threading.RLock()
        self._pile = tagged_deck(edition)
        self._stacks: dict[Square, tuple[Laid, ...]] = {}

    @property
    def stacks(self) -> dict[Square, tuple[Laid, ...]]:
        """The cards on each square, bottom first."""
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
        """Into a hand, from the pile."""
        with self._lock:
            uid = next((uid for uid, spare in self._pile.items() if spare == face), None)
            if uid is None:
                raise NotThere(face.name)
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

    def turn(self, square: Square, degrees: int = 90) -> None:
        with self._lock:
            card = self.pick_up(square)
            self.put_down(square, card._replace(degrees=(card.degrees + degrees) % 360))

    def lift(self, square: Square) -> None:
        with self._lock:
            self.discard(self.pick_up(square))

    def lay_sheet(self, square: Square, sheet: str) -> None:
        with self._lock:
            if not may_stack((*self._top(square).sheets, sheet)):
                raise NotThere(sheet)
            self._cover(square, (*self._top(square).sheets, sheet))

    def lift_sheet(self, square: Square, sheet: str) -> None:
        with self._lock:
            if sheet not in self._top(square).sheets:
                raise NotThere(sheet)
            self._cover(square, without(self._top(square).sheets, sheet))

    def clear(self) -> None:
        with self._lock:
            while self._stacks:
                self.lift(next(iter(self._stacks)))

    def _check_space(self, square: Square) -> None:
        if square not in self.edition.map.spaces:
            raise NotThere(square)

    def _top(self, square: Square) -> Laid:
        if square not in self._stacks:
            raise NotThere(square)
        return self._stacks[square][-1]

    def _cover(self, square: Square, sheets: tuple[str, ...]) -> None:
        self._stacks[square] = (*self._stacks[square][:-1], self._top(square)._replace(sheets=sheets))
