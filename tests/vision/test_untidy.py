"""Reads the kit on untidy tables. `make bench ARGS=unseen` is the long run of the first test."""

from random import Random

import numpy as np
import pytest

from companion.games.wizard.rules.cards import Face
from tests.support.frames import Conditions, Lying, centre_of, laid_out, paper_kit, paste, photograph
from tests.support.scoring import kit_case, kit_reader, read, score
from tests.support.untidy import KINDS, token, untidy_case

LEAST_RIGHT = {"sheet overhanging": 0.8, "sheet anywhere": 0.5, "pawn": 0.5, "chip": 0.5}


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_right_or_unsure_and_mostly_right(kind):
    case = untidy_case(kind, seed=1)
    counts = score(kit_reader(), case, Random(0))
    assert {result for work, result in counts if work != "misnamed"} <= {"right", "unsure"}
    assert counts["nothing named", "right"] >= LEAST_RIGHT.get(kind, 0.9) * len(case.cards)
    assert counts["named", "right"] >= 0.9 * len(case.cards)


def with_thing(cards, thing, square, place):
    """Photographs cards with a thing on one of them. Its place is in cards' sides from the middle."""
    table = laid_out(paper_kit(), cards, np.random.default_rng(0))
    side = len(paper_kit().cards[Face("cross")])
    paste(table, thing, centre_of(square, cards[square]) + np.multiply(place, side), 20)
    return kit_case(photograph(table, Conditions()), cards)


@pytest.mark.parametrize("name", ["tee", "tee-star"])
@pytest.mark.parametrize("thing", ["chip", "sheet"])
def test_where_a_star_could_be_hidden_the_face_is_unsure_and_a_named_card_is_still_read(name, thing):
    cover = token(np.random.default_rng(4), "chip") if thing == "chip" else paper_kit().sheets["thorn"]
    case = with_thing({"c3": Lying(Face.named(name), 0)}, cover, "c3", (-0.33, -0.33))
    [unnamed], [named] = (read(kit_reader(), case, {(2, 2): it}).values() for it in (None, name))
    assert unnamed.face is None
    assert {option.face for option in unnamed.options[:2]} == {"tee", "tee-star"}
    assert (named.rotation, named.sheets) == (0, () if thing == "chip" else ("thorn",))


@pytest.mark.parametrize(
    ("across", "expected"), [(0.44, [("seal",), ()]), (0.58, [("seal",), ()]), (0.8, [(), ("seal",)])]
)
def test_a_sheet_between_two_cards_belongs_to_the_one_that_it_lies_on_more(across, expected):
    apart = 0.1 if across == 0.58 else 0
    cards = {"c3": Lying(Face("straight"), 0), "d3": Lying(Face("straight"), 0, (apart, 0))}
    case = with_thing(cards, paper_kit().sheets["seal"], "c3", (across, 0))
    assert [it.sheets for it in read(kit_reader(), case, dict.fromkeys(case.cards)).values()] == expected
