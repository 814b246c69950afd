"""These tests use the routes and the panel at a table where turns pass by themselves."""

from contextlib import closing

import pytest

from companion.games.registry import GAMES
from companion.games.wizard.rules.cards import Face
from companion.hosting.rooms import Rooms
from tests.support.games import act, cast, wizard_header
from tests.support.whole_game.stage import staged


@pytest.fixture
def stage():
    with staged("readers") as stage:
        stage.new_game(wizard_header(players=3))
        yield stage


def lay(stage, square, face="cross", seconds=0.8):
    stage.table.lay(square, Face.named(face), 0)
    stage.run(seconds)


def record(room):
    return [
        f"{it['seat']} {it['do']} {it.get('at') or it.get('spell', '')}".strip() for it in room.record()[1:]
    ]


def test_a_purchase_can_be_entered_for_a_turn_that_has_passed_and_outlasts_a_restart(stage):
    lay(stage, "b1", "cross-dragon-star-star-star")
    lay(stage, "f1")
    [offer] = stage.screen["late"]
    assert (offer["seat"], act(0, "buy", spell="boost") in offer["actions"]) == (0, True)
    for _ in range(2):
        bought = stage.game.post(0, "/actions", act(0, "buy", spell="boost"), Idempotency_Key="a")
        assert (bought.json["mana"], bought.json["turn"]) == ([1, 0, 0], 1)
    assert bought.json["late"][0]["actions"] == [cast(0, "boost")]
    assert stage.game.post(0, "/actions?turn=last", cast(0, "boost")).json["players"][0]["boosted"]
    meant = ["0 place b1", "0 buy boost", "0 cast boost", "0 end", "1 place f1"]
    stage.run(0.3)
    assert (record(stage.rooms.sensed), stage.screen["notices"]) == (meant, [])
    stage.rooms.close()
    with closing(Rooms(stage.rooms.host_key_file.parent, GAMES)) as reopened:
        assert record(reopened.sensed) == meant


def test_nothing_else_can_be_entered_late(stage):
    lay(stage, "b1", "cross-dragon-star-star-star")
    lay(stage, "f1")
    for seat, route, action, status, key in [
        (0, "/actions", act(0, "buy", spell="remove"), 409, "wizard.too-dear"),
        (0, "/actions", act(0, "redraw"), 409, "wizard.not-your-turn"),
        (0, "/actions?turn=last", act(0, "redraw"), 409, "http.not-late"),
        (2, "/actions?turn=last", act(2, "buy", spell="boost"), 409, "http.not-late"),
        (1, "/actions?turn=last", act(0, "buy", spell="boost"), 403, "http.other-seat"),
        (0, "/actions?turn=first", act(0, "buy", spell="boost"), 400, "input.unknown-value"),
    ]:
        answer = stage.game.post(seat, route, action)
        assert (answer.status_code, key in answer.text) == (status, True), key


def test_a_turn_that_its_player_ended_is_closed(stage):
    lay(stage, "b1", "cross-dragon-star-star-star")
    stage.game.play(act(0, "end"))
    assert stage.screen["late"] == []
    assert stage.game.post(0, "/actions", act(0, "buy", spell="boost")).json["rule"] == "W2"


@pytest.mark.parametrize("route", ["/actions", "/presses", "the panel"])
def test_a_press_that_comes_just_too_late_does_not_end_the_next_turn(stage, route):
    lay(stage, "b1")
    lay(stage, "f1")
    if route == "the panel":
        stage.press("end", 0)
    else:
        assert stage.game.post(0, route, act(0, "end")).status_code == 200
    stage.run(1.2)
    assert record(stage.rooms.sensed) == ["0 place b1", "0 end", "1 place f1"]


def test_presses_that_run_a_turn_ahead_enter_no_pass(stage):
    lay(stage, "b1")
    lay(stage, "f1", seconds=6)
    for seat in (0, 1):
        stage.press("end", seat)
        stage.run(1.2)
    assert (stage.screen["turn"], stage.screen["notices"][0]["params"]["why"]["key"]) == (
        2,
        "objection.no-card",
    )


def test_the_next_player_can_begin_without_a_card_once_one_has_been_laid(stage):
    assert stage.game.post(1, "/presses", act(1, "begin")).status_code == 202
    stage.run(1.2)
    assert (stage.screen["turn"], stage.screen["notices"][0]["params"]["why"]["key"]) == (
        0,
        "notice.cannot-begin",
    )
    lay(stage, "b1")
    assert stage.game.post(2, "/presses", act(2, "begin")).json["rule"] == "W2"
    stage.game.post(1, "/presses", act(1, "begin"))
    stage.run(1)
    assert (stage.screen["turn"], [it["seat"] for it in stage.screen["late"]]) == (1, [0])


def test_a_question_is_answered_by_those_whom_it_is_about(stage):
    lay(stage, "f1")
    answer = {"do": "answer", "choice": stage.screen["notices"][0]["choices"][0]["choice"]}
    assert stage.game.post(2, "/presses", {**answer, "seat": 2}).status_code == 409
    stage.game.post(1, "/presses", {**answer, "seat": 1})
    assert record(stage.rooms.sensed) == ["0 end", "1 place f1"]


@pytest.mark.parametrize("kind", ["readers", "camera"])
@pytest.mark.parametrize("presses", [False, True])
def test_turns_of_under_a_second_are_followed(kind, presses):
    cards = {"b1": "cross", "f1": "cross-star", "f7": "cross-heart", "e1": "cross", "e7": "cross-thorn-star"}
    with staged(kind) as stage:
        stage.new_game(wizard_header(players=3))
        for square, face in cards.items():
            lay(stage, square, face, seconds=0.2)
            if presses:
                stage.press("end", stage.screen["turn"])
            stage.run(0.2)
        stage.run(3)
        laid = [it for it in record(stage.rooms.sensed) if "place" in it]
    assert laid == [f"{seat} place {square}" for seat, square in zip((0, 1, 2, 1, 2), cards, strict=True)]


def test_a_reader_that_flickers_without_end_holds_up_no_turn():
    with staged("board") as stage:
        stage.new_game(wizard_header())
        lay(stage, "b1")
        for step in range(40):
            stage.out_of_range ^= {"b1"}
            if step == 25:
                stage.table.lay("f7", Face("cross"), 0)
            stage.run(0.2)
        assert record(stage.rooms.sensed) == ["0 place b1", "0 end", "1 place f7"]


def test_two_players_can_end_their_turns_within_a_second(stage):
    for seat in (0, 1):
        stage.game.post(seat, "/presses", act(seat, "end"))
        stage.run(0.8)
    assert stage.screen["turn"] == 2
