"""This module guesses the roads and marks of cards whose art has never been seen."""

import colorsys
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from companion.games.wizard.rules.cards import MARKS, MAX_MARKS, SHAPE_OF, SHEETS, SIDES, Card, ordered_marks
from vision.emblems import Kind, find_emblems
from vision.pictures import Picture
from vision.roads import road_odds

Signs: TypeAlias = tuple[str, ...]
"""A sign is whatever an emblem can stand for: a mark, or the top sheet of a stack."""
Meanings: TypeAlias = tuple[str | None, ...]
"""These give the sign that each kind of emblem stands for, or None if it is only an ornament."""

_SHEETS = {f"{sheet} sheet": sheet for sheet in SHEETS}
_MOST_GUESSES, _BEAM = 6, 150
# Artists tend to paint these marks in these hues, which are in degrees.
_HUES = {"star": 50, "heart": 350, "thorn": 120, "magic": 280, "mimic": 30}

# These are costs, in log odds.
_CONTRADICTION = 6  # for each mark by which a card differs from its answer
_MISCOUNT = 5  # of a mark that was missed, or imagined
_REPEAT = 2.5  # of two on one card, which is usual only for stars
_SHEET = 1
_ORNAMENT, _EVEN_CLARITY = 7, 0.6  # of an emblem that means nothing, for its clarity above that
_RESEMBLANCE, _EVEN_MISFIT = 25, 0.33  # of two emblems that mean the same, for their misfit above that
_SECOND_EMBLEM = 1.5  # the most that this can come to
_SURPLUS = 8  # of a mark, for the share of cards that bear it beyond what is usual
_USUAL_SHARE, _MOST_SHARE = 0.25, {None: 1.0, "star": 0.7}


class _Hypothesis(NamedTuple):
    cost: float
    meanings: Meanings


def guess_cards(
    pictures: Sequence[Picture], answers: Mapping[int, Card], in_play: bool = False
) -> list[list[Card]]:
    """Returns a few guesses for each picture, the likeliest first, with its roads as the picture shows them.

    Give it one picture of each kind in the box. `answers` holds what the owner has said of some, by their
    places in the list. Each answer teaches what its emblems mean, wherever else they are printed. Cards that
    are `in_play` may have sheets on them.
    """
    if not pictures:
        return []
    odds = road_odds(pictures, {number: sides_of(card.roads) for number, card in answers.items()})
    by_roads = [road_costs(row) for row in odds.tolist()]
    roads = [
        answers[at].roads if at in answers else min(it, key=it.__getitem__) for at, it in enumerate(by_roads)
    ]
    kinds = find_emblems(pictures, [sides_of(it) for it in roads])
    emblems = [
        Counter({number: it.counts[at] for number, it in enumerate(kinds)}) for at in range(len(roads))
    ]
    answered = [(emblems[at], Counter(_signs(card))) for at, card in answers.items()]
    hypotheses = _hypotheses(kinds, answered, (*MARKS, *(_SHEETS if in_play else ())))
    return [
        [answers[at]] if at in answers else _likeliest(by_roads[at], _sign_costs(counts, hypotheses))
        for at, counts in enumerate(emblems)
    ]


def sides_of(roads: str) -> list[bool]:
    return [side in roads for side in SIDES]


def road_costs(odds: Sequence[float]) -> dict[str, float]:
    """Returns how unlikely each possible set of roads is, given the log odds of a road on each side."""
    return {roads: -sum(odds[SIDES.index(side)] for side in roads) for roads in SHAPE_OF}


def _signs(card: Card) -> Signs:
    return (*card.marks, *(f"{sheet} sheet" for sheet in card.sheets[-1:]))


def _likeliest(roads: Mapping[str, float], signs: Mapping[Signs, float]) -> list[Card]:
    def card(roads: str, signs: Signs) -> Card:
        sheets = tuple(_SHEETS[it] for it in signs if it in _SHEETS)
        return Card(roads, ordered_marks(it for it in signs if it in MARKS)[:MAX_MARKS], sheets[:1])

    ranked = sorted(product(roads, signs), key=lambda it: roads[it[0]] + signs[it[1]])
    return list(dict.fromkeys(card(*it) for it in ranked[: 2 * _MOST_GUESSES]))[:_MOST_GUESSES]


def _sign_costs(counts: Counter[int], hypotheses: Sequence[_Hypothesis]) -> dict[Signs, float]:
    """Returns what each hypothesis makes of a card's emblems, and the best with a mark more or fewer."""
    costs: dict[Signs, float] = {}
    for cost, meanings in hypotheses:
        costs.setdefault(tuple(sorted(_signs_by(counts, meanings).elements())), cost)
    best = next(iter(costs))
    fewer = (best[:at] + best[at + 1 :] for at in range(len(best)))
    for signs in (*fewer, *((*best, mark) for mark in reversed(MARKS))):
        costs.setdefault(tuple(sorted(signs)), hypotheses[0].cost + _MISCOUNT)
    return costs


def _signs_by(counts: Counter[int], meanings: Meanings) -> Counter[str]:
    return Counter(sign for kind in counts.elements() if kind < len(meanings) and (sign := meanings[kind]))


def _hypotheses(
    kinds: Sequence[Kind], answered: Sequence[tuple[Counter[int], Counter[str]]], signs: Signs
) -> list[_Hypothesis]:
    """Searches for the meanings that best explain the answers, one kind of emblem at a time."""

    def contradictions(meanings: Meanings, kind: int) -> int:
        """Counts them on the cards with this emblem. One with no meaning yet may be a missing mark."""
        total = 0
        for counts, marks in answered:
            if counts[kind]:
                found = _signs_by(counts, meanings)
                unread = sum(count for it, count in counts.items() if it >= len(meanings))
                total += (found - marks).total() + max((marks - found).total() - unread, 0)
        return total

    hypotheses = [_Hypothesis(0, ())]
    for kind, emblem in enumerate(kinds):
        priors = {mark: _prior_cost(mark, emblem) for mark in (*signs, None)}
        further = []
        for cost, meanings in hypotheses:
            before = contradictions(meanings, kind)
            for mark, prior in priors.items():
                more = contradictions((*meanings, mark), kind) - before
                misfits = [
                    fit for fit, it in zip(emblem.misfits, meanings, strict=True) if mark and it == mark
                ]
                second = min(_RESEMBLANCE * (min(misfits) - _EVEN_MISFIT), _SECOND_EMBLEM) if misfits else 0
                further.append(_Hypothesis(cost + prior + second + _CONTRADICTION * more, (*meanings, mark)))
        hypotheses = sorted(further, key=lambda it: it.cost)[:_BEAM]
    return hypotheses


def _prior_cost(mark: str | None, emblem: Kind) -> float:
    """Returns how unlikely a meaning is by the emblem's colour, and by how many each card has of it."""
    counts, colour, clarity, _ = emblem
    share = sum(map(bool, counts)) / (len(counts) + 2)
    cost = _SURPLUS * max(share - _MOST_SHARE.get(mark, _USUAL_SHARE), 0)
    if mark is None:
        return _ORNAMENT * (clarity - _EVEN_CLARITY)
    if mark != "star" and max(counts) > 1:
        cost += _REPEAT
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour[::-1])
    if (usual := _HUES.get(_SHEETS.get(mark, mark))) is not None:
        cost -= saturation * math.cos(math.radians(360 * hue - usual))
    return cost + _SHEET * (mark in _SHEETS)
