from tests.support.games import act, auction_header, begin, bids, play, refusal


def game(*trumps, **keys):
    return begin(auction_header(("text", *trumps), **keys))


def test_usurp_is_asked_before_the_dealer_looks_and_works_once():
    match = game("usurp", "seventeen")
    assert match.view(0)["treasures"][0] == {"tier": "deep", "value": None}
    assert refusal(match, act(0, "bid", power=4))[0] == "R12"
    assert play(match, act(1, "keep")).view(0)["treasures"][0]["value"] == 22
    match = play(match, act(1, "usurp"), *bids((1, 4), (0, 5), (2, 9)))
    assert match.view(0)["treasures"][0]["value"] is None
    assert match.view(None)["phase"] == "open"
    assert refusal(match, act(1, "usurp")) == ("R10", "rlyeh.trump-spent")


def test_a_holder_who_deals_is_not_asked_to_usurp():
    assert (
        play(game("usurp", "seventeen"), act(1, "keep"), *bids((0, 4), (1, 9), (2, 5))).view(1)["phase"]
        == "open"
    )


def test_rebid_returns_the_first_card_to_hand():
    match = play(game("rebid", "seventeen"), *bids((0, 9), (1, 5), (2, 4)))
    assert refusal(match, act(1, "rebid", power=5)) == ("R14", "rlyeh.same-bid")
    assert refusal(match, act(1, "rebid", power=17))[0] == "R13"
    view = play(match, act(1, "rebid", power=10)).view(1)
    assert (view["dealer"], view["hand"]) == (1, [4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15])


def test_rebid_is_not_asked_with_no_other_card():
    match = game("rebid", "seventeen")
    for power in range(4, 15):
        match = play(match, *bids((0, power), (1, power), (2, power)), act(1, "keep"))
    assert play(match, *bids((0, 15), (1, 15), (2, 15))).over


def test_refuse_comes_after_rebid_and_passes_the_treasure_on_unseen():
    match = play(game("refuse", "rebid", "seventeen"), *bids((0, 4), (3, 8), (1, 12), (2, 5)))
    assert refusal(match, act(1, "refuse")) == ("R15", "rlyeh.trump-not-now")
    match = play(match, act(2, "rebid", power=8), act(1, "refuse"))
    assert match.summary()["scores"] == [-1, -1, 22 - 8, -1]
    assert match.view(1)["treasures"][0]["value"] is None
