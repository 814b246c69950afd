"""Scores how well cards are found, grouped and guessed, and how far one settled card goes."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from companion.games.wizard.guessing import guess_cards
from companion.games.wizard.rules.cards import SHAPES, Card, rotated
from companion.games.wizard.unknown_box import UnknownBox
from companion.squares import column_and_row, square_at
from tests.support import outside
from tests.support.invented import spread
from vision.board_size import board_size
from vision.grouping import group_cards
from vision.loose_cards import find_cards
from vision.unknown_board import UnknownBoard

_WELL_CUT = 0.09  # of a card's side, by which a corner may be off


class Labelled(NamedTuple):
    """A Labelled picture shows a card of a known kind, in one of the `rotations`."""

    picture: np.ndarray
    kind: object
    rotations: tuple


def found_cards(box, faces, seed, table=None):
    """Spreads cards and finds them. Returns those that were rightly found, and the counts."""
    shot, found = spread([box.faces[it] for it in faces], seed, table), {}
    cards = find_cards(shot.photo)
    for card in cards:
        corners = np.multiply(card.corners, shot.photo.shape[1::-1])
        miss, number, quarters = min(
            (
                np.linalg.norm(np.roll(corners, -it, axis=0) - true, axis=1).max()
                / np.hypot(*true[0] - true[1]),
                at,
                it,
            )
            for at, true in enumerate(shot.corners)
            for it in range(4)
        )
        if miss < _WELL_CUT and shot.whole[number]:
            roads = SHAPES[faces[number].shape]
            same = (it for it in (0, 90, 180, 270) if rotated(roads, it) == rotated(roads, 90 * quarters))
            found[number] = Labelled(card.picture, faces[number], tuple(same))
    return [*found.values()], Counter(whole=sum(shot.whole), found=len(found), false=len(cards) - len(found))


def real_tiles(name, with_figures=False):
    """Cuts the tiles out of one of the real photos, given its corners."""
    case = outside.real_cases("carcassonne")[name]
    (labels,) = (it for it in outside.labels("carcassonne") if it["photo"] == name)
    pictures = UnknownBoard(case.photo, case.grid, [*case.cards]).pictures
    return {
        at: Labelled(pictures[column_and_row(at)], kind, tuple(labels["expect"][at]))
        for at, kind in labels["cards"].items()
        if with_figures or at not in labels["pawn"]
    }


def our_groups(pictures):
    return [group.members for group in group_cards(pictures)]


def score_groups(cards, groups):
    """Counts the mistakes in groups, which list pairs of a card's number and its rotation from the first.

    A card in the wrong group takes a tap, and splitting those off one more. A wrong split takes one, to
    answer for the same kind again.
    """
    counts = Counter(cards=len(cards), kinds=len({it.kind for it in cards}))
    counts["wrong splits"] = -counts["kinds"]
    for members in groups:
        first, kinds = cards[members[0][0]], Counter(cards[number].kind for number, _ in members)
        counts["wrong joins"] += len(kinds) - 1
        counts["wrong splits"] += len(kinds)
        counts["taps"] += len(members) - max(kinds.values()) + len(kinds) - 1
        counts["wrong rotations"] += sum(
            all((it + rotation) % 360 not in cards[number].rotations for it in first.rotations)
            for number, rotation in members
            if cards[number].kind == first.kind
        )
    counts["taps"] += counts["wrong splits"]
    return counts


def score_guesses(cards):
    """Answers for each card in turn, and counts the guesses that were wrong by then."""
    pictures, answers, counts = [it.picture for it in cards], {}, Counter(guesses=len(cards))
    guesses = guess_cards(pictures, answers)
    for number, (_, face, rotations) in enumerate(cards):
        is_new = not {*face.marks} <= {mark for it in answers.values() for mark in it.marks}
        answers[number], guess = (
            Card(rotated(SHAPES[face.shape], rotations[0]), face.marks),
            guesses[number][0],
        )
        if guess != answers[number]:
            counts["wrong roads"] += guess.roads != answers[number].roads
            counts["wrong marks, one never answered" if is_new else "wrong marks, all answered before"] += (
                guess.marks != face.marks
            )
            guesses = guess_cards(pictures, answers)
    return counts


def score_settling(name):
    """Settles each bare tile of a real photo, alone, and counts the others that follow it."""
    case, tiles = outside.real_cases("carcassonne")[name], real_tiles(name, with_figures=True)
    bare, counts = real_tiles(name), Counter()
    board = UnknownBoard(case.photo, case.grid, case.grid.places)
    for at in bare:
        tile = tiles[at]
        # Every tile is called a corner, which tells all four rotations apart, unless its kind is symmetrical.
        roads = {1: "NE", 2: "NS", 4: "NESW"}[len(tile.rotations)]
        alike = UnknownBox(board, {at: Card(rotated(roads, tile.rotations[0]))}).alike(tiles.keys() - {at})
        right = sum(
            tiles[it].kind == tile.kind and card.roads in {rotated(roads, way) for way in tiles[it].rotations}
            for it, (_, card) in alike.items()
        )
        copies = sum(it.kind == tile.kind for it in bare.values()) - 1
        counts.update({"settled": 1, "copies": copies, "followed": right, "wrongly": len(alike) - right})
    return counts


def score_real_finding(name):
    """Seeks loose cards in a real photo. One is right if it is within a fifth of a square of a tile."""
    case = outside.real_cases("carcassonne")[name]
    middles = [np.mean(it.corners, axis=0) * case.photo.shape[1::-1] for it in find_cards(case.photo)]
    found = sum(
        any(
            np.hypot(*it - case.grid.in_picture(np.add(place, 0.5))) < case.grid.pixels_across(*place) / 5
            for it in middles
        )
        for place in case.cards
    )
    return Counter(whole=len(case.cards), found=found, false=len(middles) - found)


def score_untaught_board(game):
    """Settles one empty square, and one card of every second kind, and counts what follows."""
    photo, grid, cards = game
    squares = [square_at(*it) for it in grid.places]
    kinds = {card.face: at for at, card in cards.items() if not card.sheets}
    empty, *other_empty = (it for it in squares if it not in cards)
    settled = {empty: None} | {at: cards[at] for at in [*kinds.values()][::2]}
    alike = UnknownBox(UnknownBoard(photo, grid, grid.places), settled).alike({*squares} - settled.keys())
    faces = {it.face for it in settled.values() if it}
    copies = [at for at, it in cards.items() if it.face in faces and at not in settled and not it.sheets]
    return {
        "right size": board_size(photo, grid, range(2, 10)) == (grid.columns, grid.rows),
        "copies": len(copies),
        "copies that followed": len(alike.keys() & copies),
        "other cards": len(cards.keys() - settled.keys() - {*copies}),
        "empty": len(other_empty),
        "empty that followed": len(alike.keys() & other_empty),
        "wrongly": sum(card != cards.get(at) for at, (_, card) in alike.items()),
    }
