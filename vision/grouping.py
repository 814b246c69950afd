"""Sorts pictures of cards into kinds. In doubt it keeps two apart, since a wrong join is worse."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from vision.likeness import SAME, Likeness, Print
from vision.pictures import Picture

_NEIGHBOURS = 6  # that each picture is compared with
_MOST_ALIKE = 4
_NEARLY_THE_SAME = 1.25 * SAME


class Member(NamedTuple):
    """A Member is one of a list of pictures or groups, with its rotation."""

    number: int  # its place in the list
    rotation: int  # in degrees clockwise from the first picture of the group that names it


class Group(NamedTuple):
    """A Group holds the pictures of one kind of card."""

    members: list[Member]  # the most typical picture first
    alike: list[Member]  # the other groups that are most like this one, the likest first


def group_cards(pictures: Sequence[Picture]) -> list[Group]:
    """Puts each picture in one group. The largest groups come first."""
    if not pictures:
        return []
    prints = [Print(picture) for picture in pictures]
    signatures = np.array([[it.signature for it in each.templates] for each in prints])
    glances = (signatures @ signatures[:, 0].T).max(axis=1)

    @cache
    def likeness(one: int, other: int) -> Likeness:
        if one < other:
            difference, rotation = likeness(other, one)
            return Likeness(difference, -rotation % 360)
        return Likeness(0, 0) if one == other else prints[one].likeness_to(prints[other])

    def difference(ones: Sequence[int], others: Sequence[int]) -> float:
        return float(np.mean([likeness(*pair).difference for pair in product(ones[:3], others[:3])]))

    pairs = [(one, other) for one, row in enumerate(glances) for other in _highest(row, 1 + _NEIGHBOURS)]
    kind_of: list[tuple[int, ...]] = [(it,) for it in range(len(prints))]
    for one, other in sorted(pairs, key=lambda pair: likeness(*pair)):
        ones, others = kind_of[one], kind_of[other]
        # One blurred picture may be like both of two twins, so the rest must agree.
        if (
            ones != others
            and likeness(one, other).difference < SAME
            and difference(ones, others) < _NEARLY_THE_SAME
        ):
            for it in ones + others:
                kind_of[it] = ones + others
    kinds = [
        sorted(kind, key=lambda it: difference([it], kind))
        for kind in sorted(dict.fromkeys(kind_of), key=lambda kind: -len(kind))
    ]
    firsts = [kind[0] for kind in kinds]

    def group(kind: Sequence[int]) -> Group:
        near = [it for it in _highest(glances[kind[0], firsts], 1 + _MOST_ALIKE) if firsts[it] != kind[0]]
        alike = sorted((likeness(firsts[it], kind[0]), it) for it in near)
        return Group(
            [Member(it, likeness(it, kind[0]).rotation) for it in kind],
            [Member(it, found.rotation) for found, it in alike if found.difference < 1],
        )

    return [group(kind) for kind in kinds]


def _highest(values: Sequence[float], count: int) -> list[int]:
    return sorted(range(len(values)), key=lambda it: -values[it])[:count]
