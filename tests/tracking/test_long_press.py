"""These tests hold End turn down, to become the host and to switch off."""

from unittest.mock import patch

import pytest

from companion.tracking.host_requests import ASKING_SECONDS, QUIET_SECONDS
from companion.tracking.long_press import ANSWER_SECONDS, SWITCH_OFF_SECONDS, LongPress
from tests.support.games import wizard_header
from tests.support.hosting import Hosted
from tests.support.rigs import PINS, rigged

LONG_ENOUGH = ANSWER_SECONDS + 0.2


@pytest.fixture
def table(rooms):
    with rigged(rooms) as table:
        table.game = Hosted(table.client, rooms.host_key, wizard_header(sensors=True))
        with patch("time.monotonic", lambda: table.now):
            yield table


def hold(table, seconds, meanwhile=lambda: None):
    table.pins.pin(PINS.end_turn).drive_low()
    table.run(0.1)
    found = meanwhile()
    table.run(seconds - 0.1)
    table.pins.pin(PINS.end_turn).drive_high()
    table.run(0.1)
    return found


def ask(table):
    return table.client.post("/host/ask").json


def answer(table, asked):
    """Returns the host's key, None while it waits, or the key of a refusal."""
    return table.client.post("/host/answer", json={"ticket": asked["ticket"]}).json["key"]


def test_the_page_that_asked_gets_the_key_and_no_turn_is_ended(table):
    asked = ask(table)
    assert answer(table, asked) is None
    hold(table, LONG_ENOUGH)
    assert (answer(table, asked), table.sounds()) == (table.rooms.host_key, ["ACCEPTED", "GOAL"])
    assert (answer(table, {"ticket": "guessed"}), table.game.view()["turn"]) == ("host-button.lapsed", 0)


def test_ending_a_turn_gives_a_lurking_page_nothing(table):
    lurker = ask(table)
    hold(table, 1)
    assert (answer(table, lurker), table.game.view()["turn"]) == (None, 1)


def test_when_two_ask_neither_gets_the_key_and_both_are_told(table):
    first, second = ask(table), ask(table)
    hold(table, LONG_ENOUGH)
    assert (answer(table, first), second["key"]) == ("host-button.contested",) * 2
    assert table.sounds() == ["REFUSED"]
    table.now += second["params"]["seconds"]
    assert "ticket" in ask(table)


def test_a_page_that_asks_once_the_button_is_down_gets_nothing(table):
    assert answer(table, hold(table, LONG_ENOUGH, meanwhile=lambda: ask(table))) is None


def test_a_hand_that_is_late_serves_nobody_else(table):
    asked = ask(table)
    table.now += ASKING_SECONDS + QUIET_SECONDS - 1
    hold(table, 0.1, meanwhile=lambda: ask(table))
    table.now += 1
    assert (answer(table, asked), ask(table)["key"]) == ("host-button.lapsed", "host-button.contested")


def test_a_long_press_switches_off_and_does_nothing_else(table):
    lurker = ask(table)
    hold(table, SWITCH_OFF_SECONDS + 0.2)
    assert (table.tracker.long_press.switch_off.is_set(), table.sounds()[-1]) == (True, "FAREWELL")
    assert (answer(table, lurker), table.game.view()["turn"]) == (None, 0)


def test_neither_a_stall_nor_a_button_stuck_from_the_start_is_a_long_press():
    button = LongPress()
    assert button.step([False], 100) == button.step([True], 200) == (0, None)
    presses, _ = button.step([False], 300)
    assert (presses, button.switch_off.is_set()) == (1, False)
