"""These tests teach the camera a boxed set, which has other art and no markers."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from companion.games.wizard.rules.cards import SHAPES, Face, rotated
from companion.games.wizard.rules.edition import default_edition
from companion.storage.calibration import Calibration
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.boxed import CARD, boxed_set
from tests.support.boxes import default_box
from tests.support.frames import (
    HEIGHT,
    WIDTH,
    Conditions,
    Lying,
    corners_in_photo,
    laid_out,
    photograph,
    random_cards,
)
from tests.support.games import auction_header
from tests.support.hosting import Hosted, bearer
from tests.support.rigs import rigged
from vision.decoding import decode

USUAL = Conditions(tilt=18, tilt_towards=60, roll=4, shadow=0.15, noise=3, blur=0.9)


class Owner:
    def __init__(self, table, opaque=False):
        self.table, self.kit, self.chance = table, boxed_set(opaque), np.random.default_rng(3)
        self.lay({})
        by_hand = corners_in_photo(USUAL) + self.chance.normal(0, 3, (4, 2))
        assert not table.ask("/camera/state").json["found"]
        table.ask("/camera/state", corners=(by_hand / (WIDTH, HEIGHT)).tolist())
        table.run(0.5)

    def lay(self, cards, conditions=USUAL):
        self.table.film(photograph(laid_out(self.kit, cards, self.chance, sheet_place=(0, 0)), conditions))
        self.table.run(0.7)

    def neatly(self, plan):
        spread = self.chance.uniform
        return {
            at: Lying(Face.named(name), 0, tuple(spread(-0.05, 0.05, 2)), spread(-4, 4))
            for at, name in plan.items()
        }

    def page(self, do=None):
        return self.table.ask("/setup/state", **({"do": do} if do else {})).json["task"]

    def teach_all(self):
        assert len(self.page("teach")["ready"]) == 44
        plan = self.page("save")["plan"]
        self.table.run(0.5)
        self.lay(cards := self.neatly(plan))
        assert len(self.page()["ready"]) == 30
        self.page("save")
        self.teach_sheets(cards)

    def teach_sheets(self, cards):
        self.lay(cards)
        self.lay(
            {at: card._replace(sheets=tuple(self.page()["sheets"].get(at, ()))) for at, card in cards.items()}
        )
        assert len(self.page()["ready"]) == 5
        assert self.page("save") is None

    def reads(self, conditions, told_of):
        cards = random_cards(self.chance, 36, CARD)
        self.lay(cards, conditions)
        seen, results = self.table.ask("/camera/state").json["seen"], Counter()
        for square in SPACES:
            glance = seen[square]
            found = (glance["empty"], glance["face"], glance["roads"], glance["sheets"])
            truth = (False, *told_of(cards[square])) if square in cards else (True, None, None, [])
            told = [
                it == expected for it, expected in zip(found, truth, strict=True) if it not in (None, False)
            ]
            results["right" if found == truth else "unsure" if all(told) else "wrong"] += 1
        return results


def all_of(card):
    return card.face.name, rotated(SHAPES[card.face.shape], card.rotation), list(card.sheets)


def top_sheet_only(card):
    return (None, None, [card.sheets[-1]]) if card.sheets else all_of(card)


@pytest.mark.parametrize(
    ("opaque", "told_of", "least_right"),
    # A clear seal hides all but slivers of the sheet under it, so most squares with a seal are unsure.
    [pytest.param(False, all_of, 33, marks=pytest.mark.long), (True, top_sheet_only, 34)],
    ids=["clear", "opaque"],
)
def test_a_camera_alone_learns_a_set_and_reads_it_after_a_bump(rooms, opaque, told_of, least_right):
    with rigged(rooms) as table:
        owner = Owner(table, opaque)
        owner.teach_all()
        bumped = replace(USUAL, roll=7, tilt=21, exposure=0.6, white_balance=(0.85, 1, 1.15))
        results = owner.reads(bumped, told_of)
    assert (results["wrong"], results["right"] >= least_right) == (0, True), results


def test_a_taught_sheet_takes_none_of_the_print_of_the_card_under_it(rooms):
    with rigged(rooms) as table:
        owner = Owner(table)
        owner.teach_all()
    stacks = [
        decode(it.png, keep_alpha=True)
        for it in default_box(Calibration(rooms.database)).taught
        if it.kind == "sheets"
    ]
    # The badges reach a quarter of a card from its middle, and the cards' marks lie further out.
    reaches = [abs(np.argwhere(it[..., 3] > 128) / len(it) - 0.5).max() for it in stacks]
    assert reaches == [pytest.approx(0.23, abs=0.1)] * 5


def test_with_readers_it_learns_in_the_same_pass_as_the_tags_and_catches_a_card_laid_wrongly(rooms):
    with rigged(rooms, PythonFirmware(SPACES)) as table:
        owner = Owner(table)
        owner.page("teach")
        owner.page("save")
        table.run(0.5)
        plan = owner.page()["plan"]
        cards = owner.neatly(plan)
        cards["a2"] = cards["a2"]._replace(rotation=90)
        cards["c1"] = cards["c1"]._replace(rotation=180)  # a straight, which runs the same way
        for number, square in enumerate(cards):
            table.board.lay(square, ntag(number))
        owner.lay(cards)
        task = owner.page("save")
        box = default_box(Calibration(rooms.database))
    corners = [square for square, name in plan.items() if name == "corner"]
    assert [
        at for at, problem in task["problems"].items() if problem["key"] == "setup.turned-otherwise"
    ] == corners
    assert len(box.tags) == 44 - default_edition().deck[Face("corner")]
    assert {it.name for it in box.taught if it.kind == "face"} == set(plan.values()) - {"corner"}


def test_a_lesson_that_was_begun_before_a_game_takes_no_picture_during_it(rooms):
    with rigged(rooms) as table:
        assert len(Owner(table).page("teach")["ready"]) == 44
        Hosted(table.client, rooms.host_key, auction_header())
        answer = table.client.post("/setup/state", json={"do": "save"}, headers=bearer(rooms.host_key))
        assert (answer.status_code, answer.json["key"]) == (409, "camera.in-play")
        assert default_box(table.calibration).taught == ()
