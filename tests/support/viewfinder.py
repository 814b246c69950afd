"""Gives Chromium a rendered video as its camera device, and opens the viewfinder page on that."""

import re
import threading
from contextlib import closing, contextmanager
from io import BytesIO

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from companion.background import background
from companion.games.wizard.rules.edition import default_edition
from companion.sim.camera import TableCamera
from companion.sim.lenses import HD, PhoneLens
from companion.sim.table import SimulatedTable
from tests.support.browser import Devices, launch
from tests.support.hosting import bearer

ON_ITS_SIDE = {"viewport": {"width": 740, "height": 360}, "has_touch": True, "is_mobile": True}


class Video:
    """A Video is a Y4M file of a simulated table, seen at 45 degrees, for Chromium to play as a camera.

    It holds one frame, which Chromium reads again and again, and which is rendered afresh as often. So the
    players in it can wait for the companion as real ones do, however busy the machine is.
    """

    def __init__(self, path, seed=0, size=HD, rate=10):
        self.path, self._rate, self.lock = path, rate, threading.Lock()
        self.table = SimulatedTable(default_edition(), seed)
        self.camera = TableCamera(self.table, seed, lens=PhoneLens.leaning((7, 7), size=size))
        self._head = b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\nFRAME\n" % (*size, rate)
        path.write_bytes(self._head + self._frame())

    def run(self, stopping):
        with self.path.open("r+b", buffering=0) as file:
            while not stopping.wait(1 / self._rate):
                file.seek(len(self._head))
                file.write(self._frame())

    def knock(self, chance):
        with self.lock:
            self.camera.knock(chance)

    def turn(self, degrees):
        """Turns the phone to the right where it stands."""
        with self.lock:
            self.camera.lens = self.camera.lens._replace(heading=self.camera.lens.heading + degrees)
            self.camera.aim()

    def _frame(self):
        with self.lock:
            return cv2.cvtColor(self.camera.expose(), cv2.COLOR_BGR2YUV_I420).tobytes()


@contextmanager
def filming(browser, server, video):
    """Starts another Chromium, whose camera shows the video, and yields `Devices` of that browser."""
    flags = (
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video.path}",
    )
    with (
        background("video", video.run),
        closing(launch(browser.browser_type, *flags)) as own,
        closing(Devices(own, server)) as phones,
    ):
        yield phones


def invited(server):
    """Returns the link that the host's code holds."""
    return server.post("/api/camera/invite", bearer(server.host_key), json={}).json["start"]


def scanned(screen):
    """Reads the camera's code off a page, as a phone would."""
    picture = Image.open(BytesIO(screen.locator(".code-to-scan svg").screenshot())).convert("L")
    large = np.asarray(picture.resize((3 * picture.width, 3 * picture.height)))
    return cv2.QRCodeDetectorAruco().detectAndDecode(large)[0]


def prop_up(phones, link, kind=ON_ITS_SIDE, **options):
    """Follows the link, past the page about the warning, until the viewfinder has found the board."""
    phone = phones.open(link, kind, ignore_https_errors=True, permissions=["screen-wake-lock"], **options)
    phone.locator("#onward").click()
    expect(phone).to_have_url(re.compile("^https://"))
    expect(phone.locator(".aim.found")).to_be_visible()
    return phone
