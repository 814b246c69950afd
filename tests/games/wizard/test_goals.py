import pytest

from tests.support.games import act, cast, drawn, place, play, refusal, wizard_at

BOTH_DECLARE = [act(1, "declare"), act(0, "declare"), act(0, "end"), act(1, "end")]


def test_the_round_is_played_out_and_the_last_one_pays_nothing():
    match = play(wizard_at(drawn("S─C..S")), act(0, "declare"), act(0, "end"))
    assert not match.over
    match = play(match, act(1, "end"))
    assert match.summary() == {"over": True, "winners": [0], "round": 1, "turn": None, "mana": [0, 0]}
    assert refusal(match, act(1, "end")) == ("W13", "rules.over")


@pytest.mark.parametrize("length", ["longest", "shortest"])
def test_the_longer_route_wins_under_either_house_rule(length):
    match = wizard_at(drawn("S─C──S"), house={"length": length})
    assert play(match, *BOTH_DECLARE).summary()["winners"] == [1]


def test_equal_lengths_share_the_win():
    assert play(wizard_at(drawn("S─C─S")), *BOTH_DECLARE).summary()["winners"] == [0, 1]


def test_declaring_is_once_a_round_and_may_be_kept_to_ones_own_turn():
    assert refusal(play(wizard_at(drawn("S─C─S")), act(1, "declare")), act(1, "declare"))[0] == "W12"
    strict = wizard_at(drawn("S─C─S"), house={"declare": "own-turn"})
    assert refusal(strict, act(1, "declare")) == ("W12", "wizard.declare-on-own-turn")


def test_a_broken_declaration_lapses_and_is_not_carried_over():
    match = wizard_at(drawn("S──C..S"), spells=["thorn", "heart"])
    match = play(match, act(0, "declare"), act(0, "end"), cast(1, "thorn", at="b1"), act(1, "end"))
    assert match.view(None)["verdicts"][0].items() >= {"seat": 0, "goal": False, "reason": "thorns"}.items()
    assert not play(match, act(1, "end"), cast(0, "heart", at="c1"), act(0, "end")).over


def test_a_declaration_that_is_broken_and_mended_stands():
    match = wizard_at(drawn("S..C──S"), spells=["thorn", "heart"])
    match = play(
        match, act(1, "declare"), cast(0, "thorn", at="e1"), act(0, "end"), cast(1, "heart", at="f1")
    )
    assert play(match, act(1, "end")).summary()["winners"] == [1]


def test_a_full_board_is_drawn_unless_a_declaration_stands():
    match = play(wizard_at(drawn("S.C│S")), place(0, "b1", "EW"), act(0, "end"))
    assert play(match, act(1, "end")).summary().items() >= {"over": True, "winners": []}.items()
    assert play(match, act(0, "declare"), act(1, "end")).summary()["winners"] == [0]
