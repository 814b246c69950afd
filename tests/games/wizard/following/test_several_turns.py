"""These tests let turns pass with no press, and catch up over several at once."""

import pytest

from companion.text import words
from companion.tracking.observation import EMPTY, UNKNOWN
from tests.support.games import ROAD, act
from tests.support.written_table import SHARED_ROAD, Table, card, opaque

ONE_EACH = {"b1": card("EW"), "f1": card("EW", "star"), "f7": card("EW", "heart")}
THREE_TURNS = ["0 place b1 EW", "0 end", "1 place f1 EW", "1 end", "2 place f7 EW"]


def said(table):
    return [words(notice.message) for notice in table.proposal.notices]


def test_a_later_players_card_ends_the_turn():
    table = Table(players=3)
    for square, lying in ONE_EACH.items():
        assert table.sees(**{square: lying}) == [f"place {square} EW"]
    assert table.record == THREE_TURNS


@pytest.mark.parametrize("by_photo", [False, True])
def test_cards_that_are_seen_together_go_each_to_its_player(by_photo):
    table = Table(players=3, by_photo=by_photo)
    assert (table.sees(**ONE_EACH), table.record) == (["place f7 EW"], THREE_TURNS)


def test_a_whole_game_is_taken_up_from_a_photo_but_not_from_what_a_live_camera_finds_lying():
    cards = {at: card("EW") for at in ("b1", "c1", "d1", "e1", "f1")}
    cards |= {at: card("EW", "star") for at in ("f7", "e7", "d7")} | {
        at: card("EW", "heart") for at in ("c7", "b7")
    }
    table, live = Table(by_photo=True), Table()
    table.sees(**cards)
    assert [line[0] for line in table.record if "place" in line] == list("0110011001")
    assert (live.sees(**cards), live.objection) == (["place b1 EW", ":which", ":as-it-lies"], "question")


def test_a_card_that_was_laid_out_of_turn_waits_for_the_one_before_it():
    table = Table()
    assert table.sees(f7=card("EW")) == [":which", "f7:refused", "f7:take-off"]
    table.sees(b1=card("EW"))
    assert table.record == ["0 place b1 EW", "0 end", "1 place f7 EW"]


def test_no_pass_is_entered_until_someone_says_so():
    table = Table(players=3)
    table.sees(b1=card("EW"))
    table.sees(f7=card("EW"))
    assert table.record == ["0 place b1 EW"]
    assert next(iter(table.choices)) == "Bo passed. ちひろ laid a plain straight on f7."
    assert table.proposal.notices[0].seats == (0, 1, 2)
    assert table.answer("Bo passed") == ["place f7 EW"]


def test_a_second_card_is_refused_in_the_next_players_terms():
    table = Table()
    table.sees(b1=card("EW"))
    assert table.sees(f7=card("NS")) == ["place b1 EW", "f7:refused", "f7:take-off"]
    assert "Bo's road" in said(table)[0]
    assert table.sees(f7=card("EW")) == ["place f7 EW"]


def test_no_good_card_is_ordered_off_because_of_a_bad_one():
    table = Table(players=3, by_photo=True)
    shown = table.sees(**ONE_EACH | {"f1": card("NS")})
    assert shown == ["place b1 EW", "f1:refused", "f1:take-off", ":as-it-lies"]
    assert "Bo's road" in said(table)[0]


def test_nothing_passes_while_a_card_is_missing():
    table = Table(e5=card("NE"))
    table.sees(b1=card("EW"))
    assert table.sees(e5=EMPTY, f7=card("EW")) == ["place b1 EW", "e5:amiss", "e5:put-back"]
    assert table.sees(e5=card("NE")) == ["place f7 EW"]


def test_on_a_shared_road_a_live_table_goes_by_the_order_in_which_cards_came():
    table = Table(**SHARED_ROAD)
    table.sees(g5=card("SW"))
    table.sees(e7=card("NE"))
    assert table.record == ["0 place g5 SW", "0 end", "1 place e7 NE"]


def test_a_card_that_a_hand_has_hidden_is_waited_for():
    table = Table(**SHARED_ROAD)
    table.changing = {"e7": UNKNOWN, "b2": UNKNOWN}
    table.sees(g5=card("SW"))
    table.changing = {"e7": UNKNOWN}
    assert table.sees(b2=card("NS")) == ["place g5 SW"]
    table.changing = {}
    assert ":which" in table.sees(e7=card("NE"))


def test_a_square_that_cannot_be_read_turns_the_passing_into_a_question():
    table = Table(players=3)
    table.sees(b1=card("EW"), g2=UNKNOWN)
    assert table.sees(f1=card("EW"))[:2] == ["place b1 EW", ":which"]


def test_where_a_photo_allows_two_orders_it_asks_which():
    table = Table(by_photo=True, **SHARED_ROAD)
    assert (table.sees(g5=card("SW"), e7=card("NE", "star"))[0], table.record) == (":which", [])
    table.answer("on e7. Bo laid")
    assert table.record == ["0 place e7 NE", "0 end", "1 place g5 SW"]


def test_a_card_in_a_photo_that_could_follow_a_pass_is_played_and_checked():
    table = Table(by_photo=True, **SHARED_ROAD)
    assert (table.sees(g5=card("SW")), table.objection) == (["place g5 SW", ":check"], None)
    assert said(table) == ["Is this right? g5 is Aki's card."]
    assert table.answer("Aki passed") == ["place g5 SW"]
    assert table.record == ["0 end", "1 place g5 SW"]


def test_double_can_be_claimed_after_the_second_card_has_gone_to_the_next_player():
    table = Table(mana=3, **SHARED_ROAD)
    table.sees(g5=card("SW"))
    assert table.sees(e7=card("NE")) == ["place e7 NE", ":check"]
    table.sees(b2=card("NS"))
    table.answer("Aki bought Double")
    assert table.record == [
        *("0 place g5 SW", "0 buy double", "0 cast double", "0 place e7 NE", "0 end"),
        "1 place b2 NS",
    ]


def test_a_check_goes_away_once_it_is_confirmed():
    table = Table(mana=3, **SHARED_ROAD)
    table.sees(g5=card("SW"))
    table.sees(e7=card("NE"))
    assert table.answer("That is right") == ["place e7 NE"]


@pytest.mark.parametrize(("bo", "shown"), [((["heart"], 0), []), (([], 2), ["cast heart e5"])])
def test_a_spell_that_either_player_could_have_cast_holds_the_turn_until_they_say_whose(bo, shown):
    table = Table(["heart"], bo=bo, e5=card("NE"))
    table.sees(b1=card("EW"))
    assert table.sees(e5=opaque("heart"))[: 2 + len(shown)] == ["place b1 EW", *shown, ":which"]
    table.sees(f7=card("EW"))
    assert "0 end" not in table.record
    table.answer("Bo cast Heart")
    assert [line for line in table.record if "cast" in line] == ["1 cast heart e5"]


def test_a_spell_that_only_one_player_could_have_cast_does_not():
    table = Table(["heart"], e5=card("NE"))
    table.sees(b1=card("EW"))
    table.sees(e5=opaque("heart"))
    table.sees(f7=card("EW"))
    assert table.record == ["0 place b1 EW", "0 cast heart e5", "0 end", "1 place f7 EW"]


def test_a_spell_in_a_turn_that_is_caught_up_is_asked_about_though_it_is_held():
    table = Table(players=3, bo=(["heart"], 0), by_photo=True, e5=card("NE"))
    table.sees(b1=card("EW"), f1=card("EW"), e5=opaque("heart"))
    assert (table.record, table.objection) == (THREE_TURNS[:1], "question")
    assert table.answer("Bo cast Heart") == ["place f1 EW", "cast heart e5"]


def test_a_round_with_a_declaration_is_ended_only_by_a_press():
    table = Table(["remove"], bo=(["remove"], 0), **{at: card(it["roads"]) for at, it in ROAD.items()})
    table.enter(act(0, "declare"), act(0, "end"))
    table.sees(f7=card("EW"), c1=EMPTY)
    table.answer("Bo cast Remove")
    assert (table.sees(e7=card("EW"))[-1], table.objection) == (":next-began", None)
    table.enter(act(1, "end"))
    assert table.sees() == ["place e7 EW"]


def test_turns_that_were_ended_with_no_photo_get_their_cards_from_the_next():
    table = Table(players=3, by_photo=True)
    table.sees(b1=card("EW"))
    table.enter(act(0, "end"), act(1, "end"), act(2, "end"))
    assert (table.sees(**ONE_EACH), table.objection) == ([":check"], None)
    assert table.record == [*THREE_TURNS, "2 end"]


def test_a_card_that_may_have_come_before_or_after_such_an_end_is_asked_about():
    table = Table(by_photo=True, **SHARED_ROAD)
    table.enter(act(0, "end"))
    assert table.sees(g5=card("SW"))[0] == ":which"
    assert table.answer("Bo laid") == ["place g5 SW"]
    assert table.record == ["0 end", "1 place g5 SW"]


@pytest.mark.parametrize(
    ("square", "record"), [("b1", ["0 place b1 EW", "0 end"]), ("f7", ["0 end", "1 place f7 EW"])]
)
def test_a_card_that_could_not_be_read_as_a_turn_ended_goes_to_whoever_could_lay_it(square, record):
    table = Table()
    table.sees(**{square: UNKNOWN})
    table.enter(act(0, "end"))
    table.sees(**{square: card("EW")})
    assert table.record == record


def test_a_sheet_that_is_made_out_late_is_offered_to_the_turn_in_which_it_was_laid():
    table = Table(["heart"], e5=card("NE"))
    table.sees(b1=card("EW"), e5=card("NE", sheets=None))
    table.sees(f7=card("EW"))
    table.sees(e5=card("NE", sheets=("heart",)))
    table.answer("Aki cast Heart")
    assert table.record == ["0 place b1 EW", "0 cast heart e5", "0 end", "1 place f7 EW"]


def test_a_photo_that_no_turns_explain_offers_a_correction():
    table = Table(by_photo=True, e5=card("NE"))
    table.sees(c3=card("NS"), e5=EMPTY)
    assert table.proposal.notices[-1].to_json()["board"] == {
        "c3": {"face": "straight", "roads": "NS", "sheets": []},
        "e5": None,
    }


def test_an_old_photo_does_not_contradict_a_card_that_is_entered_after_it():
    table = Table(by_photo=True)
    table.enter(act(0, "place", at="b1", roads="EW", marks=[]))
    assert table.proposal.notices == ()
    assert table.sees() == ["place b1 EW", "b1:put-back", ":as-it-lies"]


def test_a_turn_with_no_card_is_not_ended_on_a_guess():
    table = Table(["boost"])
    table.enter(act(0, "cast", spell="boost"))
    table.sees(f7=card("EW"))
    assert (table.record, next(iter(table.choices))) == (
        ["0 cast boost"],
        "Aki laid no card. Bo laid a plain straight on f7.",
    )


def test_a_card_that_turns_up_after_its_turn_was_ended_is_offered_to_that_turn():
    table = Table(players=3)
    table.enter(act(0, "end"))
    table.sees(f1=card("EW"))
    table.sees(b1=card("EW"))
    table.answer("Aki laid")
    assert table.record == THREE_TURNS[:3]


@pytest.mark.parametrize("bo", [(["move"], 0), ([], 3)])
def test_a_new_card_that_the_next_player_may_have_moved_is_not_just_a_change_of_mind(bo):
    table = Table(bo=bo)
    table.sees(b1=card("EW"))
    assert table.sees(b1=EMPTY, a2=card("NS")) == ["place a2 NS", ":check"]
    table.answer("Bo cast Move")
    assert (table.record[:2], table.record[-1]) == (["0 place b1 EW", "0 end"], "1 cast move b1 a2 NS")


def test_nor_is_a_sheet_that_they_may_have_shifted():
    table = Table(mana=2, bo=(["shift"], 0), e5=card("NE"), e3=card("NE"))
    table.sees(b1=card("EW"), e5=opaque("heart"))
    table.answer("Aki bought Heart")
    table.sees(e5=card("NE"), e3=opaque("heart"))
    table.answer("Bo cast Shift")
    assert table.record[-3:] == ["0 cast heart e5", "0 end", "1 cast shift e5 e3 heart"]


def test_two_players_can_buy_the_same_spell_between_photos():
    table = Table(mana=2, bo=([], 2), by_photo=True, e5=card("NE"), e3=card("NE"))
    table.sees(b1=card("EW"), f7=card("EW"), e5=opaque("heart"), e3=opaque("heart"))
    table.answer("Aki cast Heart on e5")
    assert "0 cast heart e5" in table.record
    assert any("Bo cast Heart on e3" in it for it in table.choices)


def test_an_answer_never_undoes_what_was_entered_after_the_question():
    table = Table(["remove"], mana=2, e5=card("NE"))
    table.sees(e5=EMPTY)
    table.enter(act(0, "buy", spell="boost"))
    table.answer("Remove")
    assert table.record == ["0 buy boost", "0 cast remove e5"]


def test_a_purchase_stays_after_the_card_as_the_turn_passes():
    table = Table(mana=2)
    table.sees(b1=card("EW"))
    table.enter(act(0, "buy", spell="boost"))
    table.sees(f7=card("EW"))
    assert table.record == ["0 place b1 EW", "0 buy boost", "0 end", "1 place f7 EW"]


def test_a_spell_that_has_just_been_bought_is_its_buyers():
    table = Table(mana=2, bo=([], 2), e5=card("NE"))
    table.sees(b1=card("EW"))
    table.enter(act(0, "buy", spell="heart"))
    table.sees(e5=opaque("heart"))
    assert table.sees(f7=card("EW")) == ["place f7 EW"]


def test_a_card_that_may_be_leaving_its_square_ends_no_turn():
    table = Table()
    table.sees(f7=card("EW"))
    table.changing = {"f7": UNKNOWN}
    table.sees(b1=card("EW"))
    assert table.record == ["0 place b1 EW"]


def test_tagged_cards_that_were_recorded_the_wrong_way_round_can_be_put_right():
    one, other = card("EW", tag=b"1"), card("EW", "star", tag=b"2")
    table = Table()
    table.sees(b1=one, f7=other)
    table.sees(b1=other, f7=one)
    table.answer("Aki laid a straight (star) on b1")
    assert (table.transcript.match.summary()["mana"], table.proposal.notices) == ([1, 1], ())


def test_a_pass_that_a_photo_has_filled_with_a_later_card_stays_on_offer():
    table = Table(by_photo=True)
    table.sees(b1=card("EW"))
    table.enter(act(0, "end"), act(1, "end"))
    assert table.sees(f7=card("EW")) == [":check"]
    assert table.answer("Bo passed") == ["place f7 EW"]
    assert table.record == ["0 place b1 EW", "0 end", "1 end", "1 place f7 EW"]


def test_a_choice_tells_of_a_card_that_it_would_move_to_an_earlier_turn():
    table = Table(bo=(["double"], 0))
    table.sees(b1=card("EW"))
    table.enter(act(0, "end"), act(1, "end"))
    table.sees()
    table.sees(f7=card("EW"))
    table.sees(e7=card("EW"))
    moving_it = [label for label in table.choices if "round 1" in label]
    assert moving_it
    assert all("on f7" in label for label in moving_it)


def test_a_pass_that_was_pressed_does_not_rule_out_later_purchases():
    table = Table(players=3, bo=([], 5), e5=card("NE"))
    table.enter(act(0, "end"))
    table.sees(f1=card("EW"))
    table.sees(e1=card("EW"), f7=card("EW"), e5=opaque("heart"))
    table.answer("Bo bought Double")
    assert table.record[:5] == ["0 end", "1 place f1 EW", "1 buy double", "1 cast double", "1 place e1 EW"]


def test_a_card_that_was_laid_and_moved_while_a_question_stood_is_remembered():
    table = Table(["heart"], players=3, bo=(["heart", "move"], 0), e5=card("NE"))
    table.sees(b1=card("EW"), e5=opaque("heart"))
    table.sees(f1=card("EW", "star"))
    table.sees(f1=EMPTY, seconds=0)
    table.sees(c4=card("NS", "star"))
    assert table.answer("Aki cast Heart") == ["place f1 EW", "cast move f1 c4 NS"]


def test_a_card_can_be_removed_and_its_twin_laid_there_before_the_square_is_seen_empty():
    table = Table(["remove"], players=3, f1=card("NW"))
    table.sees(b1=card("EW"))
    table.sees(f1=card("NE"), f7=card("EW"))
    table.answer("Aki cast Remove")
    assert table.record == [
        *("0 place b1 EW", "0 cast remove f1", "0 end"),
        *("1 place f1 NE", "1 end", "2 place f7 EW"),
    ]


def test_a_card_that_the_next_player_has_moved_lay_as_it_was_last_seen():
    table = Table(bo=(["move"], 0))
    table.sees(b1=card("NW"))
    table.sees(b1=card("SW"))
    table.sees(b1=EMPTY, c4=card("NE"))
    assert (
        sum("Bo cast Move" in " ".join(map(words, it.label)) for it in table.proposal.notices[0].choices) == 1
    )
    table.answer("Bo cast Move")
    assert table.record[0] == "0 place b1 SW"


def test_a_purchase_is_offered_to_both_players_though_the_moved_card_came_back_late():
    table = Table(mana=3, players=3, bo=([], 3), e5=card("NE", "star"))
    table.sees(b1=card("EW"))
    table.sees(e5=EMPTY, f1=card("EW"))
    table.sees(c4=card("NE", "star"))
    assert {label.split(" bought")[0].split()[-1] for label in table.choices if "bought Move" in label} >= {
        "Aki",
        "Bo",
    }


def test_a_spell_that_has_just_been_bought_is_not_offered_to_an_earlier_turn():
    table = Table(mana=3, players=3, bo=([], 3), e5=card("NE"))
    table.sees(b1=card("EW"))
    table.sees(f1=card("EW"), e5=card("NE", sheets=None))
    table.enter(act(1, "buy", spell="seal"))
    table.sees(e5=card("NE", sheets=("seal",)))
    assert table.sees(f7=card("EW")) == ["place f7 EW"]
    assert "1 cast seal e5" in table.record
