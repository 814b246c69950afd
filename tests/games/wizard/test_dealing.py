from tests.support.games import SMALL_EDITION, act, begin, cast, place, play, refusal, wizard_header

CLOUDS = ["straight-star", "corner-star", "tee-star", "cross", "corner", "tee", "straight"]
EDITION = {
    **SMALL_EDITION,
    "board": ["S...", ".C..", "...S"],
    "starts": {},
    "clouds": [
        {"marks": ["star"], "straight": 1, "corner": 1, "tee": 1},
        {"straight": 1, "corner": 1, "tee": 1, "cross": 1},
    ],
    "spells": {spell: {"copies": 1, "price": 1} for spell in ("ban", "remove", "seal", "boost")},
}
DEAL = {"clouds": CLOUDS, "spells": ["ban", "remove", "seal", "boost"], "seed": "x"}
NEW = begin(wizard_header(mode="dealt", edition=EDITION, deal=DEAL))


def hand(match, seat):
    return match.view(seat)["hands"][seat]


def test_a_hand_is_seen_by_its_owner_alone_until_the_end():
    assert NEW.view(1)["hands"] == [[None] * 3, CLOUDS[3:6]]
    assert NEW.view(None)["hands"] == [[None] * 3] * 2
    assert NEW.view(1)["choices"] is None
    ended = play(NEW, act(0, "vote", choice="draw"), act(1, "vote", choice="draw"))
    assert ended.view(None)["hands"] == [CLOUDS[:3], CLOUDS[3:6]]


def test_only_cards_in_hand_and_spells_in_the_market_can_be_played():
    assert refusal(NEW, place(0, "b1", "NESW")) == ("W21", "wizard.card-not-in-hand")
    match = play(NEW, place(0, "b1", "EW", "star"))
    assert refusal(match, act(0, "buy", spell="boost")) == ("W7", "wizard.spell-not-in-market")
    assert play(match, act(0, "buy", spell="remove")).view(None)["market"] == ["ban", "seal", "boost"]


def test_hands_refill_at_the_end_of_the_round_while_cards_last():
    match = play(NEW, place(0, "b1", "EW", "star"), act(0, "end"), place(1, "c3", "NESW"))
    assert hand(match, 0) == ["corner-star", "tee-star"]
    match = play(match, act(1, "end"))
    assert (hand(match, 0), hand(match, 1)) == (["corner-star", "tee-star", "straight"], ["corner", "tee"])


def test_a_removed_card_comes_back_with_the_discards():
    match = play(NEW, place(0, "b1", "EW", "star"), act(0, "buy", spell="remove"), cast(0, "remove", at="b1"))
    match = play(match, act(0, "end"), place(1, "c3", "NESW"), act(1, "end"))
    assert hand(match, 1) == ["corner", "tee", "straight-star"]


def test_a_redraw_takes_the_rest_of_the_deck_before_the_shuffled_discards():
    first, *rest = hand(play(NEW, act(0, "redraw")), 0)
    assert first == "straight"
    assert set(rest) < set(CLOUDS[:3])
