"""Tests that each seat sees what it should. The twin tests check that it sees nothing more."""

from tests.support.games import TREASURES, act, auction_header, begin, bids, play

NEW = begin(auction_header(("text", "seventeen", "refuse", "rebid")))
FIRST = [*bids((0, 6), (1, 9), (2, 5), (3, 7)), act(3, "keep")]


def shown_bids(match, seat=None):
    return [auction["bids"] for auction in match.view(seat)["auctions"]]


def test_the_public_knows_two_tiers_and_the_twelfth_treasure():
    treasures = [(treasure["tier"], treasure["value"]) for treasure in NEW.view(None)["treasures"]]
    assert treasures == [("deep", None), ("shallow", None), *[(None, None)] * 9, ("middle", 9)]


def test_the_text_alone_shows_the_three_set_aside():
    assert [treasure["value"] for treasure in NEW.view(0)["set_aside"]] == [11, 4, 15]
    assert NEW.view(1)["set_aside"] is None


def test_dealer_and_winner_see_the_value_and_each_their_own_score():
    match = play(NEW, *FIRST)
    assert [match.view(seat)["treasures"][0]["value"] for seat in range(4)] == [22, 22, None, None]
    assert match.view(1)["scores"] == [None, 13, None, None]


def test_the_open_bid_the_winning_bid_and_ones_own_are_shown():
    assert shown_bids(play(NEW, *FIRST), seat=2)[0] == [6, 9, 5, None]


def test_a_bid_that_was_shown_as_leading_stays_shown():
    assert shown_bids(play(NEW, *FIRST[:-1], act(3, "rebid", power=10)))[0] == [6, 9, None, 10]


def test_a_leader_who_rebids_lower_keeps_the_new_bid_secret():
    auction = play(NEW, *bids((0, 6), (1, 9), (2, 5), (3, 15)), act(3, "rebid", power=4)).view(None)[
        "auctions"
    ][0]
    assert (auction["bids"], auction["withdrawn"]) == ([6, 9, None, None], {"seat": 3, "power": 15})


def test_a_sealed_seventeen_is_secret_until_all_bids_are_in():
    match = play(NEW, *bids((0, 6), (1, 17), (2, 5)))
    assert [match.view(seat)["trumps"][1]["spent"] for seat in (None, 0, 1)] == [False, False, True]
    assert play(match, *bids((3, 4))).view(None)["trumps"][1]["spent"]


def test_reveal_all_shows_every_bid_until_the_next_auction_is_settled():
    match = play(begin({**NEW.header.to_json(), "house": {"reveal": "all"}}), *FIRST, *bids((1, 15), (2, 4)))
    assert shown_bids(match) == [[6, 9, 5, 7], [None, 15, None, None]]
    match = play(match, *bids((3, 4), (0, 4)), act(3, "keep"))
    assert shown_bids(match)[:2] == [[6, 9, None, None], [4, 15, 4, 4]]


def test_the_end_shows_everything():
    view = play(NEW, *FIRST, *(act(seat, "vote", choice="abandon") for seat in range(4))).view(None)
    assert [list(treasure.values()) for treasure in view["treasures"]] == TREASURES
    assert (view["auctions"][0]["bids"], view["scores"]) == ([6, 9, 5, 7], [-1, 13, -1, -1])
