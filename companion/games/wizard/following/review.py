"""This module finds the other ways in which turns that passed by themselves could have been played.

Cards alone cannot show whether a second one was laid with Double, or in a photo, whether someone passed.
The plain order is played, and the others stay on offer.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from companion.games.wizard.following.arrivals import Arrivals
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.seen import SeenBoard
from companion.games.wizard.following.sequences import Hypothesis, KnownTurn, SequenceSearch, by_first_turn
from companion.games.wizard.rules.actions import Place
from companion.hosting.transcript import Line

MOST_RIVALS = 4


@dataclass(frozen=True)
class Review:
    """A Review looks again at the open turn, and at up to `most_back` turns before it."""

    turn: OpenTurn
    table: SeenBoard
    arrivals: Arrivals = field(compare=False)
    most_back: int
    by_photo: bool

    @cached_property
    def rivals(self) -> list[Hypothesis]:
        """Returns whole sequences, each from the first turn in which it differs from the record."""
        back, turn = self._plain_turns(), self.turn
        record = [*(it.lines for it in turn.last(back)), turn.lines]
        if not (back or self.by_photo) or not all(map(_is_plain, turn.lines)):
            return []
        ends = [*(None if it.end.sensed else it.end for it in turn.last(back)), None]
        known = [
            KnownTurn([it for it in lines if not it.sensed], end)
            for lines, end in zip(record, ends, strict=True)
        ]
        while len(known) > 1 and not (known[-1].lines or known[-2].end):
            known.pop()  # only the sensors say that play has come so far
        laid = [[it.action for it in lines if it.sensed] for lines in record]
        owners = {it.at: it.seat for actions in laid for it in actions if isinstance(it, Place)}
        rivals = []
        for it in SequenceSearch(turn.start_of(back), known, self.table, self.arrivals).within(1):
            doubles = any(turn.spell == "double" for turn in it.turns)
            is_reassigned = self.by_photo and any(it.owners.get(at) != seat for at, seat in owners.items())
            if it.cost.guesses and not it.cost.disorder and (doubles or is_reassigned):
                pairs = enumerate(zip_longest((list(turn.sensed) for turn in it.turns), laid))
                skip = min(back, next(index for index, (new, old) in pairs if new != old))
                rivals.append(Hypothesis(it.turns[skip:], back - skip, it.cost))
        return [group[0] for group in by_first_turn(rivals)][:MOST_RIVALS]

    def _plain_turns(self) -> int:
        """Counts the latest turns in which the sensors saw only cards."""
        count = 0
        for it in reversed(self.turn.last(min(self.most_back, len(self.turn.earlier)))):
            if not (all(map(_is_plain, it.lines)) and (it.end.sensed or self.by_photo)):
                break
            count += 1
        return count


def _is_plain(line: Line) -> bool:
    return not line.sensed or isinstance(line.action, Place)
