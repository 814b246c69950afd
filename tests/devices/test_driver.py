"""These tests run pyserial on pseudo-terminals that reset their board when opened, as a Nano's port does."""

import time
from contextlib import ExitStack, closing, contextmanager

import pytest
import serial

from companion.devices import port_search as search
from companion.devices import reader_board as readers
from companion.devices.protocol import Frame, Kind
from companion.devices.reader_board import ReaderBoard
from companion.sim.port import serial_port
from companion.text import words
from tests.support.boards import PythonFirmware, ntag
from tests.support.chips import RealFirmware
from tests.support.waiting import until


class Device:
    """Something else on a serial port, which sends the same bytes again and again."""

    def __init__(self, says):
        self.says, self.resets = says, 0

    def reset(self):
        self.resets += 1

    def exchange(self, received, now):
        return self.says


@pytest.fixture
def plugged(tmp_path):
    @contextmanager
    def plugged(name, device, **options):
        with serial_port(device, **options) as port:
            (tmp_path / name).symlink_to(port)
            yield
            (tmp_path / name).unlink()

    return plugged


@pytest.fixture
def driver(tmp_path):
    with closing(ReaderBoard([str(tmp_path / "tty*")])) as driver:
        yield driver


def polled(driver, condition):
    return until(lambda: driver.poll(time.monotonic()) or condition())


def tags(driver):
    state = driver.link.state
    return {socket: seen.uid for socket, seen in state.readings.items() if seen.uid} if state else None


@pytest.mark.parametrize("firmware", [RealFirmware, PythonFirmware])
def test_the_board_is_found_among_other_devices_and_again_under_a_new_name(plugged, driver, firmware):
    with ExitStack() as stack:
        board = stack.enter_context(closing(firmware(["b1", "c1"])))
        stack.enter_context(plugged("tty0", Device(b"$GPGGA,~~,}")))
        stack.enter_context(plugged("tty1", Device(b"")))
        board.lay("b1", ntag(1))
        with plugged("tty2", board, bootloader_seconds=0.5):
            assert polled(driver, lambda: tags(driver)) == {(1, 0): ntag(1)}
            assert driver.port_name.endswith("tty2")
        polled(driver, lambda: tags(driver) is None)
        board.clear("b1")
        board.lay("c1", ntag(2))
        with plugged("tty3", board):
            assert polled(driver, lambda: tags(driver)) == {(2, 0): ntag(2)}
            assert driver.port_name.endswith("tty3")


def test_a_board_whose_banner_was_missed_is_asked_who_it_is(plugged, driver, monkeypatch):
    monkeypatch.setattr(search, "BOOTLOADER_SECONDS", 0.1)
    board = PythonFirmware(["b1"])
    board.exchange(b"", 0)
    board.reset = lambda: None
    with plugged("tty0", board):
        assert polled(driver, lambda: driver.link.state).size == (2, 1)


def test_another_device_is_disturbed_only_once(plugged, driver, monkeypatch):
    monkeypatch.setattr(search, "GREETING_SECONDS", 0.3)
    monkeypatch.setattr(search, "LISTING_SECONDS", 0)
    with plugged("tty0", printer := Device(b"ok\n")):
        polled(driver, lambda: driver.search.passed_over)
        for _ in range(5):
            driver.poll(time.monotonic())
            assert not driver.search.under_way
        assert [why.key for why in driver.search.passed_over.values()] == ["port.silent"]
        assert printer.resets <= 1


def test_a_board_that_falls_silent_is_reset_by_opening_its_port_again(plugged, driver, monkeypatch):
    monkeypatch.setattr(readers, "REOPEN_SECONDS", 0.2)
    monkeypatch.setattr(search, "LISTING_SECONDS", 3.5)  # the port stays closed for long enough to be noticed
    board = PythonFirmware(["b1"])

    def recover():
        del board.exchange, board.reset
        board.reset()

    with plugged("tty0", board):
        polled(driver, lambda: driver.link.state)
        board.exchange, board.reset = lambda received, now: b"", recover
        polled(driver, lambda: driver.link.breaks and driver.link.state)
    assert "exchange" not in vars(board)


def test_a_port_that_another_program_holds_is_named_and_taken_once_it_is_free(plugged, driver, tmp_path):
    with plugged("tty0", PythonFirmware(["b1"])):
        with serial.Serial(str(tmp_path / "tty0"), exclusive=True):
            (why,) = polled(driver, lambda: driver.search.passed_over).values()
        assert "tty0 is held by another program" in words(why)
        assert polled(driver, lambda: driver.link.state)


def test_a_newer_protocol_is_refused_in_plain_words(plugged, driver):
    newer = Frame(Kind.IDENTITY, 0, bytes((2, 7, 7))).encode() + Frame(Kind.HEARTBEAT, 1, b"\1\0\0").encode()
    with plugged("tty0", Device(newer)):
        polled(driver, lambda: driver.port_name)
        assert driver.link.state is None
        assert words(driver.status().problem(time.monotonic())).startswith(
            "The reader board speaks protocol 2, and this"
        )
