"""This module gathers what is known of the open turn, and lists the sequences that fit the table."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile

from companion.games.base.rules import Action
from companion.games.base.tuples import count_leading
from companion.games.wizard.following.arrivals import Arrivals, Span
from companion.games.wizard.following.explanations import Explanation, replayed
from companion.games.wizard.following.glimpses import Glimpses
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.seen import SeenBoard, differing
from companion.games.wizard.following.sequences import Cost, Hypothesis, KnownTurn, SequenceSearch
from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, Place
from companion.games.wizard.rules.cards import Face
from companion.squares import Square

_MOST_GUESSES = 4
# Enough passes explain any misplaced card, so a live table, which is told whose turn it is, gets just one.
_MOST_PASSES, _MOST_PASSES_BETWEEN_PHOTOS = 1, 3


@dataclass(frozen=True)
class TurnEvidence:
    """A TurnEvidence is what is known of the open turn: its lines, the table, and what was said."""

    turn: OpenTurn
    table: SeenBoard
    arrivals: Arrivals = field(compare=False)
    by_photo: bool
    closed: tuple[Span, ...]  # for each of the earlier turns, as in `KnownTurn`
    agreed: frozenset[str]  # spells that the player has said they cast
    seen: tuple[Action, ...]  # what hands were seen to do in this turn, whether or not it was undone
    glimpses: Glimpses
    astray: frozenset[Face]  # cards that are still to be put back from before this turn
    inherited: frozenset[Square]  # squares that had changed before this turn began

    @cached_property
    def standing(self) -> Explanation:
        """Returns the open turn as the record has it."""
        return replayed(self.turn.start, self.turn.lines, self.table)

    @cached_property
    def named(self) -> Collection[str]:
        """Returns the spells that the player has owned to. Sensors never record a purchase unasked."""
        return self.agreed | {it.spell for it in self.standing.sensed if isinstance(it, Buy)}

    @cached_property
    def open_turn(self) -> KnownTurn:
        shown = [it for it in self.standing.sensed if isinstance(it, Place | AimedCast)]
        entered = [line for line in self.turn.lines if not line.sensed]
        return KnownTurn(entered, agreed=self.named, remembered=(*shown, *reversed(self.seen)))

    def turns_unseen(self, squares: Iterable[Square]) -> int:
        """Returns how many turns back any of these squares may have changed, out of the sensors' sight."""
        spans = [self.arrivals.of(at, self.table[at], self.turn.start.board.cards.get(at)) for at in squares]
        ends = enumerate(reversed(self.closed), 1)
        return max((back for back, at in ends if any(span.holds(at) for span in spans)), default=0)

    def new_sheets(self) -> Iterator[Action]:
        """Yields each sheet that the game lacks, as if the player on turn had laid it."""
        seat, cards = self.turn.state.turn.seat, self.turn.state.board.cards
        for at, seen in self.table.items():
            old = cards[at].sheets if at in cards else ()
            yield from (
                AimedCast(seat=seat, spell=it, at=at) for it in (seen.sheets if seen else ()) if it not in old
            )

    def stands(self, action: Action) -> bool:
        return any(line.action == action for line in self.turn.lines)

    def cast_stands(self, explanation: Explanation) -> bool:
        return any(self.stands(action) for action in explanation.sensed if isinstance(action, Cast))

    def guesses_a_rotation(self, explanation: Explanation) -> bool:
        unknown = (square for square, seen in self.table.items() if seen and seen.roads is None)
        return any(square not in explanation.unexplained for square in unknown)

    def lays_a_stray(self, explanation: Explanation) -> bool:
        """True if it lays a card that is still missing from its square, and so has only been pushed."""
        laid = (it.face for it in explanation.laid if not self.stands(it))
        return not self.astray.isdisjoint(laid)


def candidates(evidence: TurnEvidence) -> list[Hypothesis]:
    """Returns every sequence that is worth believing or asking about, likeliest first."""
    turn = evidence.turn
    back = max(evidence.turns_unseen(differing(evidence.table, turn.start.board)), _last_with_no_card(turn))
    ended = zip(turn.last(back), evidence.closed[len(turn.earlier) - back :], strict=True)
    known = [*(KnownTurn(it.lines, it.end, at) for it, at in ended), evidence.open_turn]
    search = SequenceSearch(turn.start_of(back), known, evidence.table, evidence.arrivals, evidence.glimpses)

    def within(guesses: int) -> list[Hypothesis]:
        found = search.within(guesses, _MOST_PASSES_BETWEEN_PHOTOS if evidence.by_photo else _MOST_PASSES)
        return [_trimmed(it, back) for it in found if _is_plausible(evidence, it)]

    if plain := _rival_orders(within(0), evidence.by_photo):
        if len(plain) > 1:  # there will be a question, so it may as well have every answer
            return [*plain, *(it for it in within(1) if len(it.casts) > len(plain[0].casts))]
        is_plain_card = plain[0].is_one_turn and not plain[0].casts
        return plain if is_plain_card else [*plain, *_with_a_spell(evidence, plain[0], within(1))]
    for guesses in range(1, _MOST_GUESSES + 1):
        if found := within(guesses):
            found = within(guesses + 1) or found
            return found if evidence.by_photo else _cheapest_for_each_caster(_as_just_bought(evidence, found))
    return []


def _last_with_no_card(turn: OpenTurn) -> int:
    """Returns how many turns back someone laid no card, if it was lately enough that it may yet turn up."""
    latest = enumerate(reversed(turn.last(len(turn.state.players))), 1)
    return next(
        (back for back, it in latest if not any(isinstance(line.action, Place) for line in it.lines)), 0
    )


def _is_plausible(evidence: TurnEvidence, hypothesis: Hypothesis) -> bool:
    """False if it lays a stray card, or at a live table, makes up both a pass and a purchase."""
    after_a_pass = dropwhile(
        lambda turn: not (turn.passes and turn.end and turn.end.sensed), hypothesis.turns
    )
    is_far_fetched = (
        not evidence.by_photo and hypothesis.cost.guesses > 1 and any(it.buys for it in after_a_pass)
    )
    return not (is_far_fetched or any(map(evidence.lays_a_stray, hypothesis.turns)))


def _trimmed(hypothesis: Hypothesis, back: int) -> Hypothesis:
    """Starts it at the first turn that it changes, or else at the open one."""
    skipped = count_leading(not turn.sensed for turn in hypothesis.turns[:back])
    return Hypothesis(hypothesis.turns[skipped:], back - skipped, hypothesis.cost)


def _rival_orders(plain: list[Hypothesis], by_photo: bool) -> list[Hypothesis]:
    """Returns the best of the sequences that take no guess, with any that keep a pass which it fills."""
    if not any(it.is_one_turn and not it.casts for it in plain):
        plain = [it for it in plain if it.casts] or plain  # those that the player has owned to
    best = plain[0] if plain else Hypothesis(())
    # Whoever ended a turn with no card may have meant to. Between photos, the review offers that instead.
    passing = [
        it
        for it in plain
        if it.cost.passes > best.cost.passes and not (by_photo and it.owners == best.owners)
    ]
    return [it for it in plain if it.cost == best.cost] + passing


def _with_a_spell(evidence: TurnEvidence, plain: Hypothesis, others: list[Hypothesis]) -> list[Hypothesis]:
    """Returns the rivals in which a spell did what looks like a next card, or like a change of mind.

    Those that need a purchase are left to the review, unless it is a spell that seems to have been changed.
    """
    is_recast = plain.first.spell is not None and not evidence.cast_stands(plain.first)

    def is_a_rival(other: Hypothesis) -> bool:
        differs_at_once = other.back == plain.back and other.first.outcome != plain.first.outcome
        is_odd = other.cost.disorder > plain.cost.disorder or any(it.undoes_its_own for it in other.turns)
        buys = any(turn.buys and turn.spell not in evidence.named for turn in other.turns)
        return (
            len(other.casts) > len(plain.casts) and differs_at_once and not is_odd and (is_recast or not buys)
        )

    return list(filter(is_a_rival, others))


def _as_just_bought(evidence: TurnEvidence, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Drops those in which another player buys the very spell that the one on turn has just bought."""
    bought = {line.action.spell for line in evidence.turn.lines if isinstance(line.action, Buy)}

    def is_the_buyers(hypothesis: Hypothesis) -> bool:
        return hypothesis.back == 0 and hypothesis.first.spell in bought

    if not any(map(is_the_buyers, hypotheses)):
        return hypotheses
    return [
        it
        for it in hypotheses
        if is_the_buyers(it) or not any(turn.buys and turn.spell in bought for turn in it.turns)
    ]


def _cheapest_for_each_caster(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Keeps a dearer sequence only if it spends other spells, and is as well in order as the cheapest.

    A purchase is asked about anyway, so then any order will do: a card may have been put back late.
    """
    best, cheapest = hypotheses[0], dict[object, Cost]()
    is_asked = any(turn.buys for turn in best.turns)
    in_order = (
        it
        for it in hypotheses
        if it.cost.disorder <= best.cost.disorder or (is_asked and it.cost.guesses == best.cost.guesses)
    )
    return [it for it in in_order if cheapest.setdefault(it.casts, it.cost) == it.cost]
