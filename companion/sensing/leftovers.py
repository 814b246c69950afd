"""Tells cards that were laid or turned in this turn from those that were already lying there.

Without it, a refused card that was left on the board would be played for the next player, and so would
one that a spell has just removed from the game but that nobody has picked up yet.
"""

import math
from collections.abc import Hashable

from companion.games.wizard.map import Square
from companion.sensing.observer import Observation, Sighting
from companion.sensing.protocol import Status


class Leftovers:
    def __init__(self) -> None:
        self._old: dict[Square, Sighting] = {}
        self._previous: dict[Square, Sighting] = {}
        self._turn: Hashable = object()
        self._turn_began = -math.inf
        self._last_gap: float | None = None

    def __contains__(self, square: Square) -> bool:
        return square in self._old

    def add(self, square: Square, seen: Sighting) -> None:
        self._old[square] = _merged(self._old.get(square), seen)

    def update(self, observation: Observation, turn: Hashable, now: float, last_gap: float) -> None:
        """`turn` must be read after `observation`. `last_gap` is when the readers last fell silent."""
        current = {**observation.at_rest, **observation.changing}
        if turn != self._turn:
            self._turn, self._turn_began = turn, now
            self._add_all(self._previous)
        # What arrived unseen, in a gap that a turn ended in, could be either player's.
        if last_gap != self._last_gap and self._turn_began > last_gap:
            self._add_all(current)
        self._previous, self._last_gap = current, last_gap
        for square, seen in observation.at_rest.items():
            if square in self._old and square not in observation.changing:
                if _may_be_untouched(self._old[square], seen):
                    self.add(square, seen)
                else:
                    del self._old[square]

    def _add_all(self, sightings: dict[Square, Sighting]) -> None:
        for square, seen in sightings.items():
            if seen.reading.status is not Status.EMPTY:
                self.add(square, seen)


def _unreadable(seen: Sighting) -> bool:
    return bool(seen.shared) or seen.reading.status in (Status.FAULTY, Status.COLLISION)


def _may_be_untouched(old: Sighting, seen: Sighting) -> bool:
    """Only a sure sign that the card has gone or turned counts against it."""
    if seen.reading.status is Status.EMPTY:
        return False
    if _unreadable(old) or _unreadable(seen):
        return True
    return old.reading == seen.reading and (old.roads == seen.roads or None in (old.roads, seen.roads))


def _merged(old: Sighting | None, seen: Sighting) -> Sighting:
    """The newer sighting, unless it only knows less about the same card."""
    knows_less = _unreadable(seen) or (old is not None and old.reading == seen.reading and seen.roads is None)
    return old if old and knows_less else seen
