import pytest

from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.edition import default_edition
from companion.games.wizard.rules.route_graph import RouteGraph
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.search_runner import long_searches_run_by, run_search
from tests.support.crowded import LONG_TO_JUDGE, crosses
from tests.support.games import drawn


@pytest.fixture
def handed_over():
    searches = []

    def runner(search):
        searches.append(search)
        return search.run()

    run_search.cache_clear()
    with long_searches_run_by(runner):
        yield searches


def test_pockets_with_one_way_in_are_left_out_of_the_search():
    board = drawn("""
        .┌┐..
        .├┘..
        S┼┬C─
        .└┘│.
    """)
    assert set(RouteGraph.on(board, "a3").links) == {"a3", "b3", "c3", "d3", "b4", "c4"}


def test_the_default_map_full_of_crosses_is_judged_in_place(handed_over):
    board = crosses(default_edition().map.rows)
    assert [judge(board, start, "longest").length for start in board.map.starts] == [44] * 4
    assert handed_over == []


def test_a_long_search_is_handed_over(handed_over):
    # On a chequerboard a1 and the castle are one colour, so a route must leave out one of the 61 cards.
    assert judge(LONG_TO_JUDGE, "a1", "longest").length == 60
    assert len(handed_over) == 1


def test_a_search_is_remembered_until_a_card_that_matters_changes(handed_over):
    judge(LONG_TO_JUDGE, "a1", "longest")
    starred = LONG_TO_JUDGE.with_card("b1", Card("NESW", ("star",)))
    assert judge(starred, "a1", "longest").board == starred
    assert len(handed_over) == 1
    judge(LONG_TO_JUDGE.with_card("b1", Card("NESW", ("heart",))), "a1", "longest")
    assert len(handed_over) == 2


@pytest.mark.parametrize("length", ["shortest", None])
def test_a_valid_direct_route_needs_no_search(length):
    run_search.cache_clear()
    assert judge(LONG_TO_JUDGE, "a1", length).goal
    assert run_search.cache_info().misses == 0
