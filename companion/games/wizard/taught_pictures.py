"""This module turns pictures of a box's pieces into those that the reader is taught, and checks them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from companion.games.wizard.guessing import road_costs, sides_of
from companion.games.wizard.rules.cards import ROTATIONS, SHAPES, STACKS, Card, Face, rotated
from companion.storage.calibration import Taught
from vision.decoding import decode
from vision.grouping import group_cards
from vision.loose_sheets import stacked
from vision.pictures import Picture, encode
from vision.roads import road_odds

_PLAINLY = 1.5  # log odds


class Contradiction(NamedTuple):
    """A Contradiction is a taught face whose picture seems to be wrong."""

    number: int  # its place in the list of taught pictures
    roads: str | None = None  # those that the picture seems to show, if they are not the face's
    twin: int | None = None  # the picture of another face, if it seems to be the same print


def upright(picture: Picture, card: Card) -> Picture:
    """Rotates a card's picture to lie as its face does. The card's roads are those that the picture shows."""
    return np.ascontiguousarray(np.rot90(picture, ROTATIONS[card.face.shape].index(card.roads)))


def taught_face(picture: Picture, card: Card) -> Taught:
    return Taught("face", card.face.name, encode(upright(picture, card), ".png"))


def taught_sheets(sheets: Mapping[str, Picture]) -> list[Taught]:
    """Takes the pictures of `find_sheets` by their names. It adds each stack whose lower sheet shows."""
    stacks = {
        stack: stacked([sheets[it] for it in stack]) for stack in STACKS[1:] if sheets.keys() >= {*stack}
    }
    return [
        Taught("sheets", "+".join(stack), encode(picture, ".png"))
        for stack, picture in stacks.items()
        if len(stack) == 1 or _shows_more(picture, stacks[stack[-1:]])
    ]


def contradictions(taught: Sequence[Taught]) -> list[Contradiction]:
    """Finds the faces whose pictures disagree with their roads, or are those of another face too."""
    numbers = [number for number, it in enumerate(taught) if it.kind == "face"]
    if not numbers:
        return []
    pictures, faces = (
        [decode(taught[it].png) for it in numbers],
        [Face.named(taught[it].name) for it in numbers],
    )
    odds = road_odds(pictures, {at: sides_of(SHAPES[face.shape]) for at, face in enumerate(faces)})
    found = []
    for number, face, costs in zip(numbers, faces, map(road_costs, odds.tolist()), strict=True):
        seen = min(costs, key=costs.__getitem__)
        if costs[seen] < costs[SHAPES[face.shape]] - _PLAINLY:
            found.append(Contradiction(number, roads=seen))
    for (first, _), *others in (group.members for group in group_cards(pictures)):
        roads = SHAPES[faces[first].shape]
        found += [
            Contradiction(numbers[at], twin=numbers[first])
            for at, rotation in others
            if faces[at] != faces[first] or rotated(roads, rotation) != roads
        ]
    return found


def _shows_more(stack: Picture, top: Picture) -> bool:
    return bool((stack[..., 3] > top[..., 3].astype(int) + 128).sum() > 0.1 * (top[..., 3] > 128).sum())
