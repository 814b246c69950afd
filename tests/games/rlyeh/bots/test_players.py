from tests.support.bots import choice
from tests.support.games import (
    act,
    auction_header,
    begin,
    bids,
    play,
)


def test_greedy_bids_just_under_what_it_expects():
    match = play(begin(auction_header()), *bids((0, 4), (1, 5), (2, 4)))
    assert choice("greedy", match, 1)["power"] == 12  # it deals, and sees a 13
    assert choice("greedy", play(match, *bids((1, 4))), 2)["power"] == 10  # the shallow tier's mean is 11


def test_the_strong_bot_refuses_a_treasure_that_it_knows_is_worthless():
    header = auction_header(("text", "seventeen", "refuse"))
    header["treasures"] = [header["treasures"][n] for n in (1, 3, 0, 2, *range(4, 12))]
    match = play(begin(header), *bids((0, 4), (1, 4), (2, 5)), act(2, "keep"))
    assert choice("strong", play(match, *bids((2, 15), (0, 5), (1, 5))), 2) == act(2, "refuse")


def test_the_strong_dealer_bluffs_on_a_worthless_treasure_but_not_always_alike():
    header = auction_header(("text", "seventeen", "refuse", "rebid"))
    header["treasures"] = [header["treasures"][n] for n in (3, 0, 1, 2, *range(4, 12))]
    opened = {choice("strong", begin(header), 0, str(seed))["power"] for seed in range(5)}
    assert len(opened) > 1
    assert 7 <= max(opened) < 13
