from dataclasses import replace

import pytest

from companion import api
from companion.games.wizard.editions import read_edition
from tests.support import FIXTURES
from tests.support.games import act, begin, cast, place, play, refusal, wizard_header

LAGOON = read_edition(FIXTURES / "format-1" / "lagoon.toml")
STARS = ["star"] * 4


def holding_storm(**keys):
    """Returns a game in which seat 0 has laid a card on c2, and has Storm and 1 mana."""
    match = begin(wizard_header(edition=LAGOON.to_json(), **keys))
    return play(match, place(0, "c2", "NS", *STARS), act(0, "buy", spell="storm"))


def test_without_listed_starts_the_players_are_spread_clockwise():
    assert [LAGOON.usual_starts(players) for players in (2, 3)] == [("c1", "f3"), ("c1", "f3", "a3")]
    with pytest.raises(api.InputError, match="starts for 3 players, not 4"):
        api.replay([wizard_header(4, edition=LAGOON.to_json())])


def test_a_refusal_uses_the_editions_names_and_prices_and_assumes_nothing():
    found = api.replay([wizard_header(edition=LAGOON.to_json()), act(0, "buy", spell="seal")])
    assert found["message"] == "Hush costs 1 mana, and you have 0."
    assert refusal(holding_storm(), cast(0, "ban")) == ("W19", "wizard.no-such-spell")


def test_a_spell_entered_by_hand_changes_cards_and_mana():
    cards = {"C2": None, "e4": {"roads": "we", "marks": STARS, "sheets": ["seal"]}, "b2": {"roads": "NESW"}}
    view = play(holding_storm(), cast(0, "storm", cards=cards, mana=[-1, 2])).view(None)
    assert view["cards"] == {
        "e4": {"face": "straight-star-star-star-star", "roads": "EW", "sheets": ["seal"]},
        "b2": {"face": "cross", "roads": "NESW", "sheets": []},
    }
    assert (view["mana"], view["players"][0]["spells"]) == ([0, 2], [])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"cards": {"d3": None}}, "wizard.not-a-space"),
        ({"cards": {"a1": None}}, "wizard.off-the-board"),
        ({"cards": {"b2": {"roads": "N"}}}, "wizard.no-such-roads"),
        ({"cards": {"b2": {"roads": "NS", "marks": ["mimic"]}}}, "wizard.card-not-in-edition"),
        ({"cards": {square: {"roads": "NESW"} for square in ("b2", "b3", "b4")}}, "wizard.card-used-up"),
        ({"cards": {"b2": {"roads": "NS", "sheets": ["seal", "seal"]}}}, "wizard.by-hand-stack"),
        ({"cards": {"b2": {"roads": "NS", "sheets": ["cape"]}}}, "wizard.by-hand-stack"),
        ({"mana": [0, -1]}, "wizard.by-hand-mana"),
        ({"mana": [1]}, "wizard.by-hand-mana"),
        ({"at": "c2"}, "wizard.not-aimed"),
    ],
)
def test_its_result_must_be_possible(keys, expected):
    assert refusal(holding_storm(), cast(0, "storm", **keys))[1] == expected


def test_with_dealt_cards_it_takes_from_the_hand_and_gives_to_the_discards():
    clouds = sorted(
        (face.name for face in LAGOON.deck.elements()), key=lambda name: "straight-star" not in name
    )
    spells = sorted(LAGOON.spell_deck.elements(), reverse=True)
    match = holding_storm(mode="dealt", deal={"clouds": clouds, "spells": spells, "seed": ""})
    assert refusal(match, cast(0, "storm", cards={"b2": {"roads": "NESW"}}))[0] == "W21"
    supply = play(match, cast(0, "storm", cards={"c2": {"roads": "EW"}})).state.supply
    assert [face.name for face in supply.hands[0] + supply.discards] == ["straight-star-star-star-star"] * 2


def test_a_mimic_that_it_moves_has_still_paid():
    match = holding_storm()
    opened = replace(match.state.board.cards["c2"], chest_opened=True)
    match = replace(match, state=replace(match.state, board=match.state.board.with_card("c2", opened)))
    moved = play(match, cast(0, "storm", cards={"c2": None, "b4": {"roads": "NS", "marks": STARS}}))
    assert moved.state.board.cards == {"b4": opened}
