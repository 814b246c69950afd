from random import Random

import pytest

from companion.games.base.errors import BadInput
from tests.support.games import (
    SMALL_EDITION,
    act,
    begin,
    cast,
    place,
    play,
    read_header,
    refusal,
    with_spells,
    wizard_header,
)

MARKET = ("seal", "thorn", "heart")


def bid(seat, mana):
    return act(seat, "bid", mana=mana)


@pytest.fixture
def sale():
    """Returns a game in round 2, where Bo leads and Boost is on sale. Aki has 3 mana and the others 1."""
    match = begin(with_spells(*MARKET, "boost", "ban", players=3))
    assert match.view(0)["sale"] is None
    return play(match, place(0, "b1", "EW", "star", "star"), act(0, "end"), act(1, "end"), act(2, "end"))


def test_the_leader_alone_sees_the_spell_and_bids_first_and_openly(sale):
    assert [sale.view(seat)["sale"]["spell"] for seat in (0, 1, 2, None)] == [None, "boost", None, None]
    assert refusal(sale, bid(0, 1)) == ("W22", "sale.leader-first")
    after = play(sale, bid(1, 1), bid(0, 2))
    assert [after.view(seat)["sale"]["bids"] for seat in (0, 2)] == [[2, 1, None], [None, 1, None]]
    assert refusal(after, bid(0, 3)) == ("W22", "sale.bid-already")


@pytest.mark.parametrize(
    ("bids", "mana", "holder"),
    [
        ((1, 1, 1), [3, 0, 1], 1),
        ((0, 1, 1), [3, 1, 0], 2),
        ((1, 0, 3), [0, 1, 1], 0),
        ((0, 0, 0), [3, 1, 1], None),
    ],
    ids=["the leader wins a tie", "then clockwise", "the highest", "discarded"],
)
def test_who_pays_and_takes_it(sale, bids, mana, holder):
    view = play(sale, *map(bid, (1, 2, 0), bids)).view(None)
    assert (view["mana"], view["market"], view["sale"]) == (mana, list(MARKET), None)
    assert [it["secret_spells"] for it in view["players"]] == [[None] * (seat == holder) for seat in range(3)]


@pytest.mark.parametrize(
    ("action", "key"),
    [
        (bid(1, 2), "sale.beyond-means"),
        (bid(1, -1), "sale.beyond-means"),
        (act(1, "end"), "sale.open"),
        (act(0, "declare"), "sale.open"),
        (act(0, "correct", mana=[1, 0, 0]), "sale.open"),
    ],
)
def test_nothing_else_is_done_meanwhile(sale, action, key):
    assert refusal(sale, action) == ("W22", key)


def test_a_spell_stays_secret_until_it_is_cast_and_that_is_never_taken_back(sale):
    assert refusal(sale, act(2, "take-back"))[1] == "amend.secret-shown"
    bought = play(sale, bid(1, 1), bid(2, 0), bid(0, 0))
    assert [bought.view(seat)["choices"]["cast"] for seat in (1, 0, None)] == [["boost"], [], []]
    after = play(bought, cast(1, "boost"))
    assert (after.view(None)["players"][1]["boosted"], after.view(1)["players"][1]["secret_spells"]) == (
        True,
        [],
    )
    assert refusal(after, act(1, "take-back"))[1] == "amend.secret-shown"


def test_with_printed_cards_the_companion_deals_the_market(sale):
    match = play(sale, bid(1, 0), bid(2, 0), bid(0, 0), act(1, "end"), act(2, "end"))
    assert refusal(match, act(0, "buy", spell="boost")) == ("W7", "wizard.spell-not-in-market")
    assert play(match, act(0, "buy", spell="seal")).view(None)["market"] == ["thorn", "heart", "ban"]


def test_there_is_no_sale_without_a_face_down_spell():
    edition = {**SMALL_EDITION, "spells": {"ban": {"copies": 3, "price": 1}}}
    match = begin(read_header(wizard_header(spell_auction=True, edition=edition)).dealt(Random(0)))
    assert refusal(play(match, act(0, "end"), act(1, "end")), bid(1, 0)) == ("W22", "sale.none")


def test_printed_clouds_cannot_be_dealt():
    header = with_spells()
    header["deal"]["clouds"] = ["cross"]
    with pytest.raises(BadInput):
        begin(header)


def test_a_ruling_can_be_overruled_until_the_next_spell_is_sold():
    def agreed(line):
        return line, act(1, "consent", agree=True)

    lapsed = play(begin(with_spells()), *agreed(act(0, "allow", action=act(0, "declare"))))
    opened = play(lapsed, act(0, "end"), act(1, "end"), bid(1, 1))
    overrule = act(0, "overrule", player=0, goal=True, length=3)
    assert play(opened, *agreed(overrule)).summary()["winners"] == [0]
    assert refusal(play(opened, bid(0, 0)), overrule)[1] == "amend.too-late-to-overrule"
