"""Plans the strong bot's turn by a beam search over its card, its purchase and its spell, in any order."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from companion.games.base.rules import Action
from companion.games.wizard.bots.distance import roads
from companion.games.wizard.bots.evaluation import evaluate
from companion.games.wizard.rules import legal
from companion.games.wizard.rules.actions import AimedCast, Buy, Move, Shift, Swap
from companion.games.wizard.rules.edition import BUILT_IN_SPELLS
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State

POSITIONS = 1000  # the most that are evaluated for one decision
_TARGETS = 70  # the most that are tried for one spell in one position
_BEAM = 3  # the beam's width for plans that only lay cards. The best plan for each spell is kept too.


class TurnPlan(NamedTuple):
    """A TurnPlan is some actions of one turn, the state that they lead to, and its evaluation."""

    worth: float
    actions: tuple[Action, ...]
    state: State


def best_plan(state: State, chance: Random) -> TurnPlan:
    best = TurnPlan(evaluate(state), (), state)
    frontier, left = [best], POSITIONS
    while frontier:
        extended = list(islice((longer for plan in frontier for longer in _extended(plan, chance)), left))
        left -= len(extended)
        best = max([best, *extended], key=lambda plan: plan.worth)
        frontier = _most_promising(extended)
    return best


def _extended(plan: TurnPlan, chance: Random) -> Iterator[TurnPlan]:
    state, seat = plan.state, plan.state.turn.seat

    def then(before: State, *actions: Action) -> TurnPlan:
        after = apply(before, actions[-1])
        return TurnPlan(evaluate(after), (*plan.actions, *actions), after)

    yield from (then(state, placement) for placement in legal.placements(state, seat))
    for spell in legal.castable(state):
        yield from (then(state, cast) for cast in _casts(state, spell, chance))
    for spell in legal.affordable(state):
        yield (bought := then(state, buy := Buy(seat=seat, spell=spell)))
        if spell in legal.castable(bought.state) and spell not in state.player.spells:
            yield from (then(bought.state, buy, cast) for cast in _casts(bought.state, spell, chance))


def _casts(state: State, spell: str, chance: Random) -> list[Action]:
    """Samples the casts of a spell, favouring those on somebody's best road.

    A bot cannot cast an edition's own spells.
    """
    if spell not in BUILT_IN_SPELLS:
        return []
    ways = roads(state.board, tuple(player.start for player in state.players))
    own = set(ways[state.turn.seat].squares)
    urgent = sorted(ways, key=lambda way: way.need)[:2]
    watched = own.union(*(way.squares for way in urgent))

    def interest(cast: Action) -> float:
        at = cast.at if isinstance(cast, AimedCast) else ""
        to = cast.to if isinstance(cast, Move | Swap | Shift) else at
        return (at in watched) + (to in watched) + (to in own) + 1.5 * chance.random()

    return sorted(legal.casts(state.board, state.turn.seat, spell), key=interest, reverse=True)[:_TARGETS]


def _most_promising(plans: list[TurnPlan]) -> list[TurnPlan]:
    """Chooses the beam. Plans with a spell come first, since finishing those takes few positions."""
    by_spell: dict[object, list[TurnPlan]] = defaultdict(list)
    for plan in sorted(plans, key=lambda plan: plan.worth, reverse=True):
        if not isinstance(plan.actions[-1], Buy):
            by_spell[
                next((getattr(it, "spell", None) for it in plan.actions if it.do == "cast"), None)
            ].append(plan)
    cards_only = by_spell.pop(None, [])
    return [*(plans[0] for plans in by_spell.values()), *cards_only[:_BEAM]]
