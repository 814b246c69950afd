"""These tests check which squares the table screen is told that nothing can read."""

import pytest

from companion.games.wizard.following.unreadable import unreadable_squares
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.edition import default_edition
from companion.tracking.observation import Observation, SquareState
from companion.tracking.status import TableStatus


@pytest.mark.parametrize(("cards", "expected"), [({}, [("b1", "notice.unseen")]), ({"b1": Card("EW")}, [])])
def test_an_opaque_sheet_on_a_card_that_the_game_lacks_is_not_taken_for_an_empty_square(cards, expected):
    squares = Observation({"b1": SquareState("card", sheets=("heart",))}, {})
    status = TableStatus(0, None, None, None, squares=squares)
    notices = unreadable_squares(Board(default_edition().map, cards), status, tapped=None)
    assert [(notice.square, notice.message.key) for notice in notices] == expected
