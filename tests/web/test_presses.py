"""Last calls and motions, at a table with no sensors."""

import json
from contextlib import closing

import pytest

from companion import api
from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from tests.support.disputes import AKI_DECLARES, OPENING
from tests.support.games import ROAD, act, auction_header, wizard_header
from tests.support.hosting import Hosted, bearer


def declared(client, rooms, **header):
    game = Hosted(client, rooms.host_key, wizard_header(**header))
    game.post(0, "/motions", act(0, "correct", cards=ROAD))
    game.post(1, "/motions", act(1, "consent", agree=True))
    game.play(act(0, "declare"))
    assert not game.post(0, "/presses", act(0, "end")).json["last_call"]
    return game


@pytest.mark.parametrize("declare", ["any-time", "own-turn"])
def test_a_round_with_a_declaration_gets_one_last_call(client, rooms, declare):
    game = declared(client, rooms, house={"declare": declare})
    for _ in range(2):
        view = game.post(1, "/presses", act(1, "end"), Idempotency_Key="once").json
        assert (view["last_call"], view["over"]) == (True, False)
    view = game.post(1, "/presses", act(1, "end")).json
    assert (view["last_call"], view["winners"]) == (False, [0])


def test_a_change_to_the_game_calls_for_another(client, rooms):
    game = declared(client, rooms)
    game.post(1, "/presses", act(1, "end"))
    game.play(act(1, "place", at="f7", roads="EW", marks=[]))
    assert not game.view()["last_call"]
    assert game.post(1, "/presses", act(1, "end")).json["last_call"]


def test_an_overruled_win_reopens_the_game_and_stays_in_the_record(client, rooms, tmp_path):
    game = declared(client, rooms)
    game.play(act(1, "end"))
    game.post(1, "/motions", act(1, "overrule", player=0, goal=False))
    assert game.post(0, "/motions", act(0, "consent", agree=True)).json["round"] == 2
    assert not client.get("/api/games", headers=bearer(rooms.host_key)).json["games"][0]["over"]
    record = [json.loads(line) for line in game.get(0, "/record").text.splitlines()]
    assert [line["do"] for line in record[-3:]] == ["end", "overrule", "consent"]
    assert api.replay(record)["round"] == 2
    view = game.view()
    rooms.close()
    with closing(Rooms(tmp_path / "data", GAMES)) as reopened:
        assert reopened.get(game.id).snapshot.view(None) == view


@pytest.mark.parametrize(
    ("seat", "route", "body", "status"),
    [
        (None, "/presses", act(0, "end"), 403),
        (None, "/motions", act(0, "take-back"), 403),
        (1, "/motions", act(0, "consent", agree=True), 403),
        (0, "/motions", act(0, "end"), 400),
        (0, "/motions", act(0, "allow", action=act(0, "allow", action={})), 400),
        (0, "/actions", act(0, "take-back"), 400),
        (0, "/presses", act(0, "buy", spell="ban"), 400),
        (0, "/presses", act(0, "answer", choice="x"), 409),
        (0, "/tags", {"tag": "00", "face": "tee"}, 409),
    ],
)
def test_what_is_refused(client, rooms, seat, route, body, status):
    answer = Hosted(client, rooms.host_key, wizard_header()).post(seat, route, body)
    assert (answer.status_code, bool(answer.json["message"])) == (status, True)


def test_the_auction_has_no_presses(client, rooms):
    game = Hosted(client, rooms.host_key, auction_header())
    assert game.post(0, "/presses", act(0, "end")).json["key"] == "http.wizard-only"


def test_a_redraw_that_would_judge_the_round_makes_the_last_call_too(host):
    game = host(wizard_header())
    game.play(*OPENING, *AKI_DECLARES)
    answers = [game.post(1, "/presses", act(1, "redraw")).json for _ in range(2)]
    assert [(view["last_call"], view["over"]) for view in answers] == [(True, False), (False, True)]
