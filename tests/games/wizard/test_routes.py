from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import MAX_MARKS, Card
from companion.games.wizard.rules.map import Map
from companion.games.wizard.rules.routes import judge
from tests.support.every_route import every_route, verdict
from tests.support.games import ROADS, drawn

LOOP = """
    S┬┐
    .││
    .C┘
"""


def ruled(board, length="longest"):
    ruling = judge(board, "a1", length)
    return ruling.length if ruling.goal else ruling.reason


def test_the_house_rule_picks_the_longest_or_the_shortest_route():
    assert judge(drawn(LOOP), "a1", "longest").route == ("a1", "b1", "c1", "c2", "c3", "b3")
    assert judge(drawn(LOOP), "a1", "shortest").route == ("a1", "b1", "b2", "b3")


@pytest.mark.parametrize(
    ("extras", "expected"),
    [
        ({"c2": "dragon"}, 2),
        ({"c2": "dragon /seal"}, 4),
        ({"b1": "mimic"}, "monster"),
        ({"b1": "magic /seal"}, "no-road"),
        ({"b1": "thorn"}, "thorns"),
        ({"b1": "thorn", "b2": "/heart"}, 2),
        ({"b1": "thorn /thorn", "c1": "heart", "c3": "heart"}, 4),
        ({"b1": "thorn /thorn /seal"}, 4),
        ({"b1": "thorn", "b2": "heart /seal"}, "thorns"),
        ({"b2": "dragon", "c2": "thorn"}, "thorns"),
    ],
)
def test_monsters_thorns_and_seals(extras, expected):
    assert ruled(drawn(LOOP, **extras)) == expected


def test_a_heart_on_a_side_branch_does_not_count():
    assert ruled(drawn("S┬C .│.", b1="thorn", b2="heart")) == "thorns"


def test_a_route_runs_through_another_start_which_is_not_a_card():
    assert ruled(drawn("S─S─C")) == 2
    assert ruled(drawn("SC")) == 0


def test_a_road_into_a_blank_side_does_not_join():
    assert ruled(drawn("S─│C")) == "no-road"


def test_the_nearest_miss_lacks_the_fewest_hearts():
    ruling = judge(drawn(LOOP, b2="thorn thorn", c2="thorn"), "a1")
    assert (ruling.reason, ruling.thorns, ruling.length) == ("thorns", 1, 4)


def test_the_largest_map_with_the_most_marks_is_ruled_exactly():
    board = Map(("S........", *["........."] * 7, "........C"))
    cards = {
        space: Card("NESW", ("thorn" if number % 2 else "heart",) * MAX_MARKS)
        for number, space in enumerate(board.spaces)
    }
    # A snake takes in all 79 spaces: 40 with hearts and 39 with thorns.
    assert ruled(Board(board, cards)) == 79


def random_board(chance):
    columns, rows = chance.choice([(2, 2), (5, 1), (3, 3), (4, 3), (3, 5), (4, 4), (5, 4), (4, 5), (2, 9)])
    kinds = ["S", "S", "C", *chance.choices(".#", [15, 1], k=columns * rows - 3)]
    chance.shuffle(kinds)
    board = Map(tuple("".join(kinds[row * columns :][:columns]) for row in range(rows)))
    roads = [*ROADS.values(), *["NESW"] * chance.choice([4, 60])]
    most_marks = chance.choice([2, 2, 2, MAX_MARKS])
    marks = ["thorn"] * 9 + ["heart"] * 7 + ["dragon", "mimic", "magic", "star"] * (most_marks == 2)
    stacks = [()] * 16 + [("seal",), ("thorn",), ("heart",), ("thorn", "seal"), ("heart", "seal")]
    cards = {
        space: Card(
            chance.choice(roads),
            tuple(chance.choices(marks, k=chance.randint(0, most_marks))),
            chance.choice(stacks),
        )
        for space in board.spaces
        if chance.random() < 0.95
    }
    return Board(board, cards)


def missing_hearts(board, routes):
    """Returns how many hearts are lacking on each route that meets no monster."""
    cards = {route: [board.cards[at] for at in route if at in board.cards] for route in routes}
    return {
        route: sum(card.thorns - card.hearts for card in met)
        for route, met in cards.items()
        if not any(card.monster for card in met)
    }


@given(st.integers(0, 2**32).map(Random))
def test_the_referee_agrees_with_trying_every_route(chance):
    for board in (random_board(chance) for _ in range(25)):
        for start in board.map.starts:
            routes = list(every_route(board, start))
            valid, reason = verdict(board, routes)
            for length, pick in (("longest", max), ("shortest", min), (None, None)):
                ruling = judge(board, start, length)
                assert ruling.reason == reason
                if ruling.goal:
                    assert ruling.length == valid[ruling.route]
                    assert pick is None or ruling.length == pick(valid.values())
                elif reason == "thorns":
                    missing = missing_hearts(board, routes)
                    assert missing[ruling.route] == min(missing.values())
