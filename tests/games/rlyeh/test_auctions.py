import pytest

from companion.games.rlyeh.rules.cards import TIERS
from tests.support.games import act, auction_header, begin, bids, play, refusal

NEW = begin(auction_header(("seventeen", "text", "refuse")))


@pytest.mark.parametrize(
    ("powers", "winner"),
    [([(1, 9), (0, 10), (2, 4)], 0), ([(1, 9), (0, 9), (2, 9)], 1), ([(1, 4), (0, 9), (2, 9)], 2)],
    ids=["highest", "dealer wins a tie", "then clockwise from the dealer"],
)
def test_who_wins_and_deals_next(powers, winner):
    match = play(NEW, *bids(*powers))
    match = play(match, act(2, "keep")) if winner == 2 else match
    assert match.summary().items() >= {"sold": 1, "dealer": winner}.items()


@pytest.mark.parametrize(
    ("before", "action", "expected"),
    [
        ([], act(0, "bid", power=9), ("R4", "rlyeh.cannot-bid-now")),
        ([], act(1, "bid", power=3), ("R1", "rlyeh.no-such-power")),
        ([], act(1, "bid", power=17), ("R13", "rlyeh.trump-not-held")),
        ([], act(1, "keep"), ("R4", "rlyeh.nothing-to-keep")),
        ([], act(1, "usurp"), ("R12", "rlyeh.trump-not-held")),
        ([], act(2, "refuse"), ("R15", "rlyeh.trump-not-now")),
        ([], act(1, "confirm"), ("R16", "rlyeh.not-printed")),
        ([(1, 9), (0, 5)], act(0, "bid", power=6), ("R5", "rlyeh.bid-already")),
        ([(1, 9), (0, 5), (2, 4)], act(1, "bid", power=9), ("R5", "rlyeh.power-spent")),
        ([(1, 9), (0, 17), (2, 4)], act(0, "bid", power=17), ("R13", "rlyeh.trump-spent")),
    ],
)
def test_a_refusal_names_its_rule(before, action, expected):
    assert refusal(play(NEW, *bids(*before)), action) == expected


def test_a_win_wipes_lost_bids():
    match = play(NEW, *bids((1, 9), (0, 5), (2, 4)))
    assert match.summary()["scores"] == [-1, 22 - 9, -1]
    match = play(match, *bids((1, 4), (0, 17), (2, 5)))
    assert match.summary()["scores"] == [13 - 17, 22 - 9 - 1, -2]


def scores_and_winners(treasures):
    """Plays a game: seat 1 wins eleven ties for 110 in all, and seat 0 the last treasure with its 17."""
    match = begin(auction_header(("seventeen", "text", "refuse"), treasures=treasures))
    for power in range(15, 4, -1):
        match = play(match, *bids((1, power), (0, power), (2, power)))
    summary = play(match, *bids((1, 4), (0, 17), (2, 4))).summary()
    assert summary["over"]
    return summary["scores"], summary["winners"]


def pile(*tiers):
    return [[tier, value] for tier, values in zip(TIERS, tiers, strict=True) for value in values]


def test_the_highest_score_wins():
    assert scores_and_winners(pile((7, 10, 11, 13), (4, 9, 13, 16), (0, 0, 15, 22))) == ([5, -13, -12], [0])


def test_when_all_are_below_zero_the_lowest_wins():
    assert scores_and_winners(pile((7, 10, 11, 13), (4, 9, 13, 16), (0, 0, 22, 15))) == ([-2, -6, -12], [2])


def test_a_score_of_zero_is_not_below_zero():
    assert scores_and_winners(pile((7, 11, 13, 14), (4, 9, 13, 18), (0, 0, 22, 15))) == ([-2, 0, -12], [1])
