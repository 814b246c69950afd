"""These tests pick a camera on the host's page, and find it again when its number has changed."""

from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from cv2_enumerate_cameras import CameraInfo

from companion.devices import cameras as feeds
from companion.devices import webcams
from companion.games.base.message import Message
from companion.games.wizard.rules.edition import default_edition
from companion.setup import camera_choices
from companion.sim.camera import TableCamera
from companion.sim.table import SimulatedTable
from companion.storage.calibration import Corners
from companion.text import words
from tests.support.games import wizard_header
from tests.support.hosting import Hosted, bearer
from tests.support.rigs import rigged
from tests.support.usb import UsbDevice
from tests.support.waiting import until

LAPTOP, WEBCAM, CODEC = (
    ("Integrated Camera", 0x04F2, 0xB711),
    ("C920", 0x046D, 0x082D),
    ("bcm2835-isp", None, None),
)
GREYS = [np.full((48, 64, 3), shade, np.uint8) for shade in (100, 110)]


class Computer:
    """A Computer has cameras by number, and notes each that is switched on."""

    def __init__(self):
        self.cameras, self.opened = {0: LAPTOP, 2: WEBCAM, 14: CODEC}, []

    def enumerate(self, backend):
        return [
            CameraInfo(number, name, f"/dev/video{number}", vendor, product, backend)
            for number, (name, vendor, product) in self.cameras.items()
        ]

    def open(self, number):
        device, cameras = UsbDevice(GREYS), self.cameras
        self.opened.append((number % 100, cameras[number % 100]))
        device.grab = lambda: UsbDevice.grab(device) and self.cameras is cameras
        return device


@pytest.fixture
def computer(monkeypatch):
    computer = Computer()
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", computer.enumerate)
    monkeypatch.setattr(cv2, "VideoCapture", computer.open)
    monkeypatch.setattr(camera_choices, "run_once", lambda job: job.run())
    monkeypatch.setattr(feeds, "REOPEN_SECONDS", 0.2)
    return computer


@contextmanager
def started(rooms, configured=None):
    with rigged(rooms) as table, table.cameras.running(configured):
        yield table


def message(data):
    params = {name: message(it) if isinstance(it, dict) else it for name, it in data["params"].items()}
    return Message(data["key"], **params)


def offers(table):
    found = table.client.post("/camera/search", headers=bearer(table.rooms.host_key)).json["choices"]
    return {words(message(it["label"])): it for it in found}


def chosen(table):
    return [label for label, offer in offers(table).items() if offer["chosen"]]


def pick(table, label):
    assert table.ask("/camera/choice", id=offers(table)[label]["id"]).status_code == 200


def test_cameras_are_listed_by_name_and_none_is_switched_on_until_it_is_picked(rooms, computer):
    computer.cameras[4] = WEBCAM
    with started(rooms) as table:
        assert list(offers(table)) == ["A phone", "Integrated Camera", "C920", "C920 (2)", "Photos only"]
        assert (chosen(table), table.devices.camera) == (["Photos only"], None)
        pick(table, "C920 (2)")
        until(lambda: table.devices.camera.latest(busy=True))
        pick(table, "Photos only")
        assert table.ask("/camera/state").json["frame"] is None
    assert computer.opened == [(4, WEBCAM)]


def test_a_real_search_runs_in_another_process(rooms):
    with started(rooms) as table:
        assert {"A phone", "Photos only"} <= set(offers(table))


@pytest.mark.parametrize(("pick_id", "status"), [("game.mp4", 409), ("ribbon", 409), (0, 400)])
def test_only_what_is_offered_can_be_picked(rooms, computer, pick_id, status):
    with started(rooms) as table:
        assert table.ask("/camera/choice", id=pick_id).status_code == status
        assert table.client.post("/camera/choice", json={"id": "phone"}).status_code == 401
        assert chosen(table) == ["Photos only"]


@pytest.mark.parametrize("configured", [None, 2], ids=["picked", "configured"])
def test_a_camera_is_found_again_under_another_number_and_no_other_stands_in(rooms, computer, configured):
    with started(rooms, configured) as table:
        if configured is None:
            pick(table, "C920")
        until(lambda: computer.opened)
        computer.cameras = {2: LAPTOP}
        until(lambda: "C920 is not plugged in" in words(until(lambda: table.devices.camera.trouble)))
        assert chosen(table) == ["C920"]
        computer.cameras = {2: LAPTOP, 5: WEBCAM}
        until(lambda: table.devices.camera.trouble is None)
    computer.cameras = {0: WEBCAM, 2: LAPTOP}
    with started(rooms, configured) as table:
        until(lambda: table.devices.camera.latest(busy=True))
        assert list(offers(table)) == ["A phone", "C920", "Integrated Camera", "Photos only"]
        assert chosen(table) == ["C920"]
    assert computer.opened == [(2, WEBCAM), (5, WEBCAM), (0, WEBCAM)]


def test_a_link_by_id_is_followed_anew_at_each_opening(rooms, computer, tmp_path, monkeypatch):
    monkeypatch.setattr(webcams, "DEVICES", tmp_path)
    (link := tmp_path / "v4l/by-id/usb-046d_C920-video-index0").parent.mkdir(parents=True)
    with started(rooms, str(link)) as table:
        assert "is not plugged in" in words(until(lambda: table.devices.camera.trouble))
        link.symlink_to("../../video2")
        until(lambda: computer.opened)
        link.unlink()
        computer.cameras = {6: WEBCAM}
        link.symlink_to("../../video6")
        until(lambda: computer.opened == [(2, WEBCAM), (6, WEBCAM)])


def test_of_the_page_and_the_configuration_the_later_change_wins(rooms, computer):
    with started(rooms, 2) as table:
        pick(table, "A phone")
    for configured, expected in ((2, "A phone"), (0, "Integrated Camera")):
        with started(rooms, configured) as table:
            assert chosen(table) == [expected]


def test_dragged_corners_stay_with_their_camera(rooms, computer):
    corners = Corners([[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]], 0)
    with started(rooms) as table:
        table.calibration.set_corners(corners)
        pick(table, "C920")
        assert table.calibration.corners is None
    with started(rooms) as table:
        pick(table, "Photos only")
        assert table.calibration.corners == corners


def test_picking_during_a_game_starts_afresh_and_shows_no_picture(rooms, computer):
    with started(rooms) as table:
        table.film(TableCamera(SimulatedTable(default_edition())).expose())
        Hosted(table.client, rooms.host_key, wizard_header(sensors=True))
        table.run(0.2)
        assert table.ask("/camera/state").json["found"]
        pick(table, "Integrated Camera")
        until(lambda: table.devices.camera.latest(busy=True))
        table.run(0.1)
        state = table.ask("/camera/state").json
        assert (state["filming"], state["found"], state["seen"]) == (True, False, {})
        assert [table.ask(f"/camera/{name}.jpg").status_code for name in ("raw", "board")] == [409, 409]
