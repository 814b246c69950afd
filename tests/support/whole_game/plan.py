"""This module works out the game that the players mean to play, before a card is touched."""

from itertools import islice
from typing import NamedTuple

from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, Declare, End, Place, Redraw, Swap
from companion.games.wizard.rules.cards import ROTATIONS
from companion.games.wizard.rules.legal import affordable, castable
from companion.games.wizard.rules.routes import judge
from companion.squares import column_and_row
from tests.support.games import begin

MOST_ROUNDS = 25


class Step(NamedTuple):
    action: object
    after: object  # the state


class Planner:
    def __init__(self, header, chance):
        self.match, self.chance = begin(header), chance
        self.pile = chance.sample(deck := list(self.match.header.box.deck.elements()), len(deck))
        self.hands = [[] for _ in header["players"]]
        self.steps = []

    @property
    def state(self):
        return self.match.state

    def turns(self):
        while not self.match.over and self.state.round <= MOST_ROUNDS:
            self.steps, seat = [], self.state.turn.seat
            self.hands[seat] += [self.pile.pop() for _ in islice(self.pile[:], 3 - len(self.hands[seat]))]
            self._play(seat)
            yield self.steps

    def _do(self, action):
        self.match = self.match.apply(action)
        self.steps.append(Step(action, self.state))

    def _play(self, seat):
        if self.chance.random() < 0.2:
            self._cast(seat)
        if self.chance.random() > 0.03 and (place := self._placement(seat)):
            self._lay(place)
        if (for_sale := affordable(self.state)) and self.chance.random() < 0.4:
            self._do(Buy(seat=seat, spell=self.chance.choice(for_sale)))
        if self.chance.random() < 0.35:
            self._cast(seat)
        for other, player in enumerate(self.state.players):
            if not player.declared and judge(self.state.board, player.start).goal:
                self._do(Declare(seat=other))
        if self.state.turn.untouched and not self._placement(seat):
            self.pile[:0], self.hands[seat] = self.hands[seat], []
            self._do(Redraw(seat=seat))
        else:
            self._do(End(seat=seat))

    def _lay(self, place):
        self._do(place)
        self.hands[place.seat].remove(self.state.board.cards[place.at].face)

    def _placement(self, seat):
        """Mostly the one that leaves an open road nearest to the castle."""
        board, start = self.state.board, self.state.players[seat].start
        options = [
            Place(seat=seat, at=square, roads=roads, marks=face.marks)
            for face in self.hands[seat]
            for square, sides in board.openings(start).items()
            for roads in ROTATIONS[face.shape]
            if set(roads) & set(sides)
        ]

        def distance(place):
            onward = [board.map.neighbours[place.at].get(side) for side in place.roads]
            places = [column_and_row(at) for at in onward if at and at not in board.cards]
            nearest = min((abs(column - 3) + abs(row - 3) for column, row in places), default=9)
            return nearest + 2 * bool({"dragon", "mimic"} & set(place.marks)) + 2 * self.chance.random()

        return min(options, key=distance, default=None)

    def _cast(self, seat):
        if not (held := castable(self.state)):
            return
        spell = self.chance.choice(held)
        if spell == "double":
            if self.state.turn.placed and (place := self._placement(seat)):
                self._do(Cast(seat=seat, spell=spell))
                self._lay(place)
            return
        casts = [it for it in self.match.legal(seat) if isinstance(it, Cast) and it.spell == spell]
        cast = casts and self.chance.choice(casts)
        if cast and self._changes_something(cast):
            if spell == "remove":
                self.pile.insert(0, self.state.board.cards[cast.at].face)
            self._do(cast)

    def _changes_something(self, cast):
        """Nobody pays to leave a card as it is, or to swap it for its twin."""
        cards = self.state.board.cards
        if isinstance(cast, Swap):
            return cards[cast.at].face != cards[cast.to].face
        return not isinstance(cast, AimedCast) or self.match.apply(cast).state.board.cards != cards
