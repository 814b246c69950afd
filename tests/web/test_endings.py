"""A game can always be ended, and never resumes once its secrets are out."""

import json
from contextlib import closing

import pytest

from companion import api
from companion.games.registry import GAMES
from companion.hosting import room
from companion.hosting.rooms import Rooms
from tests.support.games import ROAD, act, auction_header, with_spells, wizard_header
from tests.support.hosting import key_of


@pytest.mark.parametrize("seats", [None, [1]], ids=["in play", "in the lobby"])
@pytest.mark.parametrize("header", [auction_header(), wizard_header(mode="dealt")], ids=["auction", "wizard"])
def test_the_host_abandons_a_game_for_good(host, rooms, tmp_path, header, seats):
    game = host(header, seats=seats)
    assert key_of(game.post(1, "/abandon", {})) == (403, "http.host-only")
    first, again = (game.post(None, "/abandon", {}).json for _ in range(2))
    view = game.view(1)
    assert first == again
    assert (view["over"], view["winners"], view["ended_by"], view["abandoned_by_host"]) == (
        True,
        [],
        "abandon",
        True,
    )
    for refused in (
        game.post(1, "/votes", act(1, "vote", choice="play-on")),
        game.sit(0),
        game.arrange(*({"was": seat} for seat in range(len(header["players"])))),
    ):
        assert refused.status_code == 409
    record = [json.loads(line) for line in game.get(None, "/record").text.splitlines()]
    assert api.replay(record)["ended_by"] == "abandon"
    rooms.close()
    with closing(Rooms(tmp_path / "data", GAMES)) as reopened:
        assert reopened.get(game.id).snapshot.view(1) == view


def test_the_host_abandons_whatever_has_been_voted_but_not_a_game_that_is_over(host):
    game, drawn = host(auction_header()), host(auction_header())
    game.play(act(0, "vote", choice="draw"), act(2, "vote", choice="abandon"))
    assert game.post(None, "/abandon", {}).json["ended_by"] == "abandon"
    drawn.play(*(act(seat, "vote", choice="draw") for seat in range(3)))
    assert key_of(drawn.post(None, "/abandon", {})) == (409, "rules.over")


@pytest.mark.parametrize("ending", ["votes", "host"])
def test_a_game_at_its_limit_of_changes_can_still_be_ended(host, monkeypatch, ending):
    monkeypatch.setattr(room, "MAX_CHANGES", 3)
    game = host(wizard_header())
    game.play(act(0, "end"), act(1, "end"), act(1, "end"))
    assert key_of(game.post(0, "/actions", act(0, "end"))) == (409, "http.too-long")
    if ending == "votes":
        game.play(*(act(seat, "vote", choice="abandon") for seat in range(2)))
    else:
        game.post(None, "/abandon", {})
    assert game.post(None, "/rematch", {}).status_code == 201


def test_a_stranger_who_asks_for_seats_without_end_does_not_stop_the_game(host, monkeypatch):
    monkeypatch.setattr(room, "MAX_CHANGES", 4)
    game = host(wizard_header())
    while game.ask_to_move(0).status_code == 202:
        game.answer_move(0, agree=False)
    game.play(act(0, "end"))


def won(host, header):
    game = host(header)
    game.post(0, "/motions", act(0, "correct", cards=ROAD))
    game.post(1, "/motions", act(1, "consent", agree=True))
    game.play(act(0, "declare"), act(0, "end"), act(1, "end"))
    assert game.view()["winners"] == [0]
    return game


def overruled(game, between=lambda: None):
    game.post(1, "/motions", act(1, "overrule", player=0, goal=False))
    between()
    game.post(0, "/motions", act(0, "consent", agree=True))
    return not game.view()["over"]


@pytest.mark.parametrize("fetched", ["never", "before the motion", "during the motion"])
def test_a_win_is_final_once_the_record_has_shown_the_deck(host, fetched):
    game = won(host, with_spells(starts=["a1", "g7"]))

    def fetch_if(now):
        assert now != fetched or game.get(1, "/record").status_code == 200

    fetch_if("before the motion")
    assert overruled(game, lambda: fetch_if("during the motion")) == (fetched == "never")


def test_a_record_with_no_secrets_makes_nothing_final(host):
    game = won(host, wizard_header())
    game.get(1, "/record")
    assert overruled(game)
