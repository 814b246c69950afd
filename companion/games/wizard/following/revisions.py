"""This module turns a hypothesis into the lines that replace the end of the record."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from companion.games.base.errors import Illegal
from companion.games.wizard.following.open_turn import OpenTurn, needs_a_press
from companion.games.wizard.following.sequences import Hypothesis
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.play import apply
from companion.hosting.transcript import Line
from companion.squares import Square


class Revision(NamedTuple):
    """A Revision replaces the open turn, and `back` turns before it."""

    lines: tuple[Line, ...]
    back: int = 0

    def cards(self, turn: OpenTurn) -> Mapping[Square, Card]:
        """Returns the cards that it leaves on the board, or raises `Illegal`."""
        return reduce(apply, (line.action for line in self.lines), turn.start_of(self.back)).board.cards


def revision_for(hypothesis: Hypothesis, turn: OpenTurn) -> Revision | None:
    """Returns the hypothesis's turns, up to any end that needs a press, and then the record's later ones."""
    lines: list[Line] = []
    for played in hypothesis.turns:
        lines += played.lines
        if played.end is None or (played.end.sensed and needs_a_press(played.state)):
            return Revision(tuple(lines), hypothesis.back)
        lines.append(played.end)
    if (later := hypothesis.back - len(hypothesis.turns)) < 0:
        return Revision(tuple(lines), hypothesis.back)
    lines += (line for it in turn.last(later) for line in (*it.lines, it.end))
    # A card that was shown in the open turn may be the one that has just gone to an earlier turn.
    for rest in (turn.lines, [line for line in turn.lines if not line.sensed]):
        try:
            (revision := Revision((*lines, *rest), hypothesis.back)).cards(turn)
        except Illegal:
            continue
        return revision
    return None
