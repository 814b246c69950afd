"""Packs the scores of partial routes into one integer, so that one operation works on them all (SWAR).

The *scores* of a frontier give, for each number of cards left out, the most hearts that a route has to spare.
Each number has a lane of bits, which holds the spare hearts plus one, or 0 for no route. A lane's top bit is
kept clear, to catch the outcome of a subtraction.
"""

from collections.abc import Iterable
from typing import TypeAlias

Layer: TypeAlias = dict[int, int]  # the scores of each frontier


class ScorePacking:
    """A ScorePacking is the layout of the lanes for one search, with the arithmetic on them."""

    def __init__(self, cards: int, spare: int) -> None:
        self.first_scores = spare + 1
        self._top = self.first_scores.bit_length()
        self._width = self._top + 1
        self._ones = sum(1 << lane * self._width for lane in range(cards + 1))
        self._top_bits = self._ones << self._top

    def spare(self, scores: int, left_out: int) -> int:
        """Returns the most spare hearts of a route that leaves out that many cards, or -1 if none does."""
        return (scores >> left_out * self._width) % (1 << self._width) - 1

    def one_more_left_out(self, layer: Layer) -> Layer:
        width = self._width
        return {frontier: scores << width for frontier, scores in layer.items()}

    def charged(self, layer: Layer, hearts: int) -> Layer:
        """Takes hearts from every route, and drops those that cannot pay."""
        if hearts <= 0:
            return layer
        if hearts >= self.first_scores:
            return {}
        top, top_bits = self._top, self._top_bits
        charge, paid = top_bits - hearts * self._ones, {}
        for frontier, scores in layer.items():
            scores += charge
            can_pay = scores & top_bits
            if scores := scores & (can_pay - (can_pay >> top)):
                paid[frontier] = scores
        return paid

    def merge(self, layer: Layer, more: Iterable[tuple[int, int]]) -> None:
        """Adds frontiers to `layer`. Where it has one already, the better of each lane is kept."""
        top, top_bits = self._top, self._top_bits
        for frontier, new in more:
            if (old := layer.setdefault(frontier, new)) != new:
                wins = ((new | top_bits) - old) & top_bits
                layer[frontier] = old ^ ((new ^ old) & (wins - (wins >> top)))
