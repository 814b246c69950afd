"""Chromium, with a rendered video as its camera, scans in over HTTPS and follows a whole game."""

import json
import time
from random import Random

import pytest
from playwright.sync_api import expect

from companion.games.wizard.following.presses import DOUBLE_PRESS_SECONDS
from tests.support.filmed_game import TURNS, FilmedHands, is_ruled
from tests.support.games import act, wizard_header
from tests.support.viewfinder import Video, filming, prop_up, scanned
from tests.support.waiting import until

KNOCKED_BEFORE, OUT_OF_TOUCH = 7, slice(12, 14)


def by_turn(actions):
    """Groups actions into turns. Within one, their order is free."""
    turns = [set()]
    for action in actions:
        turns[-1].add(tuple(str(action.get(key)) for key in ("seat", "do", "at", "roads", "marks", "spell")))
        turns += [set()] * (action["do"] == "end")
    return turns


@pytest.mark.long
def test_a_leaning_phone_follows_four_players_to_a_win(browser, devices, server, tmp_path):
    game, video = (
        server.host(wizard_header(4, sensors=True, lobby=True)),
        Video(tmp_path / "table.y4m", rate=6),
    )
    screen, hands = devices.table_screen(game), FilmedHands(video)

    def play(turns):
        for action in (action for turn in turns for action in turn):
            if "at" in action:
                hands.perform(action)
                until(lambda action=action: is_ruled(game, action))
            elif action["do"] == "buy":
                game.play(action)
            else:
                game.post(action["seat"], "/presses", action)
                until(lambda action=action: game.view()["players"][action["seat"]]["declared"])

    with filming(browser, server, video) as phones:
        phone = prop_up(phones, scanned(screen))
        screen.get_by_role("button", name="Start", exact=True).click()
        until(lambda: game.view()["started"])
        play(TURNS[:KNOCKED_BEFORE])
        video.knock(Random(0))
        play(TURNS[KNOCKED_BEFORE : OUT_OF_TOUCH.start])

        phone.context.set_offline(True)
        until(lambda: "notice.camera-lost" in [notice["key"] for notice in game.view()["notices"]])
        for [unseen] in TURNS[OUT_OF_TOUCH]:
            hands.perform(unseen)
        phone.context.set_offline(False)
        until(lambda: is_ruled(game, unseen))

        play(TURNS[OUT_OF_TOUCH.stop :])
        game.post(3, "/presses", act(3, "end"))
        until(lambda: game.view()["last_call"])
        time.sleep(DOUBLE_PRESS_SECONDS)  # or the second press would be taken for a slip
        game.post(3, "/presses", act(3, "end"))
        expect(screen.locator(".status.over")).to_contain_text("Aki")
        assert phones.errors == []

    _header, *record = map(json.loads, game.get(None, "/record").data.splitlines())
    meant = [action for turn in TURNS for action in (*turn, act(turn[0]["seat"], "end"))]
    assert (game.view()["winners"], by_turn(record)) == ([0], by_turn(meant))
