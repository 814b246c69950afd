"""This module works out the game that the players mean to play, before a card is touched."""

from itertools import islice
from typing import NamedTuple

from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, Declare, End, Place, Redraw, Swap
from companion.games.wizard.rules.cards import ROTATIONS
from companion.games.wizard.rules.legal import affordable, castable, placements
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.routes import judge
from companion.squares import column_and_row
from tests.support.games import begin, wizard_header

MOST_ROUNDS = 25


class Step(NamedTuple):
    action: object
    before: object  # the state
    after: object

    @property
    def is_on_the_board(self):
        return isinstance(self.action, Place | AimedCast)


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
            self.steps, self._start, seat = [], self.state, self.state.turn.seat
            self.hands[seat] += [self.pile.pop() for _ in islice(self.pile[:], 3 - len(self.hands[seat]))]
            self._play(seat)
            yield self.steps

    def _do(self, action):
        before, self.match = self.state, self.match.apply(action)
        self.steps.append(Step(action, before, self.state))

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
        """Nobody pays to swap twins, or for a board that they could have had with no spell."""
        cards, start = self.state.board.cards, self._start
        if isinstance(cast, Swap):
            return cards[cast.at].face != cards[cast.to].face
        if not isinstance(cast, AimedCast):
            return True
        after = self.match.apply(cast).state.board.cards
        plain = (apply(start, it).board.cards for it in placements(start, cast.seat) if it.at in after)
        return after not in (cards, start.board.cards) and after not in plain


def planned_game(chance):
    """Returns a header for two to four players, and the steps of each turn."""
    header = wizard_header(players=chance.randint(2, 4))
    return header, list(Planner(header, chance).turns())


def board_will_show(step, rest, has_pad=False):
    """True for Double, and for a purchase that is cast on the board at once, which need not be entered."""
    if not isinstance(step.action, Buy):
        return isinstance(step.action, Cast) and step.action.spell == "double"
    spell, cast = step.action.spell, rest[0] if rest else None
    is_cast_at_once = cast and isinstance(cast.action, Cast) and cast.action.spell == spell
    can_be_seen = is_cast_at_once and (cast.is_on_the_board or spell == "double")
    return can_be_seen and spell not in step.before.player.spells and not has_pad
