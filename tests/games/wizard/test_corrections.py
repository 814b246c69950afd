from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.wizard.rules.supply import face_down
from companion.text import words
from tests.support.games import (
    ROAD,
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
from tests.support.mistakes import KINDS, mistake, standing_of


def carried(match, line):
    others = (seat for seat in range(len(match.votes)) if seat != line["seat"])
    return play(match, line, *(act(seat, "consent", agree=True) for seat in others))


def correction_of(game):
    """Returns the line that the page sends. tests/browser/test_corrections.py has the page make it."""
    wrong, right = game.wrong.state, game.right.state
    cards = {
        at: card
        and {"roads": card.roads, "marks": card.marks, "sheets": card.sheets, "opened": card.chest_opened}
        for at, card in game.cards.items()
    }
    return act(
        game.seat,
        "correct",
        cards=cards,
        mana=[should.mana - has.mana for has, should in zip(wrong.players, right.players, strict=True)],
        spell_changes=game.spell_changes,
        retrieved=[{"seat": game.seat, "face": face} for face in game.retrieved],
        players=[
            {"seat": seat, "boosted": it.boosted, "declared": it.declared, "laid": it.laid}
            for seat, it in enumerate(right.players)
        ],
        turn={
            "bought": right.turn.bought,
            "cast": right.turn.cast,
            "doubled": right.turn.placements_allowed > 1,
        },
        banned=right.banned,
    )


@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 2**32))
def test_any_wrong_entry_can_be_corrected_to_the_state_that_the_right_one_gives(kind, seed):
    game = mistake(seed, kind)
    if standing_of(game.wrong.state) != standing_of(game.right.state) or game.spell_changes:
        assert standing_of(carried(game.wrong, correction_of(game)).state) == standing_of(game.right.state)


def rich(header, **keys):
    return carried(begin(header), act(0, "correct", mana=[9, 9], **keys))


def spells(*changes):
    return act(
        0, "correct", spell_changes=[{"seat": 0, "spell": spell, "was": was} for spell, was in changes]
    )


def test_a_motion_lists_every_kind_of_change():
    mimic = {"roads": "NS", "marks": ["mimic"]}
    game = rich(wizard_header(), cards={"c3": {**mimic, "sheets": ["seal"]}})
    game = play(game, act(0, "buy", spell="boost"), cast(0, "boost"))
    line = {
        **spells(("boost", "not-cast"), ("boost", "not-bought")),
        "cards": {"c3": {**mimic, "opened": False}},
        "players": [{"seat": 0, "boosted": False, "laid": 1}, {"seat": 1, "declared": True}],
        "turn": {"bought": False, "cast": False, "doubled": True},
        "banned": True,
    }
    assert [words(event) for event in play(game, line).motion.events][2:] == [
        "The mimic on c3 counts as not having paid.",
        "Aki gets Boost back, as never cast.",
        "Aki returns Boost to the market.",
        "Aki is no longer boosted.",
        "Aki now counts as having laid 1 card this round, instead of 0.",
        "Bo has now declared.",
        "Aki may still buy in this turn.",
        "Aki may still cast in this turn.",
        "Aki may lay two cards in this turn.",
        "Ban now holds for this round.",
    ]


def test_a_line_with_only_the_first_keys_leaves_the_market_and_the_chests_alone():
    mimic = {"roads": "NS", "marks": ["mimic"]}
    game = play(
        rich(wizard_header(), cards={"c3": {**mimic, "sheets": ["seal"]}}), act(0, "buy", spell="ban")
    )
    state = carried(game, act(0, "correct", cards={"c3": mimic}, spells=[[], []])).state
    assert (state.supply, state.board.cards["c3"].chest_opened) == (game.state.supply, True)


def test_a_spell_that_was_turned_up_never_goes_back_face_down():
    bought = play(rich(with_spells("ban", "move", "swap", "boost")), act(0, "buy", spell="ban"))
    undone = carried(bought, {**spells(("ban", "not-bought")), "turn": {"bought": False}})
    assert undone.view(None)["market"] == ["ban", "move", "swap", "boost"]
    assert face_down(undone.state.supply) == face_down(bought.state.supply)
    assert play(undone, act(0, "buy", spell="move")).view(None)["market"] == ["ban", "swap", "boost"]


@pytest.mark.parametrize("next_up", ["boost", "seal"])
def test_no_correction_tells_which_spell_is_next(next_up):
    game = rich(with_spells("ban", "move", "swap", next_up))
    assert refusal(game, spells(("ban", "bought"), ("boost", "bought"))) == (
        "W7",
        "wizard.spell-not-in-market",
    )


def test_no_correction_tells_what_was_discarded_unseen():
    game = begin(read_header(wizard_header(mode="dealt")).dealt(Random(1)))
    face = game.view(0)["hands"][0][0]
    line = act(1, "correct", retrieved=[{"seat": 1, "face": face}])
    assert refusal(play(game, act(0, "redraw")), line) == ("W21", "amend.not-discarded")


@pytest.mark.parametrize(
    ("line", "key"),
    [
        (spells(("ban", "cast")), "amend.not-held"),
        (spells(("ban", "not-cast"), ("ban", "not-bought")), "amend.market-has-every-copy"),
        (spells(*[("ban", "not-cast")] * 3), "amend.holds-every-copy"),
        (spells(("mauve", "bought")), "wizard.no-such-spell"),
        (act(0, "correct", players=[{"seat": -1, "boosted": True}]), "rules.no-seat"),
        (act(0, "correct", retrieved=[{"seat": 0, "face": "odd"}]), "amend.not-discarded"),
        (act(0, "correct", players=[{"seat": 0, "laid": 0}], banned=False), "amend.no-change"),
    ],
)
def test_a_correction_that_could_not_be_true_is_refused(line, key):
    assert refusal(begin(wizard_header()), line)[1] == key


@pytest.mark.parametrize(
    ("spoiler", "length"), [(None, 5), ({"roads": "EW", "marks": ["dragon", "star", "star", "star"]}, 5)]
)
def test_a_lapsed_declaration_has_the_length_that_its_road_would_have_had(spoiler, length):
    game = play(rich(wizard_header(), cards=ROAD), act(0, "declare"), place(0, "a2", "NS"))
    game = play(carried(game, act(1, "correct", cards={"c1": spoiler})), act(0, "end"), act(1, "end"))
    assert game.view(None)["verdicts"][0]["likely_length"] == length


def whose_turn(match):
    view = match.view(None)
    return view["round"], view["leader"], view["turn"]


def test_a_game_that_is_under_way_is_taken_up_and_played_on_in_order():
    line = act(0, "correct", cards=ROAD, mana=[3, 0, 1], round=5, turn={"seat": 2, "bought": True})
    asked = play(begin(wizard_header(3)), line)
    assert [words(event) for event in asked.motion.events[-3:]] == [
        "It is now round 5, which Bo leads.",
        "It is now ちひろ's turn.",
        "ちひろ has now bought in this turn.",
    ]
    game = carried(begin(wizard_header(3)), line)
    assert (whose_turn(game), game.summary()["mana"]) == ((5, 1, 2), [3, 0, 1])
    assert whose_turn(play(game, act(2, "end"))) == (5, 1, 0)
    game = play(game, act(2, "end"), act(0, "end"))
    assert (whose_turn(game), game.summary()["mana"]) == ((6, 2, 2), [4, 1, 2])


def test_a_later_round_drops_what_lasts_for_one_and_says_so():
    game = play(rich(wizard_header(), cards=ROAD, banned=True), act(0, "declare"), place(0, "a2", "NS"))
    state = carried(game, act(0, "correct", round=2)).state
    assert [words(event) for event in state.log[-4:]] == [
        "It is now round 2, which Bo leads.",
        "Aki's declaration is withdrawn.",
        "Ban no longer holds.",
        "It is now Bo's turn.",
    ]
    assert (state.banned, state.players[0].declared, state.players[0].laid) == (False, False, 0)
    declared = act(0, "correct", round=2, players=[{"seat": 0, "declared": True}])
    assert play(carried(game, declared), act(1, "end"), act(0, "end")).summary()["winners"] == [0]


def test_a_turn_that_is_given_back_holds_no_second_card():
    game = play(begin(wizard_header()), place(0, "b1", "EW"), act(0, "end"))
    game = carried(game, act(1, "correct", turn={"seat": 0}))
    assert refusal(game, place(0, "c1", "EW")) == ("W2", "wizard.placed-already")


def test_a_change_of_turn_is_taken_back_only_by_everyone():
    before = play(begin(wizard_header()), place(0, "b1", "EW"))
    game = carried(before, act(0, "correct", round=3, turn={"seat": 0}))
    assert whose_turn(play(game, act(0, "take-back"))) == (3, 0, 0)
    undone = carried(game, act(0, "take-back"))
    assert (whose_turn(undone), undone.state.turn) == ((1, 0, 0), before.state.turn)


@pytest.mark.parametrize(
    ("header", "keys", "expected"),
    [
        (wizard_header(), {"round": 1}, ("W8", "amend.round-is-past")),
        (wizard_header(), {"round": 2, "turn": {"seat": 1}}, ("W19", "amend.no-change")),
        (wizard_header(), {"turn": {"seat": 2}}, ("W1", "rules.no-seat")),
        (wizard_header(mode="dealt"), {"round": 3}, ("W21", "amend.dealt-in-order")),
        (wizard_header(mode="dealt"), {"turn": {"seat": 0}}, ("W21", "amend.dealt-in-order")),
        (with_spells(), {"round": 3}, ("W22", "sale.open")),
    ],
)
def test_a_change_of_turn_that_cannot_be_sound_is_refused(header, keys, expected):
    game = play(begin(read_header(header).dealt(Random(1))), act(0, "end"), act(1, "end"))
    assert refusal(game, act(0, "correct", **keys)) == expected
