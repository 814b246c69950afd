import pytest

from tests.support.boards import SPACES, ntag
from tests.support.chips import Fault, RealFirmware
from tests.support.pi import PAD
from tests.support.rigs import PINS, rigged


def found(table, part):
    part = table.ask("/doctor/report").json["parts"][part]
    return part["verdict"], {remark["key"].split(".")[1]: remark["params"] for remark in part["remarks"]}


def test_each_fault_of_a_reader_is_placed_and_explained(rooms):
    with rigged(rooms, RealFirmware([at for at in SPACES if at != "e5" and at[1] != "6"] + ["a1"])) as table:
        table.board.spoil("g2", Fault.MISO_LOW)
        table.board.lay("b1", ntag(1), also_on="c1")
        for square, number in (("c3", 2), ("c3", 3), ("a4", 4)):
            table.board.lay(square, ntag(number))
        for _ in range(3):
            table.board.spoil("f3", Fault.FORGETFUL)
            table.run(0.6)
        verdict, remarks = found(table, "board")
        readers = table.ask("/doctor/report").json["readers"]
    assert (verdict, remarks.pop("found")["answering"], remarks.pop("sweep")["fields"]) == ("faulty", 35, 1)
    assert remarks == {
        "rows-silent": {"rows": [6]},
        "silent": {"squares": ["e5"]},
        "unsteady": {"squares": ["g2"]},
        "shared": {"squares": ["b1", "c1"]},
        "several": {"squares": ["c3"]},
        "resets": {"squares": ["f3"]},
        "spare": {"sockets": ["a1"]},
    }
    assert readers["a4"] == {
        "state": "tag",
        "socket": [0, 3],
        "uid": ntag(4).hex(),
        "version": 0x89,
        "resets": 0,
        "misreads": 0,
    }


@pytest.mark.parametrize(
    ("sockets", "verdict", "remarks"),
    [(SPACES, "well", ["found", "sweep"]), ((), "faulty", ["found", "sweep", "all-silent"])],
    ids=["all well", "no supply"],
)
def test_a_whole_board(rooms, sockets, verdict, remarks):
    with rigged(rooms, RealFirmware(sockets)) as table:
        assert (found(table, "board")[0], list(found(table, "board")[1])) == (verdict, remarks)


def test_a_first_reader_in_a_socket_under_no_space_shows_its_tag(rooms):
    with rigged(rooms, RealFirmware(["a1"])) as table:
        table.board.lay("a1", ntag(1))
        table.run(0.5)
        _, remarks = found(table, "board")
    assert remarks["spare"]["sockets"] == [{"key": "readers.with-tag", "params": {"socket": "a1"}}]
    assert "all-silent" not in remarks


def test_a_supply_that_fails_is_not_blamed_on_each_reader(rooms):
    with rigged(rooms, RealFirmware(SPACES)) as table:
        for square in SPACES:
            table.board.spoil(square, Fault.MISO_LOW)
        table.run(1)
        assert list(found(table, "board")[1]) == ["found", "sweep", "all-silent"]


def test_the_pad_says_what_it_reads_or_that_it_is_dead(rooms):
    def after_a_look():
        table.devices.pad.step()
        verdict, remarks = found(table, "pad")
        return verdict, *remarks

    with rigged(rooms, with_pad=True) as table:
        assert after_a_look() == ("well", "empty")
        table.pi.chips.lay(PAD, ntag(1))
        assert after_a_look() == ("well", "new-tag")
        table.box.change_tags({ntag(1): "tee"})
        assert after_a_look() == ("well", "card")
        table.pi.chips.spoil(PAD, Fault.MISO_LOW)
        assert after_a_look() == ("faulty", "dead")


def test_the_panel_shows_which_buttons_work_and_tests_its_lights(rooms):
    with rigged(rooms) as table:
        table.press(PINS.end_turn)
        table.devices.panel._buttons[2].when_pressed = None  # as if it had been down before the start
        table.pins.pin(PINS.declare[2]).drive_low()
        verdict, remarks = found(table, "panel")
        counts = {key: len(remarks[key]["buttons"]) for key in ("pressed", "untried", "stuck")}
        assert (verdict, counts) == ("faulty", {"pressed": 1, "untried": 3, "stuck": 1})

        lights = [table.pins.pin(pin) for pin in PINS.turn_lights]
        table.ask("/doctor/report", test=True)
        table.run(0.1)
        assert (all(light.state for light in lights), table.sounds()) == (
            True,
            ["ACCEPTED", "REFUSED", "GOAL", "FAREWELL"],
        )
        table.run(3)
        assert not any(light.state for light in lights)
