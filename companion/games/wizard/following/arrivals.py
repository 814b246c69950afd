"""This module dates what lies on the table, which tells in which order and in which turn it was played."""

import math
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from companion.games.wizard.following.seen import SeenCard, roads_of
from companion.games.wizard.rules.cards import Card
from companion.squares import Square
from companion.tracking.observation import NOTHING, Observation


class Span(NamedTuple):
    """A Span is when a change was made: between the last sight of the old and the first of the new."""

    after: float = -math.inf
    by: float = math.inf

    def holds(self, other: "Span") -> bool:
        return self.after < other.after and other.by < self.by


class _Changes:
    """Changes follows one detail of every square, and remembers when its value appeared."""

    def __init__(self) -> None:
        self.clear: Mapping[Square, Hashable] = {}  # where it can be seen now
        self.hidden_since: dict[Square, float] = {}
        self.latest: dict[Square, Span] = {}
        self._values: dict[Square, Hashable] = {}
        self._first: dict[tuple[Square, Hashable], Span] = {}

    def update(self, clear: Mapping[Square, Hashable], last_seen: float, now: float) -> None:
        self.hidden_since.update(dict.fromkeys(self.clear, last_seen))
        for square, value in clear.items() - self._values.items():
            self.latest[square] = Span(self.hidden_since.get(square, -math.inf), now)
            self._first.setdefault((square, value), self.latest[square])
        self.clear = clear
        self._values.update(clear)

    def first(self, square: Square) -> Span:
        """Returns when the square first had its present value, though it may have had others since."""
        return self._first.get((square, self._values.get(square)), Span())

    def forget_the_past(self) -> None:
        self._first = {key: self._first[key] for key in self._values.items()}


class Arrivals:
    """Arrivals knows when each card came to its square, and when it was last rotated or covered."""

    def __init__(self) -> None:
        self._cards, self._details = _Changes(), _Changes()
        self._unreadable: set[Square] = set()
        self._observation, self._seen_until = NOTHING, -math.inf

    def update(self, observation: Observation, seen_until: float, now: float) -> None:
        if observation != self._observation:
            still = {at: it for at, it in observation.at_rest.items() if at not in observation.changing}
            cards = {at: it.face for at, it in still.items() if it.empty or it.face}
            details = {
                at: (it.face, roads_of(it), it.sheets)
                for at, it in still.items()
                if it.empty or (it.sure and it.sheets is not None)
            }
            self._cards.update(cards, self._seen_until, now)
            self._details.update(details, self._seen_until, now)
            # A sheet that was seen, and then could not be, may have been left out of the turns in between.
            for square in self._unreadable & details.keys():
                self._details.latest[square] = self._details.latest[square]._replace(by=now)
            self._unreadable = (self._unreadable | still.keys()) - details.keys()
        self._observation, self._seen_until = observation, seen_until

    def of(self, square: Square, seen: SeenCard | None, card: Card | None) -> Span:
        """Returns when a square came to differ from this card of the game's."""
        if card is None and seen:  # a new card that is lifted and put back keeps its date
            return self._cards.first(square)
        is_same_card = seen and card and seen.face == card.face
        return (self._details if is_same_card else self._cards).latest.get(square, Span())

    def hides(self, square: Square, before: float) -> bool:
        """True if a card that was laid on this square before that time might not have been seen yet."""
        cards = self._cards
        return square not in cards.clear and cards.hidden_since.get(square, -math.inf) < before

    def forget_the_past(self) -> None:
        """Forgets what no longer lies there, so that the same card in a later turn gets a date of its own."""
        self._cards.forget_the_past()
