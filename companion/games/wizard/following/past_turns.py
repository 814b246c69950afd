"""This module remembers what was seen and said in each turn, beyond what the record has."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from companion.games.base.rules import Action
from companion.games.wizard.following.arrivals import Span
from companion.games.wizard.following.explanations import Explanation
from companion.games.wizard.following.open_turn import OpenTurn

# For so many turns after a live sensor has passed one on, its player can say that they cast Double.
_TURNS_REVIEWED = 2


class PastTurns:
    """PastTurns holds this for the open turn and those before it, by their numbers."""

    def __init__(self, answered_until: int = 0) -> None:
        self.ended_at: dict[int, float] = {}
        self.agreed: dict[int, set[str]] = defaultdict(set)  # the spells that were owned to
        self.seen: dict[int, tuple[Action, ...]] = defaultdict(tuple)  # whether or not it was undone
        self.answered_until = answered_until  # the players have said how all earlier turns went
        self.photographed_from: int | None = None  # the first that the latest photo has changed
        self._answered_at = -math.inf

    def note_seen(self, number: int, actions: Iterable[Action]) -> None:
        self.seen[number] = tuple(dict.fromkeys((*self.seen[number], *actions)))

    def note_answer(self, first: int, told: Sequence[Explanation], now: float) -> None:
        """Notes that the players have said how these turns went, from the one with this number on."""
        for number, turn in enumerate(told, first):
            self.agreed[number].update(filter(None, [turn.spell]))
        self.answered_until, self._answered_at = first + sum(it.end is not None for it in told), now

    def note_move(self, before: int, number: int, now: float) -> None:
        """Notes that the game has gone from one turn to another, which may be an earlier one."""
        self.ended_at.update(dict.fromkeys(range(before, number), now))
        for undone in range(number + 1, before + 1):
            self.seen[undone] = ()

    def closed(self, turn: OpenTurn) -> tuple[Span, ...]:
        """Returns, for each earlier turn, the time from its end to the players' last word on it."""
        numbers = range(turn.number - len(turn.earlier), turn.number)
        ends = ((self.ended_at.get(it, -math.inf), it < self.answered_until) for it in numbers)
        return tuple(Span(at, max(at, self._answered_at) if answered else at) for at, answered in ends)

    def to_review(self, turn: OpenTurn, by_photo: bool) -> tuple[tuple[Action, ...], ...]:
        """Returns what was seen in each turn that is open to review, from the open one back."""
        if (first := self.photographed_from if by_photo else turn.number - _TURNS_REVIEWED) is None:
            return ()
        first = min(max(first, self.answered_until), turn.number)
        return tuple(self.seen[it] for it in range(turn.number, first - 1, -1))
