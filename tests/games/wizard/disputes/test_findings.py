from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.wizard.disputes.finding import find
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import SHAPE_OF, STACKS, Card
from companion.games.wizard.rules.map import Map
from companion.games.wizard.rules.road_faults import barring_monsters, least_faulty_route
from companion.text import words
from tests.support.games import drawn


def found(picture, length="longest", **extras):
    finding = find(drawn(picture, **extras), "a1", length)
    return {**finding.to_json(), "said": " ".join(map(words, finding.remarks))}


LOOP = """
    S┬─┬C
    .└─┘.
"""


def test_a_goal_has_its_cards_counted_along_the_route_with_hearts_against_thorns():
    finding = found(LOOP, b1="thorn", c2="heart /heart", c1="thorn")
    assert finding["route"] == ["a1", "b1", "b2", "c2", "d2", "d1", "e1"]
    assert finding["tally"] == {"cards": 5, "hearts": 2, "thorns": 1}
    assert [tuple(card.values()) for card in finding["counted"]] == [
        ("b1", 0, 1), ("b2", 0, 0), ("c2", 2, 0), ("d2", 0, 0), ("d1", 0, 0),
    ]  # fmt: skip
    assert (finding["goal"], finding["faults"]) == (True, {})


def test_the_house_rule_picks_the_route_that_is_shown():
    finding = found(LOOP, "shortest")
    assert (finding["tally"]["cards"], finding["said"]) == (3, "This is their shortest valid route.")


def test_what_could_be_miscounted_on_a_route_is_pointed_out():
    said = found("S─S─C", b1="dragon star /thorn /seal")["said"]
    assert said.endswith("The start on c1 is not counted as a card. The seal on b1 cancels: dragon, thorn.")


@pytest.mark.parametrize(
    ("picture", "extras", "faults", "said"),
    [
        ("S─.─C", {}, {"c1": "gap"}, "as far as b1. There is a gap: c1 is empty."),
        ("S..C", {}, {"b1": "gap", "c1": "gap"}, "beyond the start on a1. There is a gap. Even the nearest"),
        ("S─│─C", {}, {"c1": "blank"}, "as far as b1. The card on c1 has no road to the west, east."),
        ("S─┐─C", {}, {"c1": "blank"}, "as far as c1. The card on c1 has no road to the east."),
        ("S──│C", {"b1": "dragon"}, {"d1": "blank"}, "as far as c1."),
        ("S───C", {"c1": "magic /seal"}, {"c1": "magic"}, "b1. The magic road on c1 is broken by a seal."),
        ("S─#─C", {}, {}, "On this map, no road could lead from there to the castle."),
    ],
)
def test_a_road_that_does_not_reach_is_shown_where_it_fails(picture, extras, faults, said):
    finding = found(picture, **extras)
    assert (finding["reason"], finding["faults"], finding["tally"]) == ("no-road", faults, None)
    assert said in finding["said"]


def test_the_gap_is_on_the_road_that_is_nearest_to_whole_however_long_that_is():
    finding = found("""
        S..C
        │..│
        └─.┘
    """)
    assert finding["faults"] == {"c3": "gap"}
    assert (finding["route"], finding["beyond"]) == (["a1", "a2", "a3", "b3"], ["b3", "c3", "d3", "d2", "d1"])
    assert finding["reach"] == ["a1", "a2", "a3", "b3"]


def test_broken_magic_is_named_before_a_gap_on_a_road_that_never_was():
    assert found("S.C └─┘", a2="magic /seal", c2="magic /seal")["faults"] == {"a2": "magic", "c2": "magic"}


def test_each_road_s_monster_is_named_but_not_one_on_a_side_branch():
    finding = found("S┬─┬C │└─┘.", c1="dragon", d2="mimic", a2="dragon")
    assert finding["faults"] == {"c1": "monster", "d2": "monster"}
    assert "passes at least one of these: the dragon on c1, the mimic on d2." in finding["said"]


def test_the_way_past_the_fewest_monsters_is_the_one_drawn():
    finding = found("S──C └──┘", b1="dragon", c1="dragon", c2="mimic")
    assert (finding["route"], finding["beyond"]) == (["a1", "a2", "b2"], ["b2", "c2", "d2", "d1"])


def test_with_too_many_thorns_the_best_route_shows_how_many_hearts_it_lacks():
    finding = found(LOOP, b1="thorn /thorn", d1="thorn", c2="heart")
    assert (finding["reason"], finding["tally"]) == ("thorns", {"cards": 5, "hearts": 1, "thorns": 3})
    assert finding["said"].endswith("It is 2 hearts short.")


def random_board(seed):
    chance, layout = Random(seed), Map(("S...S", ".#...", "...C.", "....."))
    marks = [(), (), (), ("dragon",), ("magic",), ("thorn",)]
    roads = [*SHAPE_OF, *["NESW"] * 6]
    cards = {
        at: Card(chance.choice(roads), chance.choice(marks), chance.choice(STACKS[:3]))
        for at in layout.spaces
        if chance.random() < 0.85
    }
    return Board(layout, cards)


@given(st.integers(0, 2**32))
def test_the_faults_agree_with_the_referee_and_mending_them_opens_a_road(seed):
    for board in map(random_board, range(seed, seed + 5)):
        reason, faults = find(board, "a1", "shortest").ruling.reason, least_faulty_route(board, "a1").faults
        kinds = {fault.kind for fault in faults}
        assert (reason == "no-road", reason == "monster") == (
            bool(kinds - {"monster"}),
            kinds == {"monster"},
        )
        if reason == "monster":
            assert board.map.castle not in board.paths_from("a1", avoiding=barring_monsters(board, "a1"))
        for fault in faults:
            board = board.with_card(fault.square, Card("NESW"))
        assert find(board, "a1", "shortest").ruling.reason in (None, "thorns")
