"""This module takes frames from a USB camera, the Pi's ribbon camera, or a video file."""

import os
import select
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple, Protocol

import cv2
import numpy as np

from companion.config import RIBBON
from companion.devices import ribbon, webcams
from companion.devices.webcams import Webcam
from companion.games.base.message import Message, printable
from vision.pictures import Picture, in_colour

WIDTH, HEIGHT = 1920, 1080
# Decoding is most of what a camera costs, so few frames are decoded while nothing moves.
BUSY_SECONDS, IDLE_SECONDS = 0.08, 0.3
REOPEN_SECONDS = 2.0
START_SECONDS = 8.0

Undecoded = Callable[[], Picture | None]


class CameraFrame(NamedTuple):
    """A CameraFrame is one picture, with the time at which it was taken."""

    picture: Picture
    taken_at: float  # by `time.monotonic`


class Camera(Protocol):
    """A Camera gives its newest frame without waiting. While `busy`, it decodes more of them."""

    trouble: Message | None  # why there are no frames, if that is known

    def latest(self, busy: bool) -> CameraFrame | None: ...


class Feed(ABC):
    """A Feed takes every frame from its device as it comes, so that none grows old in a queue."""

    may_repeat = False

    def __init__(self) -> None:
        self.trouble: Message | None = None
        self._frame: CameraFrame | None = None
        self._interval = BUSY_SECONDS

    def latest(self, busy: bool) -> CameraFrame | None:
        self._interval = BUSY_SECONDS if busy else IDLE_SECONDS
        return self._frame

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._film(stopping)
            stopping.wait(REOPEN_SECONDS)

    def _film(self, stopping: threading.Event) -> None:
        decoded_at, fresh_at = -np.inf, None
        with closing(self._frames(stopping)) as frames:
            for decode in frames:
                if (now := time.monotonic()) - decoded_at < self._interval:
                    continue
                decoded_at, fresh_at = now, fresh_at or now
                if (picture := decode()) is not None and not self._is_repeated(picture := in_colour(picture)):
                    self._frame, self.trouble, fresh_at = CameraFrame(picture, now), None, now
                elif now - fresh_at > REOPEN_SECONDS:
                    self.trouble = Message("camera.frozen")
                    return

    def _is_repeated(self, picture: Picture) -> bool:
        """True for the last frame again, which an unplugged camera can give for ever."""
        last = self._frame
        return not self.may_repeat and last is not None and np.array_equal(picture[::8], last.picture[::8])

    @abstractmethod
    def _frames(self, stopping: threading.Event) -> Generator[Undecoded, None, None]:
        """Opens the device, and yields its frames. It sets `trouble` before it gives up."""


def _retrieve(capture: cv2.VideoCapture) -> Picture | None:
    decoded, picture = capture.retrieve()
    return np.asarray(picture, np.uint8) if decoded else None


class UsbCamera(Feed):
    """A UsbCamera is a webcam, read through OpenCV."""

    def __init__(self, device: int | Path | Webcam) -> None:
        """Takes a number, a link to a device, or a webcam. The last two are looked up at each opening."""
        super().__init__()
        self._device = device

    def _frames(self, stopping: threading.Event) -> Generator[Undecoded, None, None]:
        name = printable(self._device.name if isinstance(self._device, Webcam) else str(self._device))
        if (number := webcams.number_of(self._device)) is None:
            self.trouble = Message("camera.unplugged", name=name)
            return
        capture = cv2.VideoCapture(number)
        try:
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw video crawls over USB
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
            while not stopping.is_set() and capture.grab():
                yield partial(_retrieve, capture)
            if isinstance(self._device, int):
                self.trouble = Message(
                    "camera.mute" if capture.isOpened() else "camera.absent", number=number
                )
            else:
                self.trouble = Message("camera.busy", name=name)
        finally:
            capture.release()


class VideoFile(Feed):
    """A VideoFile is played once, at its own speed."""

    may_repeat = True  # a codec repeats a scene that is still

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._played = path, False

    def _frames(self, stopping: threading.Event) -> Generator[Undecoded, None, None]:
        if self._played:
            return
        # OpenCV would also take the name for a network address or a pipeline.
        capture = cv2.VideoCapture(str(self._path.absolute())) if self._path.is_file() else cv2.VideoCapture()
        try:
            rate, due = float(np.clip(capture.get(cv2.CAP_PROP_FPS) or 30, 1, 240)), time.monotonic()
            while not stopping.wait(max(0, due - time.monotonic())) and capture.grab():
                self._played, due = True, due + 1 / rate
                yield partial(_retrieve, capture)
            self.trouble = Message(
                "camera.ended" if self._played else "camera.no-video", path=printable(str(self._path))
            )
        finally:
            capture.release()


class RibbonCamera(Feed):
    """A RibbonCamera is read through `rpicam-vid`, since OpenCV opens it and then gets nothing."""

    def _frames(self, stopping: threading.Event) -> Generator[Undecoded, None, None]:
        with TemporaryFile() as errors:
            try:
                process = subprocess.Popen(
                    ribbon.filming_command(ribbon.ribbon_sensor()),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                )
            except OSError:
                self.trouble = Message("camera.no-rpicam")
                return
            with process:
                try:
                    yield from _jpegs(process.stdout, stopping) if process.stdout else ()
                finally:
                    process.kill()
            errors.seek(0)
            *_, last_words = ["", *errors.read().decode(errors="replace").strip().splitlines()]
            self.trouble = Message("camera.ribbon-failed", said=printable(last_words))


def feed_for(device: int | str | Webcam) -> Feed:
    """Returns the feed for a webcam, or for a device as the configuration names it."""
    if not isinstance(device, str):
        return UsbCamera(device)
    if device == RIBBON:
        return RibbonCamera()
    return (
        UsbCamera(path) if (path := Path(device)).is_relative_to(webcams.DEVICES / "v4l") else VideoFile(path)
    )


def _jpegs(stream: IO[bytes], stopping: threading.Event) -> Iterator[Undecoded]:
    """Yields the newest whole picture each time, until the stream ends or stalls."""
    pending, heard_at = b"", time.monotonic()
    while not stopping.is_set() and time.monotonic() - heard_at < START_SECONDS:
        if not select.select([stream], [], [], 0.2)[0]:
            continue
        if not (chunk := os.read(stream.fileno(), 1 << 20)):
            return
        *whole, pending = (pending + chunk).split(b"\xff\xd9")
        if whole:
            heard_at = time.monotonic()
            yield partial(_decode, whole[-1] + b"\xff\xd9")


def _decode(jpeg: bytes) -> Picture | None:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return None if picture is None else np.asarray(picture, np.uint8)
