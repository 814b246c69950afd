"""Tests what the end of a game shows, given that the players can overrule it and play on."""

import json
from random import Random

from companion.games.wizard.disputes.history import moments
from companion.games.wizard.disputes.report import on_game
from tests.support.games import SMALL_EDITION, act, begin, place, play, refusal, wizard_header

MARKET = ["move", "swap", "double"]
EDITION = {
    **SMALL_EDITION,
    "clouds": [{"marks": [], "corner": 6, "tee": 3, "cross": 3}],
    "spells": {spell: {"copies": 1, "price": 1} for spell in [*MARKET, "ban", "boost", "seal"]},
}
OVERRULED = act(0, "overrule", player=0, goal=False), act(1, "consent", agree=True)


def won(seed, losing_bid):
    """Returns a game that Aki wins in round 2.

    The seed shuffles the secrets of Bo, who bought a hidden spell.
    """
    chance = Random(seed)
    clouds = ["corner"] * 4 + chance.sample(["corner"] * 2 + ["tee", "cross"] * 3, 8)
    clouds.insert(6, clouds.pop(3))  # Aki's draw
    deal = {"clouds": clouds, "spells": MARKET + chance.sample(["ban", "boost", "seal"], 3), "seed": ""}
    header = wizard_header(mode="dealt", spell_auction=True, edition=EDITION, deal=deal)
    first_round = [place(0, "b1", "SW"), act(0, "end"), act(1, "end")]
    sale = [act(1, "bid", mana=1), act(0, "bid", mana=losing_bid)]
    return play(begin(header), *first_round, *sale, act(0, "declare"), act(1, "end"), act(0, "end"))


def told(match, seat):
    history = moments(match)
    return json.dumps([match.view(seat), [on_game(history, number) for number in range(len(history))]])


def test_a_win_that_can_be_overruled_shows_no_secret():
    twins = [won(seed, losing_bid=0) for seed in range(4)]
    assert all(it.summary()["winners"] == [0] for it in twins)
    assert len({told(it, 1) for it in twins}) > 1
    assert len({told(it, 0) for it in twins}) == 1
    twins.append(won(0, losing_bid=1))
    assert len({told(it, None) for it in twins}) == 1
    assert len({told(play(it, OVERRULED[0]), None) for it in twins}) == 1
    assert len({told(play(it, *OVERRULED), None) for it in twins}) == 1


def test_an_end_that_is_final_shows_every_secret():
    drawn = play(won(0, 0), *OVERRULED, act(0, "vote", choice="draw"), act(1, "vote", choice="draw"))
    view = drawn.view(None)
    assert None not in [*view["hands"][1], *view["players"][1]["secret_spells"]]
    assert refusal(drawn, OVERRULED[0]) == ("W13", "rules.over")
