"""This module turns a hypothesis into the lines that replace the end of the record."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from companion.games.base.errors import Illegal
from companion.games.wizard.following.explanations import Explanation, outcome_of
from companion.games.wizard.following.open_turn import OpenTurn, needs_a_press
from companion.games.wizard.following.sequences import Hypothesis
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line
from companion.squares import Square


class Revision(NamedTuple):
    """A Revision replaces the open turn, and `back` turns before it."""

    lines: tuple[Line, ...]
    back: int = 0

    @classmethod
    def of(cls, explanation: Explanation, turn: OpenTurn) -> "Revision":
        """Returns the revision that leaves the open turn open, with these lines."""
        return cls(_in_recorded_order(explanation, turn.start, turn.lines))

    def cards(self, turn: OpenTurn) -> Mapping[Square, Card]:
        """Returns the cards that it leaves on the board, or raises `Illegal`."""
        return reduce(apply, (line.action for line in self.lines), turn.start_of(self.back)).board.cards


def revision_for(hypothesis: Hypothesis, turn: OpenTurn) -> Revision | None:
    """Returns the lines that would make a hypothesis the record, or None if the rules would refuse them."""
    for lines in _ways_to_record(hypothesis, turn):
        with suppress(Illegal):
            (revision := Revision(tuple(lines), hypothesis.back)).cards(turn)
            return revision
    return None


def _ways_to_record(hypothesis: Hypothesis, turn: OpenTurn) -> list[list[Line]]:
    """Returns its turns, up to any end that needs a press, with the record's later turns after them."""
    lines: list[Line] = []
    recorded = [*((it.start, it.lines) for it in turn.last(hypothesis.back)), (turn.start, turn.lines)]
    for index, played in enumerate(hypothesis.turns):
        lines += _in_recorded_order(played, *recorded[index]) if index < len(recorded) else played.lines
        if played.end is None or (played.end.sensed and needs_a_press(played.state)):
            return [lines]
        lines.append(played.end)
    if (later := hypothesis.back - len(hypothesis.turns)) < 0:
        return [lines]
    lines += (line for it in turn.last(later) for line in (*it.lines, it.end))
    # A card that was shown in the open turn may be the one that has just gone to an earlier turn.
    return [[*lines, *turn.lines], [*lines, *(line for line in turn.lines if not line.sensed)]]


def _in_recorded_order(explanation: Explanation, start: State, recorded: Sequence[Line]) -> tuple[Line, ...]:
    """Returns its lines, with those that the record has first and in its order, if that changes nothing."""
    lines = sorted(explanation.lines, key=lambda it: recorded.index(it) if it in recorded else len(recorded))
    with suppress(Illegal):
        if outcome_of(reduce(apply, (line.action for line in lines), start)) == explanation.outcome:
            return tuple(lines)
    return explanation.lines
