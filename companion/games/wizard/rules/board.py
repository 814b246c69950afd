"""Holds the cards that lie on a map, and works out how their roads join (W4)."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.wizard.rules.cards import OPPOSITE, SIDES, Card
from companion.games.wizard.rules.map import SPACE, Map
from companion.squares import Square


@dataclass(frozen=True)
class Board:
    """A Board is a map with the cards that lie on it."""

    map: Map
    cards: Mapping[Square, Card] = field(default_factory=dict)

    @property
    def empty_spaces(self) -> list[Square]:
        return [space for space in self.map.spaces if space not in self.cards]

    def with_card(self, square: Square, card: Card) -> Self:
        return replace(self, cards={**self.cards, square: card})

    def without_card(self, square: Square) -> Self:
        return replace(self, cards={at: card for at, card in self.cards.items() if at != square})

    def roads_at(self, square: Square) -> str:
        if card := self.cards.get(square):
            return card.open_roads
        return "" if self.map.kinds[square] == SPACE else SIDES

    def joined(self, square: Square) -> list[Square]:
        roads = self.roads_at(square)
        return [
            other
            for side, other in self.map.neighbours[square].items()
            if side in roads and OPPOSITE[side] in self.roads_at(other)
        ]

    def paths_from(
        self, start: Square, avoiding: Collection[Square] = ()
    ) -> dict[Square, tuple[Square, ...]]:
        """Returns a shortest path to every square connected to `start`. No path runs through the castle."""
        paths: dict[Square, tuple[Square, ...]] = {start: (start,)}
        queue = deque([start])
        while queue:
            square = queue.popleft()
            for other in self.joined(square):
                if other not in paths and other not in avoiding:
                    paths[other] = (*paths[square], other)
                    if other != self.map.castle:
                        queue.append(other)
        return paths

    def network(self, start: Square) -> list[Square]:
        """Returns the squares that a player may build from (W5)."""
        return [square for square in self.paths_from(start) if square != self.map.castle]

    def openings(self, start: Square) -> dict[Square, str]:
        """Returns each empty space that the network runs into, with the sides on which it does."""
        network, openings = set(self.network(start)), {}
        for space in self.empty_spaces:
            if sides := "".join(
                side
                for side, other in self.map.neighbours[space].items()
                if other in network and OPPOSITE[side] in self.roads_at(other)
            ):
                openings[space] = sides
        return openings
