from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.base.errors import BadInput, Illegal
from companion.games.base.message import Message
from companion.games.wizard.disputes.history import last_change, moments, picture_name
from companion.games.wizard.disputes.report import on_game
from companion.games.wizard.rules.edition import default_edition
from companion.text import words
from tests.support.disputes import AKI, AKI_DECLARES, BO, BO_SWAPS_THE_DRAGON, OPENING, WHOLE_GAME
from tests.support.games import (
    act,
    begin,
    cast,
    drawn,
    place,
    play,
    random_header,
    random_play,
    wizard_at,
    wizard_header,
)
from tests.support.twins import find_twins, history

SPELLS = ("seal", "seal", "thorn", "heart", "move", "remove")


def in_words(value):
    """Returns a report with each of its messages as text, and fails if one has no text."""

    def message(value):
        if isinstance(value, list):
            return tuple(map(message, value))
        if not isinstance(value, dict):
            return value
        return Message(value["key"], **{name: message(it) for name, it in value["params"].items()})

    if isinstance(value, list):
        return list(map(in_words, value))
    if not isinstance(value, dict):
        return value
    return words(message(value)) if "key" in value else {key: in_words(it) for key, it in value.items()}


def report(match, moment=None, tries=()):
    past = moments(match)
    return in_words(on_game(past, len(past) - 1 if moment is None else moment, tries))


def played(*actions, **keys):
    return play(begin(wizard_header(**keys)), *actions)


def rivals(**keys):
    """Returns a game in which Aki has routes of 3 and 5 cards, and Bo one of 4."""
    return wizard_at(drawn("S┬─┬C─┐.. .└─┘..└─S"), SPELLS, **keys)


def agreed(do, **keys):
    return act(AKI, do, **keys), act(BO, "consent", agree=True)


def claims(found):
    return [claim["status"] for claim in found["contest"]["claims"]], found["contest"]["outcome"]


def house(found):
    return [rule["text"] for rule in found["house"] if rule["matters"]]


def grounds(found, seat):
    return {f"{ground['rule']} {ground['source']}" for ground in found["players"][seat]["grounds"]}


BOTH_DECLARE = (act(AKI, "declare"), act(BO, "declare"))
ROUND_ENDS = (act(AKI, "end"), act(BO, "end"))


def test_any_moment_of_a_game_is_ruled_on_as_the_board_then_lay():
    match = played(*WHOLE_GAME)
    reasons = [
        [player["finding"]["reason"] for player in report(match, moment)["players"]]
        for moment in (0, len(OPENING) + 1, len(OPENING) + 4, len(WHOLE_GAME))
    ]
    assert reasons == [["no-road", "no-road"], [None, "no-road"], [None, "monster"], ["monster", None]]


def test_the_timeline_tells_each_step_and_passes_over_those_that_change_nothing():
    timeline = report(played(*OPENING[:4]))["timeline"]
    assert [(stop["moment"], stop["round"], *stop["events"]) for stop in timeline] == [
        (0, 1, "The game begins."),
        (1, 1, "Aki laid a straight (star) on b1."),
        (3, 1, "Bo laid a straight (star) on f7."),
        (4, 1, "Round 2 begins, and Bo leads."),
    ]


def test_what_was_taken_back_is_gone_and_an_agreed_ending_is_the_last_moment():
    votes = [act(seat, "vote", choice="draw") for seat in (AKI, BO)]
    found = report(played(place(AKI, "b1", "EW"), act(AKI, "take-back"), place(AKI, "a2", "NS"), *votes))
    assert [stop["events"] for stop in found["timeline"][1:]] == [
        ["Aki laid a plain straight on a2."],
        ["The players agreed a draw."],
    ]


def test_a_lapse_names_the_action_that_broke_it_with_the_board_before_and_after():
    found = report(played(*WHOLE_GAME))
    lapse = found["players"][AKI]["lapse"]
    assert lapse["summary"] == "Aki's declaration in round 5 lapsed, because of this:"
    assert (lapse["events"], lapse["changed"]) == (["Bo cast Swap on d6, d2."], ["d2", "d6"])
    assert lapse["before"]["finding"]["tally"]["cards"] == 5
    assert lapse["after"]["finding"]["faults"] == {"d2": "monster"}
    assert found["players"][BO]["lapse"] is None
    assert claims(found) == (["Lapsed", "Stands with 5 cards"], "The round is over, and Bo wins.")
    assert found["focus"] == BO


def test_a_broken_declaration_is_shown_before_its_round_ends_and_in_later_rounds():
    match = played(*OPENING, *AKI_DECLARES, *BO_SWAPS_THE_DRAGON)
    assert "and then this broke the road" in report(match)["players"][AKI]["lapse"]["summary"]
    assert claims(report(match)) == (["Would lapse"], "If the round ends on this board, nobody wins.")
    later = report(play(match, act(BO, "end"), act(BO, "end"), act(AKI, "end")))
    assert later["players"][AKI]["lapse"]["events"] == ["Bo cast Swap on d6, d2."]


def test_a_break_that_was_mended_is_not_the_cause():
    broken = play(rivals(), act(AKI, "declare"), cast(AKI, "thorn", at="b1"))
    mended = play(broken, act(AKI, "end"), cast(BO, "heart", at="c2"))
    assert report(mended)["players"][AKI]["lapse"] is None
    again = play(mended, *agreed("correct", cards={"d1": None}), act(BO, "end"))
    assert report(again)["players"][AKI]["lapse"]["events"][-1] == "Now on d1: no card."


def test_rivals_are_compared_and_the_other_length_rule_is_tried():
    found = report(play(rivals(), *BOTH_DECLARE, *ROUND_ENDS))
    assert claims(found) == (
        ["Stands with 5 cards", "Stands with 4 cards"],
        "The round is over, and Aki wins.",
    )
    assert house(found) == ["If shortest routes counted (Aki: 3, Bo: 4), the result would change: Bo wins."]
    assert grounds(found, AKI) == {
        "W9 published",
        "W9 assumed",
        "W12 assumed",
        "W13 assumed",
        "W13 published",
    }


def test_with_no_declaration_all_who_reach_the_castle_are_compared():
    found = report(rivals(house={"length": "shortest"}))
    assert claims(found)[1] == "If all who reach the castle declare, Bo wins."
    assert house(found) == ["If longest routes counted (Aki: 5, Bo: 4), the result would change: Aki wins."]


def opened_after_akis_turn(**keys):
    match = wizard_at(drawn("S─C─S", b1="dragon", d1="dragon"), SPELLS, **keys)
    return play(match, act(AKI, "end"), cast(BO, "seal", at="b1"))


def test_a_win_that_needed_a_declaration_out_of_turn_is_pointed_out():
    found = report(play(opened_after_akis_turn(), act(AKI, "declare"), act(BO, "end")))
    assert house(found) == [
        "If players could declare only on their own turn, the result would change: nobody wins."
    ]


def test_a_player_whom_the_own_turn_rule_shut_out_is_pointed_out():
    found = report(play(opened_after_akis_turn(house={"declare": "own-turn"}), act(BO, "end")))
    assert house(found) == ["If players could declare at any moment, the result would change: Aki wins."]


@pytest.mark.parametrize("rest", [(), ROUND_ENDS])
def test_declaring_out_of_turn_changes_nothing_for_one_whose_own_turn_serves(rest):
    assert house(report(play(rivals(), act(BO, "declare"), *rest))) == []


def test_an_overruled_goal_is_told_as_the_tables_word_beside_the_referees():
    match = play(rivals(), *BOTH_DECLARE, *ROUND_ENDS, *agreed("overrule", player=AKI, goal=False))
    found = report(match)
    aki = found["players"][AKI]
    assert aki["finding"]["goal"]
    assert aki["overruled"] == "The table overruled the referee: Aki's declaration lapsed."
    assert aki["lapse"]["events"] == ["The table overrules the referee: Aki's declaration lapses."]
    assert claims(found) == (
        ["Lapsed, by the table's decision", "Stands with 4 cards"],
        "The round is over, and Bo wins.",
    )
    assert "W13 table" in grounds(found, AKI)


def test_a_declaration_that_the_table_allowed_and_upheld_wins_with_no_road():
    allowed = agreed("allow", action=act(AKI, "declare"))
    found = report(played(*allowed, *ROUND_ENDS, *agreed("overrule", player=AKI, goal=True, length=6)))
    assert claims(found) == (
        ["Stands with 6 cards, by the table's decision"],
        "The round is over, and Aki wins.",
    )
    assert (found["players"][AKI]["lapse"], found["timeline"][-1]["round"], house(found)) == (None, 1, [])


@pytest.mark.parametrize(
    ("picture", "extras", "expected"),
    [
        ("S─C.S", {"b1": "mimic"}, {"W10 published"}),
        ("S─C.S", {"b1": "magic /seal"}, {"W4 published", "W9 published", "W17 published"}),
        ("S─C.S", {"b1": "thorn"}, {"W11 published", "W9 assumed"}),
        ("SS.C.S", {}, {"W4 published", "W9 published", "W4 assumed"}),
    ],
)
def test_a_refusal_says_which_of_its_grounds_are_assumed(picture, extras, expected):
    assert grounds(report(wizard_at(drawn(picture, **extras))), AKI) == expected


def test_tries_follow_one_another_whoever_is_on_turn_and_whatever_they_hold():
    tries = [place(BO, "d5", "NS"), cast(BO, "seal", at="d6")]
    found = report(played(*OPENING), tries=tries)
    assert found["tried"] == ["Bo laid a plain straight on d5.", "Bo cast Seal on d6."]
    assert (found["changed"], found["players"][BO]["finding"]["goal"]) == (["d5", "d6"], True)


def test_a_try_on_a_finished_game_shows_who_would_have_won():
    found = report(played(*WHOLE_GAME), tries=[cast(AKI, "seal", at="d2")])
    assert claims(found)[1] == "If the round ends on this board, Aki, Bo share the win."


def test_an_editions_own_spell_can_be_tried():
    storm = {"copies": 1, "price": 9, "by_hand": True, "text": "Turn a row."}
    match = played(*OPENING, edition={**default_edition().to_json(), "spells": {"storm": storm}})
    found = report(match, tries=[cast(AKI, "storm", cards={"c1": {"roads": "NS"}})])
    assert found["players"][AKI]["finding"]["faults"]["c1"] == "blank"


def test_a_picture_is_named_for_its_board_and_not_for_its_place_in_the_record():
    def name(*actions):
        return picture_name("game", last_change(moments(played(*actions))))

    laid = place(AKI, "b1", "EW")
    assert name(laid) == name(laid, act(AKI, "end"), act(BO, "end"))
    assert name(laid) != name(laid, act(AKI, "take-back"), place(AKI, "b1", "SW"))
    assert name(laid) != name(*ROUND_ENDS, act(BO, "end"), laid)


@settings(max_examples=settings().max_examples // 8)
@given(st.integers(0, 2**32).map(Random))
def test_the_desk_names_the_winners_that_the_game_did(chance):
    *_, (before, action) = random_play(random_header(chance, "wizard"), chance)
    past = moments(before.apply(action))
    for moment in past:
        if moment.closes_round and moment.state.verdicts:
            contest = in_words(on_game(past, moment.number))["contest"]
            assert [claim["seat"] for claim in contest["claims"] if claim["wins"]] == list(
                moment.state.winners
            )
    assert in_words(on_game(past, len(past) - 1))["timeline"][0]["moment"] == 0


def outcome(match, moment, tries):
    try:
        return report(match, moment, tries)
    except (BadInput, Illegal) as error:
        return error.message


@settings(max_examples=settings().max_examples // 8)
@given(st.integers(0, 2**32).map(Random))
def test_twin_games_get_equal_reports_and_equal_refusals(chance):
    _, records = find_twins("dealt hands", chance)
    one, other = (history(record)[-1] for record in records)
    moment = chance.randrange(len(records[0]))
    board = moments(one)[moment].state.board
    at = next(iter(board.openings(one.state.players[AKI].start)), "b1")
    roads = {"straight": "EW", "corner": "SW", "tee": "NSW", "cross": "NESW"}
    cards = [[place(AKI, at, roads[face.shape], *face.marks)] for face in one.header.box.deck]
    spells = [[cast(BO, spell, at=next(iter(board.cards), "b1"))] for spell in ("seal", "remove")]
    for tries in ([], *cards, *spells):
        assert outcome(one, moment, tries) == outcome(other, moment, tries)
