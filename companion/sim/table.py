"""The truth: a deck of tagged cards, and where hands have put them."""

import threading
from hashlib import sha256
from random import Random
from typing import NamedTuple

from companion.games.wizard.cards import SHAPES, Face, turned
from companion.games.wizard.edition import Edition
from companion.games.wizard.map import Square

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


def tagged_deck(edition: Edition) -> dict[bytes, Face]:
    """A 7-byte tag for each card, as enrolling a real deck would give."""
    return {
        _NXP + sha256(b"%d" % index).digest()[:6]: face for index, face in enumerate(edition.deck.elements())
    }


def degrees_for(face: Face, roads: str) -> int:
    return next(degrees for degrees in (0, 90, 180, 270) if turned(SHAPES[face.shape], degrees) == roads)


class Table:
    def __init__(self, edition: Edition, seed: int = 0) -> None:
        self.edition = edition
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
            uid = next((uid for uid, spare in self._pile.items() if spare == face), None)
            if uid is None:
                raise NotThere(face.name)
            self._put(square, uid, self._pile.pop(uid), degrees)

    def move(self, square: Square, to: Square) -> None:
        with self._lock:
            self._check_space(to)
            card = self._take(square)
            self._put(to, card.uid, card.face, card.degrees)

    def turn(self, square: Square, degrees: int = 90) -> None:
        with self._lock:
            card = self._take(square)
            self._put(square, card.uid, card.face, (card.degrees + degrees) % 360)

    def lift(self, square: Square) -> None:
        with self._lock:
            card = self._take(square)
            self._pile[card.uid] = card.face

    def clear(self) -> None:
        with self._lock:
            while self._stacks:
                self.lift(next(iter(self._stacks)))

    def _check_space(self, square: Square) -> None:
        if square not in self.edition.map.spaces:
            raise NotThere(square)

    def _put(self, square: Square, uid: bytes, face: Face, degrees: int) -> None:
        spread = self._chance.uniform
        card = Laid(uid, face, degrees, offset=(spread(-0.04, 0.04), spread(-0.04, 0.04)), skew=spread(-4, 4))
        self._stacks[square] = (*self._stacks.get(square, ()), card)

    def _take(self, square: Square) -> Laid:
        if square not in self._stacks:
            raise NotThere(square)
        *under, top = self._stacks.pop(square)
        if under:
            self._stacks[square] = tuple(under)
        return top
