"""These tests follow a game by the photos that its players send."""

from functools import cache

import numpy as np
import pytest

from companion.games.wizard.rules.cards import Face
from tests.support.frames import Conditions, Lying, laid_out, paper_kit, photograph
from tests.support.games import act, wizard_header
from tests.support.hosting import Hosted, bearer
from tests.support.phone import jpeg_of
from tests.support.rigs import rigged
from tests.support.whole_game.photographers import STYLES, photograph_whole_game


@cache
def photo_of(*squares):
    cards = {at: Lying(Face("straight"), 90) for at in squares}
    return jpeg_of(photograph(laid_out(paper_kit(), cards, np.random.default_rng(0)), Conditions(tilt=20)))


@pytest.fixture
def table(rooms):
    with rigged(rooms) as table:
        yield table


def new_game(table, **header):
    return Hosted(table.client, table.rooms.host_key, wizard_header(players=3, **{"sensors": True, **header}))


def send(table, game, seat, photo):
    table.run(0.1)
    answer = table.client.post(f"/api/games/{game.id}/photos", data=photo, headers=bearer(game.keys[seat]))
    table.run(0.1)
    return answer


def laid(table):
    return [(it["seat"], it.get("at", it["do"])) for it in table.rooms.sensed.record()[1:]]


def test_a_turn_that_was_ended_with_no_photo_gets_its_card_from_the_next(table):
    game = new_game(table)
    assert list(send(table, game, 0, photo_of("b1")).json["cards"]) == ["b1"]
    for seat in (0, 1):
        game.post(seat, "/presses", act(seat, "end"))
        table.run(1.1)
    view = send(table, game, 2, photo_of("b1", "f1", "f7")).json
    assert (view["seat"], "log.passed" in str(view["log"])) == (2, False)
    assert [it["key"] for it in view["notices"]] == ["notice.check"]  # Bo could have passed, and led round 2
    assert laid(table) == [(0, "b1"), (0, "end"), (1, "f1"), (1, "end"), (2, "f7")]


def test_the_last_games_photo_is_not_played_in_the_next(table):
    send(table, new_game(table), None, photo_of("b1", "f1", "f7"))
    game = new_game(table)
    table.run(1)
    assert (laid(table), game.view()["notices"]) == ([], [])
    assert len(send(table, game, None, photo_of("b1", "f1", "f7")).json["cards"]) == 3


def test_a_photo_with_no_board_is_refused_and_changes_nothing(table):
    game = new_game(table)
    before = send(table, game, 0, photo_of("b1")).json
    refused = send(table, game, 0, jpeg_of(np.full((600, 800, 3), 90, np.uint8)))
    assert (refused.status_code, "board was not found" in refused.json["message"]) == (400, True)
    assert game.view(0) == before


def test_only_the_game_that_is_followed_takes_photos_and_only_during_a_turn(table):
    older, by_hand, waiting = new_game(table), new_game(table, sensors=False), new_game(table, lobby=True)
    keys = [send(table, game, 0, b"").json["key"] for game in (older, by_hand, waiting)]
    assert keys == ["http.not-followed", "http.not-followed", "http.no-open-turn"]
    assert table.client.post(f"/api/games/{waiting.id}/photos", data=b"").status_code == 401


@pytest.mark.parametrize("style", [STYLES[0], pytest.param(STYLES[1], marks=pytest.mark.long)])
def test_a_seeded_game_is_followed_by_a_photo_every_few_turns(style):
    counts = photograph_whole_game(10, style)
    assert (counts["as meant"], counts["photos"] < counts["turns"]) == (1, True)
