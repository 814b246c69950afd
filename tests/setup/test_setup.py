"""These tests enrol tags and tie readers to squares, through the routes that the set-up page uses."""

from collections import Counter

import pytest

from companion.games.wizard.rules.edition import default_edition
from companion.storage.calibration import Calibration
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.boxes import default_box
from tests.support.chips import Fault, RealFirmware
from tests.support.games import wizard_header
from tests.support.hosting import Hosted
from tests.support.pi import PAD
from tests.support.rigs import rigged

DECK = {ntag(number): face.name for number, face in enumerate(default_edition().deck.elements())}
NEW = ntag(99)


@pytest.fixture
def firmware():
    return PythonFirmware


@pytest.fixture
def table(rooms, firmware):
    with rigged(rooms, firmware(SPACES), with_pad=True) as table:
        yield table


def page(table, do=None, **command):
    answer = table.ask("/setup/state", **({"do": do, **command} if do else {}))
    assert answer.status_code == 200, answer.json
    if do in ("by-board", "save"):  # the plan is shown once the board has been swept
        table.run(1.5)
        return page(table)
    return answer.json


def stored_box(table):
    return default_box(stored(table))


def stored(table):
    return Calibration(table.rooms.database)


def copies(face):
    return [uid for uid, name in DECK.items() if name == face]


def problems(table):
    table.run(1)
    return {
        square: message["key"].split(".")[1] for square, message in page(table)["task"]["problems"].items()
    }


@pytest.mark.parametrize("firmware", [RealFirmware])
def test_a_deck_takes_two_boardfuls(table):
    box, state, boardfuls = {face: copies(face) for face in DECK.values()}, page(table, "by-board"), []
    while task := state["task"]:
        for square in SPACES:
            table.board.clear(square)
        table.run(1.5)
        for square, face in task["plan"].items():
            table.board.lay(square, box[face].pop())
        table.run(3.5)
        boardfuls.append(len(page(table)["task"]["ready"]))
        state = page(table, "save")
    assert (boardfuls, stored_box(table).tags) == ([44, 16], DECK)
    assert all(card["tags"] == card["copies"] for card in state["cards"])


def test_only_what_is_surely_right_is_saved_and_the_gaps_come_round_again(table):
    table.box.change_tags({NEW: "cross"})
    table.board.spoil("c1", Fault.MISO_LOW)
    table.run(1)
    plan = page(table, "by-board")["task"]["plan"]
    assert "c1" not in plan
    table.run(0.5)
    table.board.spoil("g2", Fault.MISO_LOW)
    for square, uid in (("b1", ntag(0)), ("d1", NEW), ("e1", ntag(1)), ("e1", ntag(2))):
        table.board.lay(square, uid)
    table.board.lay("a2", ntag(3), also_on="b2")
    assert problems(table) == {
        "d1": "duplicate",
        "e1": "two-cards",
        "a2": "between",
        "b2": "between",
        "g2": "unreadable",
    }
    assert page(table)["task"]["plan"] == plan
    task = page(table, "save")["task"]
    assert (stored_box(table).tags, task["ask"]["params"]["left"]) == (
        {NEW: "cross", ntag(0): plan["b1"]},
        58,
    )
    assert Counter(task["plan"].values())[plan["b1"]] == len(copies(plan["b1"])) - 1

    table.board.clear("e1")
    table.board.lay("e1", ntag(1))
    assert problems(table)["e1"] == "left-over"
    page(table, "save")
    assert len(stored_box(table).tags) == 2


def test_a_card_that_was_not_laid_for_this_boardful_is_never_saved(table):
    table.board.lay("g3", NEW)
    table.run(0.5)
    page(table, "by-board")
    assert problems(table) == {"g3": "left-over"}
    table.board.lay("b1", ntag(0))
    table.run(0.5)
    table.board.lay("c1", ntag(1))  # too late for this save
    page(table, "save")
    assert problems(table) == dict.fromkeys(("b1", "c1", "g3"), "left-over")
    page(table, "save")
    assert stored_box(table).tags == {ntag(0): "straight"}


def test_a_deck_takes_one_tap_a_card(table):
    box, task = {face: copies(face) for face in DECK.values()}, page(table, "by-pad")["task"]
    while task:
        table.tap(box[task["face"]].pop())
        task = page(table)["task"]
    assert stored_box(table).tags == DECK
    assert table.sounds() == ["ACCEPTED"] * 59 + ["GOAL"]


def test_the_pad_catches_a_duplicate_and_can_skip_and_undo(table):
    assert page(table, "by-pad")["task"]["face"] == "straight"
    table.tap(ntag(0))
    table.tap(ntag(0))
    assert page(table)["task"]["problem"]["key"] == "setup.duplicate"
    assert page(table, "skip")["task"]["face"] == "corner"
    table.tap(ntag(1))
    assert (page(table, "back")["task"]["face"], stored_box(table).tags) == ("corner", {ntag(0): "straight"})
    table.pi.chips.spoil(PAD, Fault.MISO_HIGH)
    table.devices.pad.step()
    assert page(table)["task"]["problem"]["key"] == "pad.dead"
    assert page(table, "stop")["cards"][0] == {"face": "straight", "copies": 5, "tags": 1, "pictured": False}


def test_a_lost_card_is_replaced_and_its_tag_is_dropped_only_at_the_end(table):
    table.box.change_tags(DECK)
    kept, lost = copies("cross")
    page(table, "by-pad", face="cross")
    table.tap(kept)
    page(table, "back")
    page(table, "stop")
    assert stored_box(table).tags == DECK

    assert page(table, "by-board", face="cross")["task"]["plan"] == {"b1": "cross", "c1": "cross"}
    table.run(0.5)
    table.board.lay("b1", NEW)
    table.board.lay("c1", kept)
    table.board.lay("d1", ntag(0))
    assert problems(table) == {"d1": "stray"}
    assert page(table, "save")["task"] is None
    assert (stored_box(table).tags.keys() ^ DECK.keys(), stored_box(table).tags[NEW]) == (
        {lost, NEW},
        "cross",
    )


def test_tags_can_be_checked_and_forgotten(table):
    table.box.change_tags(DECK)
    table.board.lay("b1", copies("tee")[0])
    table.run(1)
    assert page(table)["in_hand"] == [{"square": "b1", "face": "tee"}]
    assert page(table, "forget", face="tee")["in_hand"] == [{"square": "b1", "face": None}]
    assert len(stored_box(table).tags) == 55
    page(table, "forget")
    assert stored_box(table).tags == {}


def walk(table, socket_under):
    task = page(table, "walk")["task"]
    for _ in SPACES:
        table.board.lay(socket := socket_under(task["square"]), NEW)
        table.run(0.4)
        table.board.clear(socket)
        task = page(table)["task"]
    table.run(0.4)
    assert task is None


def test_a_mix_up_in_the_wiring_needs_no_soldering(table):
    table.devices.fields = 4
    swapped = {"b1": "f7", "f7": "b1"}
    walk(table, lambda square: swapped.get(square, square))
    assert (page(table)["crossed"], stored(table).ties["b1"]) == (["b1", "f7"], (5, 6))
    table.run(2)
    assert table.tracker.status.board.fields == 1

    table.box.change_tags({NEW: "cross"})
    game = Hosted(table.client, table.rooms.host_key, wizard_header(sensors=True))
    table.run(0.1)
    table.board.lay("f7", NEW)
    table.run(0.5)
    assert list(game.view()["cards"]) == ["b1"]
    assert page(table, "untie")["crossed"] == []


def test_a_square_that_is_skipped_keeps_its_reader_unless_another_has_taken_it(table):
    table.calibration.replace_ties({"b1": (5, 6), "c1": (3, 0), "d1": (2, 0), "f7": (1, 0)})
    page(table, "walk")
    table.board.lay("d1", NEW)  # so b1 now has the reader that c1 had
    table.run(0.4)
    while page(table, "skip")["task"]:
        pass
    assert stored(table).ties == {"b1": (3, 0), "d1": (2, 0), "f7": (1, 0)}


def test_a_phone_is_refused_as_a_tag_with_the_reason(table):
    phone = b"\x08\x12\x34\x56"
    for task in ("by-pad", "spells"):
        page(table, task)
        table.tap(phone)
        assert page(table)["task"]["problem"]["key"] == "setup.random-tag"
        page(table, "stop")
    page(table, "by-board")
    table.board.lay("b1", phone)
    assert problems(table) == {"b1": "random-tag"}
    page(table, "save")
    assert (stored_box(table).tags, stored_box(table).spell_tags) == ({}, {})


def test_a_board_wired_upside_down_keeps_its_four_fields(table):
    table.devices.fields = 4
    walk(table, lambda square: f"{square[0]}{8 - int(square[1])}")
    table.run(2)
    assert (len(page(table)["crossed"]), table.tracker.status.board.fields) == (38, 4)


def test_the_walk_waits_until_it_is_sure_and_changes_nothing_if_stopped(table):
    def asked():
        table.run(0.5)
        task = page(table)["task"]
        return task["square"], task["problem"] and task["problem"]["key"].split(".")[1]

    table.board.lay("e5", NEW)
    table.run(0.5)
    page(table, "walk")
    assert asked() == ("b1", "lift-first")
    table.board.lay("c1", ntag(1))
    assert asked() == ("b1", "one-tag")
    table.board.clear("e5")
    assert asked() == asked() == ("c1", None)
    table.board.clear("c1")
    table.run(0.5)
    table.board.lay("c1", ntag(1))
    assert asked() == ("c1", "tied-already")
    assert [page(table, step)["task"]["square"] for step in ("skip", "back", "back")] == ["d1", "c1", "b1"]
    assert (page(table, "stop")["task"], stored(table).ties) == (None, {})


def test_no_card_is_played_during_set_up_or_because_of_it(table):
    table.box.change_tags({NEW: "cross"})
    game = Hosted(table.client, table.rooms.host_key, wizard_header(sensors=True))
    page(table, "by-board")
    table.board.lay("b1", NEW)
    for key in ("notice.setting-up", "notice.take-off"):
        table.run(1)
        assert (game.view()["cards"], [notice["key"] for notice in game.view()["notices"]]) == ({}, [key])
        page(table, "stop")


def test_what_cannot_be_done_is_refused_with_the_reason(rooms, table):
    assert (
        table.client.get("/setup/state").status_code == table.client.get("/doctor/report").status_code == 401
    )
    assert "Did you mean" in table.ask("/setup/state", do="by-pad", face="crosss").json["message"]
    page(table, "walk")
    refusals = [table.ask("/setup/state", do=do) for do in ("by-pad", "forget", "untie")]
    assert {(answer.status_code, answer.json["key"]) for answer in refusals} == {(409, "setup.busy")}


def test_with_no_reader_nothing_can_be_started(rooms):
    with rigged(rooms) as table:
        keys = [table.ask("/setup/state", do=do).json["key"] for do in ("by-board", "walk", "by-pad")]
    assert keys == ["setup.no-board", "setup.no-board", "setup.no-pad"]
