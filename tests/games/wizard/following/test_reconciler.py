"""These tests run the reconciler within one turn, with the sensors' observations written out."""

import pytest

from companion.games.wizard.following.seen import roads_of
from companion.tracking.observation import EMPTY
from companion.tracking.observation import UNKNOWN as UNREADABLE
from tests.support.games import act, cast, place
from tests.support.written_table import EDITION, SHARED_ROAD, Table, card, opaque


def test_a_card_is_provisional_until_the_turn_ends():
    table = Table()
    assert table.sees(b1=card("EW", "star")) == ["place b1 EW"]
    assert (table.objection, table.transcript.match.summary()["mana"]) == (None, [1, 1])
    assert table.sees(b1=EMPTY, a2=card("NS", "star")) == ["place a2 NS"]
    assert table.sees(a2=card("EW", "star")) == ["a2:refused", "a2:take-off"]
    assert (table.sees(a2=EMPTY), table.transcript.match.summary()["mana"]) == ([], [0, 1])


ROAD = {"b1": card("EW"), "c1": card("SW", "mimic"), "e5": card("NES", sheets=("thorn",))}
SPELLS = [
    ("move", {"b1": EMPTY, "f3": card("NS")}, ["cast move b1 f3 NS"]),
    ("move", {"c1": card("NE", "mimic")}, ["cast move c1 c1 NE"]),
    ("swap", {"b1": card("NW", "mimic"), "c1": card("NS")}, ["cast swap c1 b1 NW NS"]),
    ("remove", {"c1": EMPTY}, ["cast remove c1"]),
    ("seal", {"c1": card("SW", "mimic", sheets=("seal",))}, ["cast seal c1"]),
    ("seal", {"e5": opaque("seal")}, ["cast seal e5"]),
    ("thorn", {"b1": opaque("thorn")}, ["cast thorn b1"]),
    ("heart", {"b1": card("EW", sheets=("heart",))}, ["cast heart b1"]),
    ("shift", {"e5": card("NES"), "b1": opaque("thorn")}, ["cast shift e5 b1 thorn"]),
]
BY_A_SLEEVE = (["cast move c1 c1 NE"], ["cast remove c1"])


@pytest.mark.parametrize(("spell", "changes", "lines"), SPELLS)
def test_a_change_is_the_spell_that_it_must_be(spell, changes, lines):
    table = Table([spell], **ROAD)
    shown = table.sees(**changes)
    if lines in BY_A_SLEEVE:
        assert (shown[0], table.record) == (":which", [])
        shown = table.answer("Aki cast")
    assert shown == lines


@pytest.mark.parametrize(("spell", "changes", "lines"), SPELLS)
def test_one_tap_says_that_it_was_bought(spell, changes, lines):
    table = Table(mana=EDITION.spells[spell].price, **ROAD)
    assert (table.sees(**changes)[0], table.objection) == (":bought-and-cast", "question")
    assert (table.answer("Aki bought"), table.objection) == ([f"buy {spell}", *lines], None)
    assert table.sees(**{at: ROAD.get(at, EMPTY) for at in changes}) == []


@pytest.mark.parametrize(("spell", "changes", "lines"), SPELLS)
def test_without_the_spell_it_names_the_rule_and_what_to_put_back(spell, changes, lines):
    table = Table(**ROAD)
    table.sees(**changes)
    refusal, *cures = table.proposal.notices
    assert (refusal.message.params["rule"], refusal.refused.spell, table.objection) == ("W7", spell, "amiss")
    assert {it.square: it.card and it.card.roads for it in cures} == {
        at: roads_of(ROAD.get(at, EMPTY)) for at in changes
    }
    assert (table.sees(**{at: ROAD.get(at, EMPTY) for at in changes}), table.objection) == ([], None)


def test_a_second_card_is_double_which_the_first_ones_stars_can_pay_for():
    table = Table(mana=1)
    assert table.sees(b1=card("EW", "star", "star"), c1=card("EW"))[:2] == ["place b1 EW", ":bought-and-cast"]
    assert table.answer("Double") == ["place b1 EW", "buy double", "cast double", "place c1 EW"]


def test_the_whole_turns_difference_is_explained_in_an_order_that_the_rules_allow():
    table = Table(["move"], e5=card("NS"))
    assert table.sees(c1=card("SW")) == ["c1:refused", "c1:take-off"]
    assert table.sees(e5=EMPTY, b1=card("EW")) == ["cast move e5 b1 EW", "place c1 SW"]


def test_a_swap_made_one_card_at_a_time_is_no_remove_and_no_move():
    table = Table(["remove", "move", "swap"], **ROAD)
    assert table.sees(1, b1=EMPTY) == []
    assert (table.sees(), table.objection) == ([":which", "b1:put-back"], "question")
    assert not any("cast" in it for it in table.sees(b1=ROAD["c1"], c1=EMPTY))
    assert table.sees(c1=ROAD["b1"]) == ["cast swap c1 b1 SW EW"]


@pytest.mark.parametrize("changes", [{"b1": card("NS")}, {"b1": EMPTY, "b2": card("EW")}])
def test_a_nudge_spends_no_move_even_if_the_turn_is_ended_or_the_next_card_is_laid(changes):
    table = Table(["move"], **ROAD)
    assert (table.sees(a2=card("NS", "heart"), **changes)[:2], table.objection) == (
        ["place a2 NS", ":which"],
        "question",
    )
    assert "f7:take-off" not in table.sees(f7=card("EW", "heart"))
    table.enter(act(0, "end"))
    table.sees()
    assert table.record == ["0 place a2 NS", "0 end", "1 place f7 EW"]


def test_a_new_card_can_be_swapped_slowly_too():
    table = Table(["swap"], e5=card("NES"))
    table.sees(b1=card("EW"))
    table.sees(b1=EMPTY)
    table.sees(b1=card("NES"), e5=EMPTY)
    assert table.sees(e5=card("NS")) == ["place b1 EW", "cast swap e5 b1 NES NS"]


def test_a_new_card_stays_laid_while_the_sheet_on_it_is_in_doubt():
    table = Table()
    table.sees(b1=card("EW"))
    assert table.sees(b1=opaque("thorn")) == ["place b1 EW", "b1:refused", "b1:no-sheets"]


def test_a_card_whose_turn_is_unknown_is_refused_but_not_put_to_the_table():
    table = Table()
    assert table.sees(e3=card("NE")._replace(rotation=None)) == ["e3:refused", "e3:take-off"]
    assert table.proposal.notices[0].refused is None


def test_a_pinned_card_cannot_be_moved():
    table = Table(["move"], **ROAD)
    table.sees(e5=EMPTY, e6=ROAD["e5"])
    assert table.proposal.notices[0].message.params["rule"] == "W15"


@pytest.mark.parametrize(
    "changes",
    [{"e5": card("ESW", sheets=("thorn",))}, {"e5": EMPTY, "e6": ROAD["e5"]}],
    ids=["rotated", "moved"],
)
@pytest.mark.parametrize("mana", [0, 9])
def test_a_spell_that_could_not_do_it_is_not_said_to_need_buying(changes, mana):
    table = Table(mana=mana, **ROAD)
    table.sees(**changes)
    assert table.proposal.notices[0].message.params["rule"] == "W15"


def test_a_card_pushed_to_where_it_would_join_is_not_laid_there():
    assert Table(c5=card("EW")).sees(c5=EMPTY, b1=card("EW")) == ["c5:refused", "b1:take-off", "c5:put-back"]


def test_tags_tell_like_cards_apart():
    first, second = card("EW", tag=b"1"), card("EW", tag=b"2")
    assert Table(c5=first).sees(c5=EMPTY, b1=second) == ["place b1 EW", "c5:amiss", "c5:put-back"]
    table = Table(["move"], b1=first)
    table.sees(b1=second, c1=first)
    assert table.answer("Move") == ["cast move b1 c1 EW", "place b1 EW"]


def test_where_two_readings_fit_it_asks():
    table = Table(["move", "remove"], c5=card("EW"))
    assert table.sees(c5=EMPTY, b1=card("EW"))[0] == ":which"
    assert list(table.choices)[:2] == [
        "Aki cast Move on c5, b1.",
        "Aki laid a plain straight on b1. Aki cast Remove on c5.",
    ]
    assert table.answer("Remove") == ["place b1 EW", "cast remove c5"]


def test_a_card_laid_and_then_moved_out_of_reach_costs_no_spell_unasked():
    table = Table(["move"])
    table.sees(b1=card("EW"))
    assert table.sees(b1=EMPTY, e5=card("EW"))[0] == ":which"
    assert table.answer("Move") == ["place b1 EW", "cast move b1 e5 EW"]


def test_what_was_entered_by_hand_stands_and_holds_the_card_that_paid_for_it():
    table = Table()
    table.sees(b1=card("EW", "star", "star"))
    table.enter(act(0, "buy", spell="thorn"))
    assert table.sees(b1=EMPTY) == ["place b1 EW", "buy thorn", "b1:amiss", "b1:put-back"]
    assert table.sees(a2=card("NS", "star", "star")) == ["place a2 NS", "buy thorn"]


def test_nor_is_that_card_taken_for_removed():
    table = Table(["remove"], mana=1)
    table.sees(b1=card("EW", "star"))
    table.enter(act(0, "buy", spell="boost"))
    assert table.sees(b1=EMPTY) == ["place b1 EW", "buy boost", ":which", "b1:put-back"]


@pytest.mark.parametrize(
    "lines",
    [
        [act(1, "take-back"), act(0, "consent", agree=False)],
        [act(0, "buy", spell="boost"), act(0, "take-back")],
        [act(1, "vote", choice="draw")],
    ],
)
def test_a_card_stays_provisional_through_whatever_changes_nothing(lines):
    table = Table(["move"], mana=2)
    table.sees(b1=card("EW"))
    table.enter(*lines)
    votes = table.transcript.match.votes
    assert (table.sees(b1=EMPTY, a2=card("NS")), table.transcript.match.votes) == (["place a2 NS"], votes)


@pytest.mark.parametrize(("holds", "mana", "objection"), [(["double"], 0, "question"), ([], 3, None)])
def test_on_a_shared_road_a_second_card_is_asked_about(holds, mana, objection):
    table = Table(holds, mana, **SHARED_ROAD)
    table.sees(g5=card("SW"))
    table.sees(e7=card("NE"))
    assert table.objection == objection
    assert table.answer("Double")[-2:] == ["cast double", "place e7 NE"]


def test_a_card_after_a_spell_is_the_players_own_on_a_shared_road_too():
    table = Table(["heart"], **SHARED_ROAD)
    table.sees(c1=opaque("heart"))
    assert table.sees(g5=card("SW")) == ["cast heart c1", "place g5 SW"]


def test_a_card_left_lying_is_not_played_for_the_next_player_until_they_say_so():
    table = Table()
    table.sees(f7=card("EW"))
    table.enter(act(0, "end"))
    assert (table.sees(), table.objection) == (["f7:take-off"], "amiss")
    assert table.answer("played in this turn") == ["place f7 EW"]


def test_after_a_take_back_the_card_is_not_played_again_until_it_is_laid_again():
    table = Table()
    table.sees(looks=1, b1=card("EW"))
    table.enter(act(0, "take-back"))
    assert table.sees() == ["b1:take-off"]
    assert table.sees(b1=EMPTY) == []
    assert table.sees(b1=card("EW")) == ["place b1 EW"]


def test_a_spell_cast_on_a_screen_is_followed_by_the_table():
    table = Table(["move"], **ROAD)
    table.enter(cast(0, "move", at="b1", to="f3", roads="NS"))
    assert table.sees()[1:] == ["b1:take-off", "f3:put-back"]
    assert table.sees(b1=EMPTY, a2=card("NS"))[1:] == ["a2:amiss", "a2:take-off", "f3:put-back"]
    assert table.sees(a2=EMPTY, f3=card("EW"))[1:] == ["f3:turn-back"]
    assert table.sees(f3=card("NS"))[1:] == []


def test_people_outrank_a_sensor_that_is_wrong():
    table = Table()
    table.enter(place(0, "b1", "SW"))
    assert table.sees(b1=card("NW")) == ["place b1 SW", "b1:turn-back"]
    assert (table.answer("as the screen shows"), table.objection) == (["place b1 SW"], None)
    table.enter(act(0, "end"))
    assert table.sees(b1=UNREADABLE) == table.sees(b1=card("NW")) == []
    assert table.sees(b1=EMPTY) == ["b1:put-back"]


def test_a_square_that_cannot_be_read_is_not_taken_for_empty():
    assert Table(["remove"], **ROAD).sees(b1=UNREADABLE, a2=card("NS")) == ["place a2 NS"]


def test_a_new_card_that_is_knocked_off_is_missed_though_a_spell_was_cast():
    table = Table(["heart"], **ROAD)
    table.sees(a2=card("NS"), b1=opaque("heart"))
    assert (table.sees(a2=EMPTY), table.objection) == (["cast heart b1"], "card-gone")


def test_a_pass_is_doubted_only_if_something_was_over_the_board():
    table = Table()
    assert table.objection is None
    table.changing = {"b1": card("EW")}
    table.sees()
    table.changing = {}
    assert (table.sees(), table.objection) == ([], "no-card")
