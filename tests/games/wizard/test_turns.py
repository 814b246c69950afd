import pytest

from tests.support.games import act, begin, cast, drawn, place, play, refusal, wizard_at, wizard_header

NEW = begin(wizard_header())


def test_stars_pay_mana():
    assert play(NEW, place(0, "b1", "we", "star", "star")).summary()["mana"] == [2, 0]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (place(1, "f7", "EW"), ("W2", "wizard.not-your-turn")),
        (place(2, "b1", "EW"), ("W1", "rules.no-seat")),
        (place(0, "b1", "NS"), ("W5", "wizard.turned-away")),
        (place(0, "c1", "EW"), ("W5", "wizard.out-of-reach")),
        (place(0, "f1", "EW"), ("W5", "wizard.out-of-reach")),
        (place(0, "d3", "NS"), ("W5", "wizard.only-the-castle")),
        (place(0, "d4", "NS"), ("W5", "wizard.not-a-space")),
        (place(0, "h1", "NS"), ("W5", "wizard.off-the-board")),
        (place(0, "b1", "W"), ("W5", "wizard.no-such-roads")),
        (place(0, "b1", "EW", "moon"), ("W5", "wizard.no-such-mark")),
        (place(0, "b1", "NESW", "mimic"), ("W20", "wizard.card-not-in-edition")),
        (act(0, "buy", spell="seal"), ("W7", "wizard.too-dear")),
        (act(0, "buy", spell="fly"), ("W19", "wizard.no-such-spell")),
        (cast(0, "boost"), ("W7", "wizard.spell-not-held")),
        (act(0, "declare"), ("W12", "wizard.no-goal")),
    ],
)
def test_a_refusal_names_its_rule(action, expected):
    assert refusal(NEW, action) == expected


def test_a_turn_holds_one_placement_one_purchase_and_one_cast():
    match = wizard_at(drawn("S...C.S"), spells=["boost"], mana=9)
    match = play(match, act(0, "buy", spell="thorn"), place(0, "b1", "EW"), cast(0, "thorn", at="b1"))
    assert refusal(match, place(0, "c1", "EW")) == ("W2", "wizard.placed-already")
    assert refusal(match, act(0, "buy", spell="heart")) == ("W2", "wizard.bought-already")
    assert refusal(match, cast(0, "boost")) == ("W2", "wizard.cast-already")


def test_a_redraw_needs_an_untouched_turn_and_ends_it():
    assert play(NEW, act(0, "redraw")).summary()["turn"] == 1
    assert refusal(play(NEW, place(0, "b1", "EW")), act(0, "redraw"))[0] == "W3"


def test_a_road_is_extended_past_monsters_and_other_starts_but_not_the_castle():
    assert "d1" in play(wizard_at(drawn("S─S.C", b1="dragon")), place(0, "d1", "EW")).state.board.cards
    assert refusal(wizard_at(drawn("S─C─.S")), place(0, "e1", "EW"))[0] == "W5"
    assert refusal(wizard_at(drawn("S─.CS", b1="magic /seal")), place(0, "c1", "EW"))[0] == "W5"


def test_printed_cards_and_spells_run_out():
    match = wizard_at(drawn("S─.C.S", b1="mimic"), mana=20)
    assert refusal(match, place(0, "c1", "EW", "mimic")) == ("W20", "wizard.card-used-up")
    match = play(match, act(0, "buy", spell="ban"), act(0, "end"), act(1, "buy", spell="ban"), act(1, "end"))
    assert refusal(match, act(1, "buy", spell="ban")) == ("W20", "wizard.spell-sold-out")


def test_a_round_pays_income_and_passes_the_lead():
    match = play(begin(wizard_header(3)), *(act(seat, "end") for seat in (0, 1, 2, 1, 2, 0)))
    assert match.summary() == {"over": False, "winners": [], "round": 3, "turn": 2, "mana": [2, 2, 2]}
