from tests.support.games import TREASURES, act, auction_header, begin, bids, play, refusal

NEW = begin(auction_header(mode="printed"))
TIES = [bid for power in range(4, 16) for bid in bids((0, power), (1, power), (2, power))]


def enter(seat, auction, tier, value):
    return act(seat, "enter", auction=auction, tier=tier, value=value)


def entered():
    return play(NEW, *TIES, *(enter(1, number, *card) for number, card in enumerate(TREASURES, 1)))


def test_only_its_dealer_enters_a_treasure_during_play():
    assert refusal(NEW, enter(1, 1, "deep", 22)) == ("R16", "rlyeh.not-yours-to-enter")
    assert refusal(NEW, enter(0, 2, "deep", 22)) == ("R16", "rlyeh.not-yours-to-enter")
    assert refusal(NEW, enter(0, 1, "deep", 7)) == ("R2", "rlyeh.no-such-treasure")
    match = play(NEW, enter(0, 1, "deep", 22))
    assert [match.view(seat)["treasures"][0]["value"] for seat in range(3)] == [22, None, None]


def test_a_score_waits_for_its_treasures():
    match = play(NEW, *bids((0, 4), (1, 9), (2, 5)))
    assert match.summary()["scores"] == [-1, None, -1]
    assert play(match, enter(0, 1, "middle", 13)).view(1)["scores"] == [None, 4, None]


def test_an_impossible_entry_is_taken_without_a_word_until_the_tally():
    match = play(NEW, enter(0, 1, "deep", 15), *bids((0, 4), (1, 9), (2, 5)), enter(1, 2, "deep", 15))
    assert match.view(1)["flaw"] is None
    assert refusal(match, act(1, "confirm")) == ("R16", "rlyeh.too-early-to-confirm")


def test_the_tally_names_what_is_missing_or_impossible():
    assert play(NEW, *TIES).view(None)["flaw"]["key"] == "rlyeh.entries-missing"
    for mistake, flaw in ((("deep", 22), "rlyeh.too-many-copies"), (("deep", 15), "rlyeh.whole-tier")):
        match = play(entered(), enter(2, 2, *mistake))
        assert match.view(None)["flaw"]["key"] == flaw
        assert refusal(match, act(0, "confirm")) == ("R16", "rlyeh.cannot-confirm")


def test_the_game_is_over_only_when_all_confirm_the_same_entries():
    match = play(
        entered(), act(0, "confirm"), act(1, "confirm"), enter(2, 2, "shallow", 11), act(2, "confirm")
    )
    assert match.view(None)["awaited"] == [0, 1]
    summary = play(match, act(0, "confirm"), act(1, "confirm")).summary()
    assert (summary["over"], summary["winners"], summary["scores"]) == (True, [0], [142 - 114, -12, -12])
