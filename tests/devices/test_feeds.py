"""These tests read each kind of camera, from where its driver or its program would hand over a frame."""

import os
import sys
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from companion.config import Config
from companion.devices import cameras as feeds
from companion.devices.camera_switch import CameraSwitch
from companion.devices.devices import Devices
from companion.storage.calibration import Calibration
from companion.storage.database import Database
from companion.text import words
from tests.support.usb import UsbDevice, plugged_in
from tests.support.waiting import until

GREYS = [np.full((48, 64, 3), shade, np.uint8) for shade in (100, 110)]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(feeds, "REOPEN_SECONDS", 0.2)


@contextmanager
def feed_of(device):
    switch = CameraSwitch(devices := Devices(), Calibration(Database(None)))
    with switch.running(Config(camera={"device": device}).camera.device):
        yield devices.camera


def shade(feed):
    frame = feed.latest(busy=True)
    return frame and round(frame.picture.mean(), -1)


def trouble(feed):
    return words(until(lambda: feed.trouble))


def test_a_usb_camera_is_asked_for_mjpg():
    with plugged_in(device := UsbDevice(GREYS)), feed_of("/dev/video0") as feed:
        until(lambda: shade(feed))
    assert device.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


@pytest.mark.parametrize("conversion", [cv2.COLOR_BGR2BGRA, cv2.COLOR_BGR2GRAY], ids=["four", "one"])
def test_frames_with_another_number_of_channels_come_out_the_same(conversion):
    device = UsbDevice(GREYS)
    device.retrieve = lambda: (True, cv2.cvtColor(GREYS[0], conversion))
    with plugged_in(device), feed_of(0) as feed:
        assert np.array_equal(until(lambda: feed.latest(busy=True)).picture, GREYS[0])


def test_a_camera_that_repeats_its_last_frame_gives_no_new_one_until_it_is_back():
    with plugged_in(device := UsbDevice(GREYS[:1])), feed_of(0) as feed:
        first = until(lambda: feed.latest(busy=True))
        assert "repeats one picture" in trouble(feed)
        assert feed.latest(busy=True) is first
        device.show(*GREYS)
        until(lambda: shade(feed) == 110 and feed.trouble is None)


@pytest.mark.parametrize(
    ("opens", "cause"), [(True, "offers a Pi's ribbon camera"), (False, "Camera 2 cannot be opened")]
)
def test_a_camera_that_gives_no_frames_names_the_cause(opens, cause):
    with plugged_in(UsbDevice([], opens)), feed_of(2) as feed:
        assert cause in trouble(feed)


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    def install(program):
        (tmp_path / "rpicam-vid").write_text(f"#!{sys.executable}\nimport sys, time\n{program}")
        (tmp_path / "rpicam-vid").chmod(0o755)

    monkeypatch.setitem(os.environ, "PATH", str(tmp_path))
    return install


def test_a_ribbon_camera_is_read_through_rpicam_vid(rpicam):
    stream = b"".join(cv2.imencode(".jpg", picture)[1].tobytes() for picture in GREYS)
    rpicam(f"""
assert sys.argv[1:3] == ["--codec", "mjpeg"]
while True:
    for at in range(0, {len(stream)}, 97):
        sys.stdout.buffer.write({stream!r}[at : at + 97])
        sys.stdout.flush()
        time.sleep(0.02)
""")
    with feed_of("ribbon") as feed:
        for wanted in (100, 110, 100):
            until(lambda wanted=wanted: shade(feed) == wanted)


@pytest.mark.parametrize(
    ("sensor", "mode", "frame"),
    [
        ("ov5647 [2592x1944 10-bit GBRG]", "1296:972", ("1296", "972")),
        ("imx219 [3280x2464]", "1640:1232", ("1640", "1232")),
        ("imx708_wide [4608x2592 10-bit RGGB]", "2304:1296", ("1920", "1080")),
        ("imx296 [1456x1088 10-bit RGGB]", "1456:1088", ("1456", "1088")),
    ],
    ids=["module 1", "module 2", "module 3", "global shutter"],
)
def test_a_ribbon_camera_films_with_its_whole_sensor_and_focuses_once(rpicam, sensor, mode, frame):
    rpicam(f"""
if sys.argv[1:] == ["--list-cameras"]:
    sys.exit(print("Available cameras\\n-----------------\\n0 : {sensor} (/base/soc/i2c0mux)"))
asked = dict(zip(sys.argv[1::2], sys.argv[2::2]))
sys.exit(" ".join(asked[flag] for flag in ("--mode", "--width", "--height", "--autofocus-mode")))
""")
    with feed_of("ribbon") as feed:
        assert trouble(feed).endswith(" ".join([mode, *frame, "auto"]))


def test_a_ribbon_camera_that_fails_says_why(rpicam):
    with feed_of("ribbon") as feed:
        assert "apt install rpicam-apps" in trouble(feed)
        rpicam("sys.exit('ERROR: *** no cameras available ***')")
        until(lambda: "no cameras available" in trouble(feed))


def test_a_video_is_played_once(tmp_path):
    with feed_of(str(tmp_path / "game.avi")) as feed:
        assert "is no video" in trouble(feed)
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for picture in [GREYS[0]] * 5 + [GREYS[1]] * 5:
        writer.write(picture)
    writer.release()
    with feed_of(str(tmp_path / "game.avi")) as feed:
        assert "has ended" in trouble(feed)
        assert shade(feed) == 110
