"""This module explains the table as a sequence of turns, with as few guesses as it can."""

import math
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from companion.games.base.errors import Illegal
from companion.games.base.rules import Action
from companion.games.base.tuples import count_leading
from companion.games.wizard.following.arrivals import Arrivals, Span
from companion.games.wizard.following.explanations import Explanation, explanations, outcome_of
from companion.games.wizard.following.glimpses import NO_GLIMPSES, Glimpses
from companion.games.wizard.following.seen import SeenBoard, distance, fits, lies_as
from companion.games.wizard.rules.actions import End
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line

# The search runs on the tracker's thread, so it gives up after trying this many turns.
_MOST_TURNS_TRIED = 600
_MOST_KEPT = 48  # sequences, from any one turn on


class Cost(NamedTuple):
    """A Cost says how unlikely a sequence is. Each field outweighs those after it."""

    guesses: int = 0  # spells and empty turns that nobody has entered, and cards laid after their turn's end
    passes: int = 0  # turns that someone ended, and in which nothing was played
    spells: int = 0
    disorder: int = 0  # turns whose cards arrived after those of a later turn

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*map(sum, zip(self, other, strict=True)))


class Hypothesis(NamedTuple):
    """A Hypothesis is a sequence of turns, the first of which began `back` turns before the open one."""

    turns: tuple[Explanation, ...]
    back: int = 0
    cost: Cost = Cost()

    @property
    def first(self) -> Explanation:
        return self.turns[0]

    @property
    def is_one_turn(self) -> bool:
        """True if all that it explains was played in the open turn."""
        return self.back == 0 and self.first.end is None

    @property
    def owners(self) -> dict[str, int]:
        """Returns the seat that laid each new card."""
        return {place.at: place.seat for turn in self.turns for place in turn.laid}

    @property
    def casts(self) -> tuple[tuple[int, str], ...]:
        """Returns each new spell, after the seat that cast it."""
        return tuple((turn.state.turn.seat, turn.spell) for turn in self.turns if turn.spell)

    @property
    def key(self) -> str:
        told = [([action.to_json() for action in turn.sensed], turn.end is None) for turn in self.turns]
        return sha256(repr((told, self.back, self.first.state.round)).encode()).hexdigest()[:8]


class KnownTurn(NamedTuple):
    """A KnownTurn is what any sequence must respect in one of the turns that the game has reached."""

    lines: Sequence[Line] = ()
    end: Line | None = None
    closed: Span | None = None  # from its end to the last word on it. What was unseen that long may be added.
    agreed: Collection[str] = ()  # spells that are no guess, since the player has named them
    remembered: Sequence[Action] = ()  # what was seen in it and may have left no trace, latest first


class _TooMany(Exception):
    """This ends a search that has tried as many turns as it may."""


class SequenceSearch:
    """A SequenceSearch finds the sequences that lead from a state, through the known turns, to the table."""

    def __init__(
        self,
        start: State,
        known: Sequence[KnownTurn],
        table: SeenBoard,
        arrivals: Arrivals,
        glimpses: Glimpses = NO_GLIMPSES,
    ) -> None:
        self._start, self._known, self._table = start, known, table
        self._arrivals, self._glimpses = arrivals, glimpses
        # Play has come at least as far as the last thing that someone entered.
        self._last_entered = max(
            (index + bool(it.end) for index, it in enumerate(known) if it.lines or it.end), default=0
        )
        self._turns: dict[Hashable, list[tuple[Explanation, Cost]]] = {}
        self._sequences: dict[Hashable, list[Hypothesis]] = {}

    def within(self, guesses: int, passes: int = 1) -> list[Hypothesis]:
        """Returns those with at most so many guesses, and so many passes among them, cheapest first.

        If there are too many to try, it returns none.
        """
        with suppress(_TooMany):
            return sorted(self._from(self._start, 0, guesses, passes), key=lambda it: it.cost)
        return []

    def _from(self, start: State, index: int, guesses: int, passes: int) -> list[Hypothesis]:
        if (key := (outcome_of(start), index, guesses, passes)) not in self._sequences:
            groups = []
            for turn, cost in self._ways_to_play(start, index, guesses > 0):
                left = guesses - cost.guesses, passes - (turn.passes and not cost.passes)
                if min(left) >= 0 and (rests := self._after(turn, index, *left)):
                    group = (Hypothesis((turn, *it.turns), cost=cost.plus(it.cost)) for it in rests)
                    groups.append(sorted(group, key=lambda it: it.cost))
            # One from each way to play this turn comes first, so that none is lost when the list is cut.
            mixed = chain.from_iterable(zip_longest(*sorted(groups, key=lambda it: it[0].cost)))
            self._sequences[key] = list(islice(filter(None, mixed), _MOST_KEPT))
        return self._sequences[key]

    def _after(self, turn: Explanation, index: int, guesses: int, passes: int) -> list[Hypothesis]:
        if turn.end is None:
            return [Hypothesis(())]
        with suppress(Illegal):  # a redraw, once a card has been added to its turn
            if not turn.state_after.over:
                return self._from(turn.state_after, index + 1, guesses, passes)
        return []

    def _ways_to_play(self, start: State, index: int, may_guess: bool) -> list[tuple[Explanation, Cost]]:
        if (key := (outcome_of(start), index, may_guess)) not in self._turns:
            if len(self._turns) >= _MOST_TURNS_TRIED:
                raise _TooMany
            self._turns[key] = list(self._priced(start, index, may_guess))
        return self._turns[key]

    def _priced(self, start: State, index: int, may_guess: bool) -> Iterator[tuple[Explanation, Cost]]:
        known = self._known[index] if index < len(self._known) else KnownTurn()
        if may_guess and known.end is None:
            glimpsed = self._glimpses.actions(start.turn.seat, self._table, start.board)
            known = known._replace(remembered=(*known.remembered, *glimpsed))
        spells = may_guess or bool(known.agreed)
        found = explanations(start, self._table, known.lines, known.remembered, spells=spells)
        idle = next((turn for turn in found if not turn.sensed), None)
        before = idle.state if idle else start
        distance_before = distance(self._table, before.board)
        for turn in found:
            is_last = not turn.unexplained and index >= self._last_entered
            if not (is_last and index < len(self._known)) and self._is_wasteful(distance_before, turn, known):
                continue
            spans = self._spans(before, turn)
            is_late = known.closed is not None and not all(it.holds(known.closed) for it in spans)
            if is_late and turn.spell:
                continue
            end = known.end or Line(End(seat=start.turn.seat), sensed=True)
            played = turn if is_last else replace(turn, end=end)
            yield played, self._cost(played, known, spans).plus(Cost(guesses=is_late))

    def _spans(self, before: State, turn: Explanation) -> list[Span]:
        """Returns when the squares changed that still lie as this turn left them, but for later sheets."""
        old, new, table = before.board.cards, turn.state.board.cards, self._table
        changed = (at for at in {*old, *new} if old.get(at) != new.get(at))
        lasting = (at for at in changed if (lies_as if at not in old else fits)(table[at], new.get(at)))
        return [self._arrivals.of(at, table[at], old.get(at)) for at in lasting]

    def _is_wasteful(self, distance_before: int, turn: Explanation, known: KnownTurn) -> bool:
        """True if it supposes something that was never seen, and that brings the game no nearer the table."""
        gain = distance_before - distance(self._table, turn.state.board)
        return gain < turn.effort - 2 * sum(action in known.remembered for action in turn.sensed)

    def _cost(self, turn: Explanation, known: KnownTurn, spans: Sequence[Span]) -> Cost:
        cards = turn.state.board.cards
        left = (self._arrivals.of(at, self._table[at], cards.get(at)).by for at in turn.unexplained)
        lays_nothing = bool(turn.end and not known.end and not turn.state.turn.placed)
        return Cost(
            guesses=(turn.spell not in (None, *known.agreed)) + lays_nothing,
            passes=turn.passes and known.end is not None,
            spells=turn.spell is not None,
            disorder=min(left, default=math.inf) < max((it.after for it in spans), default=-math.inf),
        )


def shared_turns(hypotheses: Sequence[Hypothesis]) -> Hypothesis:
    """Returns as many turns as all of them begin with."""
    alike = (
        len({(it.outcome, it.end) for it in turns}) == 1
        for turns in zip(*(it.turns for it in hypotheses), strict=False)
    )
    count = count_leading(alike) if len({it.back for it in hypotheses}) == 1 else 0
    return hypotheses[0]._replace(turns=hypotheses[0].turns[:count])


def by_first_difference(hypotheses: Sequence[Hypothesis]) -> list[list[Hypothesis]]:
    """Groups them by the first turn on which they do not all agree, and keeps their order."""
    count = len(shared_turns(hypotheses).turns) + 1
    groups: dict[Hashable, list[Hypothesis]] = {}
    for it in hypotheses:
        groups.setdefault((it.back, *((turn.outcome, turn.end) for turn in it.turns[:count])), []).append(it)
    return list(groups.values())
