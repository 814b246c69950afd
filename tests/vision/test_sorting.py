"""Finds, groups and guesses the cards of boxes that were never taught."""

from functools import cache

import cv2
import numpy as np
import pytest

from companion.games.wizard.guessing import guess_cards
from companion.games.wizard.rules.cards import SHAPES, Card, Face
from companion.games.wizard.taught_pictures import Contradiction, contradictions, taught_face, taught_sheets
from tests.support.invented import invented_box, spread
from tests.support.shop_box import night_art
from tests.support.shop_box.art import printed_roads
from tests.support.shop_box.contents import DECK
from tests.support.sorting import found_cards, our_groups, score_groups, score_guesses
from vision.grouping import group_cards
from vision.loose_cards import find_cards
from vision.loose_sheets import find_sheets

box = cache(lambda: invented_box(0))


def picture(name):
    return np.ascontiguousarray(box().faces[Face.named(name)][..., :3])


def test_spread_cards_are_found_grouped_and_mostly_guessed():
    cards, counts = found_cards(box(), box().deck[:30], seed=0)
    assert counts["false"] == 0  # though one is overlapped, and one is cut off
    assert counts["found"] >= counts["whole"] - 1

    groups = our_groups([it.picture for it in cards])
    mistakes = score_groups(cards, groups)
    assert mistakes["wrong joins"] == mistakes["wrong rotations"] == 0
    assert mistakes["wrong splits"] <= 3

    mistakes = score_guesses([cards[members[0].number] for members in groups])
    assert mistakes["wrong roads"] == 0
    assert mistakes["wrong marks, all answered before"] <= 1


def test_twins_stay_apart_and_are_offered_to_each_other():
    pictures = [picture("tee"), np.rot90(picture("tee"), -1), picture("straight"), picture("tee").copy()]
    pictures[3][20:32, 20:32] = 255
    (both, *_), twin = (groups := group_cards(pictures)), groups[-1]
    assert sorted(both.members) in ([(0, 0), (1, 90)], [(0, 270), (1, 0)])
    assert (twin.members, twin.alike[0].number) == ([(3, 0)], 0)


def test_an_answer_says_what_an_emblem_means_on_every_card_and_it_is_counted():
    faces = [*box().faces]
    answers = {faces.index(Face.named("tee-star")): Card(SHAPES["tee"], ("mimic",))}
    guesses = guess_cards([picture(it.name) for it in faces], answers)
    starred = [
        (face, first) for face, (first, *_) in zip(faces, guesses, strict=True) if {*face.marks} == {"star"}
    ]
    assert {len(face.marks) for face, _ in starred} > {1}
    assert [first for _, first in starred] == [
        Card(SHAPES[it.shape], ("mimic",) * len(it.marks)) for it, _ in starred
    ]


def test_most_stars_of_the_roads_colour_are_counted_on_a_dark_ground_with_ornaments():
    cards = [Card(printed_roads(face), face.marks) for face in DECK]
    pictures = [
        cv2.resize(night_art.card(it)[..., :3], (128, 128), interpolation=cv2.INTER_AREA) for it in DECK
    ]
    first_with_each = {card.marks: number for number, card in reversed([*enumerate(cards)])}
    guesses = guess_cards(pictures, {number: cards[number] for number in first_with_each.values()})
    assert sum(first != card for (first, *_), card in zip(guesses, cards, strict=True)) <= 5


def test_a_picture_that_lies_wrongly_or_is_another_faces_too_is_a_contradiction():
    def taught(name, shown, roads=None):
        shape, marks = Face.named(name)
        return taught_face(picture(shown), Card(roads or SHAPES[shape], marks))

    right = [taught(it.name, it.name) for it in [*box().faces][:8]]
    assert contradictions(right) == []
    assert contradictions([*right[3:], taught("corner", "corner", "ES")]) == [Contradiction(5, roads="NW")]
    (found,) = contradictions([*right, taught("tee-heart", "tee")])
    assert {found.number, found.twin} == {2, 8}


def test_sheets_are_cut_out_at_their_size_beside_a_card():
    other = invented_box(6)
    faces = [it[..., :3] for it in other.faces.values()]
    shot = spread([other.faces[other.deck[0]], *other.sheets.values()], seed=6, untidy=False)
    found = find_sheets(shot.photo, faces)
    areas = [it[..., 3].sum() / 128**2 for it in other.sheets.values()]
    assert [it.picture[..., 3].mean() for it in found] == pytest.approx(areas, rel=0.2)


def test_a_stack_is_taught_only_if_the_lower_sheet_shows():
    def sheet(side):
        return np.pad(np.full((side, side, 4), 255, np.uint8), [*[(64 - side // 2,) * 2] * 2, (0, 0)])

    taught = taught_sheets({"seal": sheet(40), "thorn": sheet(56), "heart": sheet(30)})
    assert [it.name for it in taught] == ["seal", "thorn", "heart", "thorn+seal"]


@pytest.mark.parametrize("size", [(1, 1), (40, 3000), (300, 400)])
def test_a_bare_table_has_no_cards_and_no_sheets(size):
    table = np.full((*size, 3), 120, np.uint8)
    assert find_cards(table) == find_sheets(table, [picture("tee")]) == []


@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_card_still_gets_a_guess(shade):
    assert len(guess_cards([np.full((128, 128, 3), shade, np.uint8)], {})[0]) > 1
