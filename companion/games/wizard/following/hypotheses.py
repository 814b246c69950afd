"""This module decides which explanation to believe, and when to ask instead."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from typing import NamedTuple

from companion.games.base.rules import Action
from companion.games.wizard.following.explanations import Explanation, explanations, replayed
from companion.games.wizard.following.seen import SeenBoard, lies_as
from companion.games.wizard.rules.actions import AimedCast, End, Place
from companion.games.wizard.rules.cards import Card, Face
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line
from companion.squares import Square

MOST_CHOICES = 16  # two cards swapped, with no camera to see their rotations


class Hypothesis(NamedTuple):
    """A Hypothesis is an explanation. With `next_player`, what it leaves over is their turn, begun early."""

    explanation: Explanation
    next_player: str | None = None

    @property
    def key(self) -> str:
        told = ([action.to_json() for action in self.explanation.sensed], self.explanation.unexplained)
        return sha256(repr(told).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class TurnEvidence:
    """A TurnEvidence is what is known of one turn: its start, its lines, the table, and what was said."""

    start: State
    lines: Sequence[Line]
    table: SeenBoard
    agreed: Collection[str] = ()  # spells that the player has said they cast
    chosen: str | None = None  # the key of a hypothesis that they picked
    laid: Sequence[Action] = ()  # at any time in this turn, whether or not it was lifted again
    astray: Collection[Face] = ()  # cards that are still to be put back from before this turn

    def rank_hypotheses(self) -> tuple[Hypothesis, Sequence[Hypothesis]]:
        """Returns the hypothesis to believe, and those that the players should be asked to choose from."""
        standing = replayed(self.start, self.lines, self.table)
        if not standing.unexplained:
            return Hypothesis(standing), ()
        entered = [line for line in self.lines if not line.sensed]
        remembered = [*(it for it in standing.sensed if isinstance(it, Place | AimedCast)), *self.laid]
        found = explanations(self.start, self.table, entered, remembered)
        found = [it for it in found if not self._lays_a_stray(it)]
        whole = [Hypothesis(it) for it in found if not it.unexplained]
        partial = self._safest([it for it in found if it.unexplained], standing)
        hypotheses = self._simplest(whole, self._begun_early(found, partial))
        if chosen := next((it for it in hypotheses if it.key == self.chosen), None):
            return chosen, ()
        certain = [it for it in hypotheses if self._is_safe_unasked(it)]
        if len(certain) == 1 and all(
            self._is_likelier(certain[0], it) for it in hypotheses if it is not certain[0]
        ):
            # Whoever buys a spell knows that they must say so. Until they do, the card is the next player's.
            on_offer = [it for it in hypotheses if certain[0].next_player and it is not certain[0]]
            return certain[0], on_offer[:MOST_CHOICES]
        return Hypothesis(partial), hypotheses[:MOST_CHOICES]

    def _simplest(self, whole: list[Hypothesis], early: list[Hypothesis]) -> list[Hypothesis]:
        """Returns those with no spell if cards alone will do, or else those with a spell that was named."""
        plain = [it for it in whole if it.explanation.spell is None]
        named = [it for it in whole if it.explanation.spell in self.agreed]
        return plain or named or sorted(whole, key=lambda it: it.explanation.effort) + early

    def _is_likelier(self, hypothesis: Hypothesis, rival: Hypothesis) -> bool:
        if hypothesis.next_player:
            return rival.explanation.buys
        if rival.next_player:  # only a second card is as likely to be the next player's
            return hypothesis.explanation.spell != "double"
        return hypothesis.explanation.effort < rival.explanation.effort

    def _is_safe_unasked(self, hypothesis: Hypothesis) -> bool:
        explanation = hypothesis.explanation
        if self.guesses(explanation):
            return False
        if hypothesis.next_player and not (explanation.state.turn.placed and self._only_adds(explanation)):
            return False
        cast_stands = any(self._stands(action) for action in explanation.sensed if action.do == "cast")
        if cast_stands or explanation.spell in self.agreed:
            return True
        return not (explanation.buys or _undoes_its_own(explanation))

    def guesses(self, explanation: Explanation) -> bool:
        """True if it supposes a rotation that nothing has seen."""
        return any(
            seen and seen.roads is None and square not in explanation.unexplained
            for square, seen in self.table.items()
        )

    def _only_adds(self, explanation: Explanation) -> bool:
        return not any(square in explanation.state.board.cards for square in explanation.unexplained)

    def _lays_a_stray(self, explanation: Explanation) -> bool:
        """True if it lays a card that is missing from another square, and so has only been pushed."""
        cards = explanation.state.board.cards
        gone = [at for at in explanation.unexplained if at in cards and not self._shows(at, cards[at])]

        def is_stray(place: Place) -> bool:
            face, seen = Card(place.roads, place.marks).face, self.table[place.at]
            if face in self.astray and not self._stands(place):
                return True
            return not (seen and seen.tagged) and any(cards[at].face == face for at in gone if at != place.at)

        return any(is_stray(action) for action in explanation.sensed if isinstance(action, Place))

    def _shows(self, square: Square, card: Card) -> bool:
        seen = self.table[square]
        return seen is not None and seen.face == card.face

    def _stands(self, action: Action) -> bool:
        return any(line.action == action for line in self.lines)

    def _safest(self, partial: Sequence[Explanation], standing: Explanation) -> Explanation:
        """Returns what to believe while something is amiss: a card may be laid, but no new spell is cast."""

        def new(explanation: Explanation) -> list[Action]:
            return [action for action in explanation.sensed if not self._stands(action)]

        def rank(explanation: Explanation) -> tuple[int, int, int, int]:
            cards, squares = explanation.state.board.cards, explanation.unexplained
            misplaced = sum(not lies_as(self.table[at], cards.get(at)) for at in squares)
            return len(squares), misplaced, explanation.effort, len(new(explanation))

        safe = sorted(
            (
                it
                for it in partial
                if all(isinstance(action, Place) for action in new(it)) and not self.guesses(it)
            ),
            key=rank,
        )
        if len(safe) > 1 and rank(safe[0]) == rank(safe[1]):
            safe = [it for it in safe if not new(it)]
        return safe[0] if safe else standing

    def _begun_early(self, found: Sequence[Explanation], safest: Explanation) -> list[Hypothesis]:
        """Returns the hypotheses in which the next player has laid a card before this turn was ended."""
        additions = [it for it in found if len(it.unexplained) in (1, 2) and self._only_adds(it)]
        fewest = min((len(it.unexplained) for it in additions), default=0)
        additions = [it for it in additions if len(it.unexplained) == fewest]
        # Of two cards that could each be either player's, the one that came first is this turn's.
        additions = [it for it in additions if it.outcome == safest.outcome] or additions
        hypotheses = []
        for explanation in additions or [safest]:
            after = apply(explanation.state, End(seat=explanation.state.turn.seat))
            next_turns = () if after.over else explanations(after, self.table)
            if any(not it.unexplained and not (it.buys and it.spell == "remove") for it in next_turns):
                hypotheses.append(Hypothesis(explanation, after.player.name))
        return hypotheses


def _undoes_its_own(explanation: Explanation) -> bool:
    """True if it moves or removes the card that it laid, which has more likely been thought better of."""
    return explanation.spell in ("move", "remove") and any(
        isinstance(first, Place) and isinstance(then, AimedCast) and then.at == first.at
        for first, then in combinations(explanation.sensed, 2)
    )
