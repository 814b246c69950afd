"""These tests watch which serial ports are opened. The board and the printer have the same USB chip."""

import time
from contextlib import closing, contextmanager

import pytest
from serial.tools import list_ports

from companion.devices import port_search as search
from companion.devices.reader_board import ReaderBoard
from companion.storage.calibration import Calibration
from companion.storage.database import DatabaseError
from tests.support.boards import PythonFirmware
from tests.support.serial_ports import Hub, Printer, listed
from tests.support.waiting import until


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub(tmp_path / "dev")
    monkeypatch.setattr(list_ports, "comports", lambda: listed(hub.folder))
    monkeypatch.setattr(search, "LISTING_SECONDS", 0)
    return hub


@pytest.fixture
def started(rooms):
    @contextmanager
    def started(patterns=None):
        with closing(ReaderBoard(patterns, Calibration(rooms.database))) as driver:
            for _ in range(3):
                driver.poll(time.monotonic())
            yield driver

    return started


def board():
    return PythonFirmware(["b1"])


def offered(driver):
    return [port.name for port in driver.search.offered]


def choose(driver, plug):
    driver.search.choose(next(port for port in driver.search.offered if port.name == plug.name))
    driver.poll(time.monotonic())


def found(driver):
    until(lambda: driver.poll(time.monotonic()) or driver.link.state)
    return driver.port_name


def wait_out_the_greeting(driver):
    for _ in range(3):
        driver.poll(time.monotonic() + search.GREETING_SECONDS + 1)


@pytest.fixture
def choose_once(hub, started):
    def choose_once(**usb):
        with hub.plugged("ttyUSB0", board(), "1-1", **usb) as ours, started() as driver:
            assert (ours.openings, offered(driver)) == (0, [ours.name])
            choose(driver, ours)
            assert (found(driver), offered(driver)) == (ours.name, [])

    return choose_once


def test_only_usb_ports_are_offered(hub, started):
    with hub.plugged("ttyS0", Printer(), None, vid=None) as console, started() as driver:
        assert (console.openings, offered(driver)) == (0, [])


def test_the_chosen_board_is_known_after_a_reboot_that_swaps_the_names(hub, started, choose_once):
    choose_once()
    with hub.plugged("ttyUSB0", Printer(), "1-2") as printer, started() as driver:
        with hub.plugged("ttyUSB1", board(), "1-1") as ours:
            assert found(driver) == ours.name
        until(lambda: driver.poll(time.monotonic()) or offered(driver))
        assert printer.openings == 0


@pytest.mark.parametrize(("serial_number", "openings"), [(None, 0), ("A50285BI", 0), ("AB0K1X2Y", 1)])
def test_only_a_serial_number_of_its_own_is_followed_to_another_socket(
    hub, started, choose_once, serial_number, openings
):
    choose_once(serial_number=serial_number)
    with hub.plugged("ttyUSB0", board(), "1-2", serial_number=serial_number) as moved, started():
        assert moved.openings == openings


@pytest.mark.parametrize("mistake", ["chosen", "configured", "in the board's socket"])
def test_a_port_that_is_not_the_board_is_let_go_for_good(hub, started, choose_once, mistake):
    patterns = [str(hub.folder / "ttyUSB?")] if mistake == "configured" else None
    if mistake == "in the board's socket":
        choose_once()
    with hub.plugged("ttyUSB0", Printer(), "1-1") as printer, started(patterns) as driver:
        if mistake == "chosen":
            choose(driver, printer)
        wait_out_the_greeting(driver)
        assert (printer.openings, printer.is_open) == (1, False)
        assert [why.key for why in driver.search.passed_over.values()] == ["port.silent"]
    with hub.plugged("ttyUSB1", Printer(), "1-1") as printer, started(patterns):
        assert printer.openings == 0
    with hub.plugged("ttyUSB0", board(), "1-1") as flashed, started(patterns) as driver:
        choose(driver, flashed)
        assert found(driver) == flashed.name


def test_of_the_configured_ports_the_known_board_is_tried_alone(hub, started, choose_once):
    choose_once()
    with (
        hub.plugged("ttyUSB0", Printer(), "1-2") as printer,
        hub.plugged("ttyUSB1", board(), "1-1") as ours,
        started([str(hub.folder / "ttyUSB?")]) as driver,
    ):
        assert (found(driver), printer.openings) == (ours.name, 0)


def test_a_choice_does_not_pass_to_the_next_device_of_that_name(hub, started):
    with started() as driver:
        with hub.plugged("ttyUSB0", board(), "1-1"):
            driver.poll(time.monotonic())
            driver.search.choose(*driver.search.offered)
        with hub.plugged("ttyUSB0", Printer(), "1-2") as printer:
            driver.poll(time.monotonic())
            assert printer.openings == 0


def test_a_full_disk_does_not_keep_the_board_from_working(choose_once, monkeypatch, caplog):
    def refuse(*_):
        raise DatabaseError("the disk is full")

    monkeypatch.setattr(Calibration, "keep_setting", refuse)
    choose_once()
    assert "the disk is full" in caplog.text
