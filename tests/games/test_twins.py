from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.base.errors import Illegal
from tests.support.games import play
from tests.support.guesses import guesses
from tests.support.twins import KINDS, find_twins, history


def error(match, action):
    try:
        play(match, action)
    except Illegal as refusal:
        return refusal.to_json()
    return None


@pytest.mark.parametrize("kind", KINDS)
@given(st.integers(0, 2**32).map(Random))
def test_twin_games_give_a_seat_equal_views_and_errors(kind, chance):
    for seat, records in (find_twins(kind, chance) for _ in range(3)):
        for one, other in zip(*map(history, records), strict=True):
            assert one.view(seat) == other.view(seat)
            for guess in [] if seat is None else guesses(one, chance, 2):
                assert error(one, {**guess, "seat": seat}) == error(other, {**guess, "seat": seat})
