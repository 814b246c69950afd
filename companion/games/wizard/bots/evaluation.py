"""Holds the strong bot's evaluation function."""

from collections.abc import Sequence
from functools import cache
from math import ceil, comb, exp, floor, inf, prod

from companion.games.wizard.bots.distance import Road, roads
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.state import Player, State

PROGRESS = 0.8  # how often a turn brings a player one card nearer
ROUNDS_AHEAD = 10
_BREAK_CHANCE = 0.15

# These are in mana. A spell that is worth more than its price is bought before it is needed.
SPELL_WORTH = {
    "double": 4.5, "swap": 4.2, "move": 3.5, "remove": 3, "seal": 2.5, "thorn": 2.3, "shift": 1, "heart": 1,
}  # fmt: skip
_MOST_MANA_USED = 9
# If the game goes on, resources and progress make up this share of the evaluation, and the race the rest.
_STANDING = 0.3
_MANA_WORTH, _CARD_WORTH = 0.25, 0.4  # in log odds


def evaluate(state: State) -> float:
    """Estimates the chance that the player on turn wins, if they end their turn in this position."""
    seat, order = state.turn.seat, state.turn_order
    ways = roads(state.board, tuple(player.start for player in state.players))
    to_come = order[order.index(seat) + 1 :]
    arrivals = [_arrival(way.need, other in to_come) for other, way in enumerate(ways)]
    lengths = [_length(state, player, way) for player, way in zip(state.players, ways, strict=True)]
    own = ways[seat]
    lead = min(way.need for other, way in enumerate(ways) if other != seat) - own.need
    edge = _MANA_WORTH * _resources(state.player, own) + _CARD_WORTH * (lead - own.need)
    weight = _STANDING * prod(1 - arrival[1] for arrival in arrivals)
    unharmed = 1 if own.need else prod(1 - _threat(state, state.players[rival]) for rival in to_come)
    return (1 - weight) * unharmed * _race(seat, arrivals, lengths) + weight / (1 + exp(-edge))


def _threat(state: State, rival: Player) -> float:
    """Returns the chance that a rival who is still to play breaks a finished road. Ban makes it zero."""
    can_cast = rival.spells or rival.mana >= min(
        (it.price for it in state.header.box.spells.values()), default=inf
    )
    return _BREAK_CHANCE if can_cast and not state.banned else 0


def _race(seat: int, arrivals: Sequence[Sequence[float]], lengths: Sequence[int]) -> float:
    """Returns the chance of arriving first, or in the same round by a longer road (W13)."""
    wins = 0.0
    for rounds in range(1, ROUNDS_AHEAD + 1):
        chance = arrivals[seat][rounds] - arrivals[seat][rounds - 1]
        for rival, length in enumerate(lengths):
            if rival != seat:
                beaten = 0.5 if length == lengths[seat] else float(length < lengths[seat])
                before, by_then = arrivals[rival][rounds - 1 : rounds + 1]
                chance *= 1 - by_then + (by_then - before) * beaten
        wins += chance
    return wins


@cache
def _arrival(need: float, still_to_play: bool) -> tuple[float, ...]:
    """Returns the chance of having arrived by the end of the last round, this one, the next, and so on."""

    def by(turns: int, cards: int) -> float:
        enough = range(cards, turns + 1)
        return sum(comb(turns, n) * PROGRESS**n * (1 - PROGRESS) ** (turns - n) for n in enough)

    part = need - floor(need)
    turns = range(still_to_play, still_to_play + ROUNDS_AHEAD)
    return (0, *((1 - part) * by(it, floor(need)) + part * by(it, ceil(need)) for it in turns))


def _length(state: State, player: Player, way: Road) -> int:
    if way.need:
        return len(way.squares)
    return judge(state.board, player.start, state.header.house.length).length


def _resources(player: Player, way: Road) -> float:
    """Returns the worth of a player's mana, spells and Boost, in mana."""
    held = sum(SPELL_WORTH.get(spell, 0) for spell in sorted({*player.spells, *player.secret_spells}))
    return min(player.mana + held + player.boosted * way.need, _MOST_MANA_USED)
