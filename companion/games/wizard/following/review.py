"""This module finds the other ways in which the latest turns could have been played.

Cards alone cannot show whether a second one was laid with Double, whether one was moved by its player or by
the next one's spell, or in a photo, whether someone passed. The plain story is played, and the others stay
on offer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.games.base.rules import Action
from companion.games.base.tuples import count_leading
from companion.games.wizard.following.arrivals import Arrivals
from companion.games.wizard.following.explanations import Explanation
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.revisions import revision_for
from companion.games.wizard.following.seen import SeenBoard
from companion.games.wizard.following.sequences import Hypothesis, KnownTurn, SequenceSearch
from companion.games.wizard.rules.actions import Declare, Place
from companion.hosting.transcript import Line

MOST_RIVALS = 4


@dataclass(frozen=True)
class Review:
    """A Review looks again at the open turn, and at some of those before it."""

    turn: OpenTurn
    table: SeenBoard
    arrivals: Arrivals = field(compare=False)
    seen: tuple[tuple[Action, ...], ...]  # what hands did in each of those turns, from the open one back
    by_photo: bool

    @cached_property
    def rivals(self) -> list[Hypothesis]:
        """Returns whole sequences, each from the first turn in which it differs from the record."""
        back, turn = self._plain_turns(), self.turn
        if not all(map(_is_plain, turn.lines)):
            return []
        record = [[it.action for it in lines if it.sensed] for lines in self._lines(back)]
        rivals: dict[object, Hypothesis] = {}
        # Where a tag lay as the open turn began says nothing of the turns before it.
        table = {at: seen and seen._replace(home=None) for at, seen in self.table.items()}
        for it in SequenceSearch(turn.start_of(back), self._known(back), table, self.arrivals).within(1):
            alike = (list(played.sensed) == laid for played, laid in zip(it.turns, record, strict=False))
            skip = min(count_leading(alike), back, len(it.turns) - 1)
            rival = Hypothesis((*it.turns[skip:-1], self._declaring(it.turns[-1])), back - skip, it.cost)
            if self._is_worth_offering(rival, record[skip:]) and revision_for(rival, turn):
                rivals.setdefault(tuple(played.outcome for played in turns_in_question(rival)), rival)
        return list(rivals.values())[:MOST_RIVALS]

    def _plain_turns(self) -> int:
        """Counts the latest turns in which the sensors saw only cards."""
        latest = reversed(self.turn.last(len(self.seen) - 1))
        return count_leading(
            all(map(_is_plain, it.lines)) and (it.end.sensed or self.by_photo) for it in latest
        )

    def _lines(self, back: int) -> list[Sequence[Line]]:
        return [*(it.lines for it in self.turn.last(back)), self.turn.lines]

    def _known(self, back: int) -> list[KnownTurn]:
        ends = [*(None if it.end.sensed else it.end for it in self.turn.last(back)), None]
        return [
            KnownTurn(
                [it for it in lines if not (it.sensed or it in self._declarations)],
                end,
                remembered=laid[::-1],
            )
            for lines, end, laid in zip(self._lines(back), ends, self.seen[back::-1], strict=True)
        ]

    @cached_property
    def _declarations(self) -> list[Line]:
        """Returns those of the open turn. Anyone may declare, so they do not show whose turn it is."""
        is_any_time = self.turn.state.header.house.declare == "any-time"
        return [it for it in self.turn.lines if is_any_time and isinstance(it.action, Declare)]

    def _declaring(self, last: Explanation) -> Explanation:
        return replace(last, lines=(*last.lines, *self._declarations))

    def _is_worth_offering(self, rival: Hypothesis, record: Sequence[Sequence[Action]]) -> bool:
        """True if it takes back a card that the record has, for a reason that a player might have had."""
        kept = {(number, it) for number, played in enumerate(rival.turns) for it in played.sensed}
        keeps_all = all((number, it) in kept for number, laid in enumerate(record) for it in laid)
        if keeps_all or any(played.undoes_its_own for played in rival.turns):
            return False
        if not rival.cost.guesses:
            # A turn that was ended with no photo has been given a card, and may have been a pass.
            may_have_passed = self.by_photo and not rival.first.state.turn.placed
            # Or an earlier turn was recorded with a card that no longer lies there.
            return bool(rival.back) and (may_have_passed or not self._fits)
        owners = {it.at: it.seat for laid in record for it in laid if isinstance(it, Place)}
        is_reassigned = self.by_photo and not owners.items() <= rival.owners.items()
        return not rival.cost.disorder and bool(rival.casts or is_reassigned)

    @cached_property
    def _fits(self) -> bool:
        """True if every card of the record is on the table."""
        cards = self.turn.state.board.cards.items()
        return all((seen := self.table[at]) and seen.face == card.face for at, card in cards)


def turns_in_question(rival: Hypothesis) -> Sequence[Explanation]:
    """Returns a rival's turns up to the one that holds its guess. The rest follow from those."""
    guessed = (count for count, it in enumerate(rival.turns, 1) if it.spell or it.passes)
    return rival.turns[: max(guessed, default=1)]


def _is_plain(line: Line) -> bool:
    return not line.sensed or isinstance(line.action, Place)
