"""Takes in request bodies. Anyone may send a photo, so photos wait on disk and only one is in memory.

A phone camera's frames have a small spool of their own, so that they wait for no photo and wear no disk.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from companion import files
from companion.web.errors import Refused

MAX_IN_MEMORY_BYTES = 64_000
MAX_SPOOLED_BYTES = 120_000_000
MAX_SPOOLED_FRAME_BYTES = 6_000_000
MAX_WAITING = 4


class Spool:
    """A Spool holds large bodies in nameless files. When it is full, the longest stalled one is dropped."""

    def __init__(self, name: str, new_file: Callable[[], IO[bytes]], room: int) -> None:
        self.new_file, self.room = new_file, room
        # This one thread answers every request that is spooled here, so only one is read at a time. A lock
        # would not do, since glibc keeps what a thread has freed for that thread.
        self.thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._lock = threading.RLock()
        self._sizes: dict[IO[bytes], int] = {}
        self._arriving: list[IO[bytes]] = []  # the last heard from comes last

    def open(self) -> IO[bytes]:
        """Returns an empty file for a body that has begun to arrive."""
        with self._lock, _refusing_disk_errors():
            file = self.new_file()
            self._sizes[file] = 0
            self._arriving.append(file)
        return file

    def append(self, file: IO[bytes], chunk: bytes) -> None:
        """Adds to a file, and drops others that are still arriving if it needs their room."""
        with self._lock, _refusing_disk_errors():
            self._stop_arriving(file)
            while sum(self._sizes.values()) + len(chunk) > self.room:
                if not self._arriving:
                    raise Refused(503, "http.many-uploads")
                self.drop(self._arriving[0])
            self._arriving.append(file)
            self._sizes[file] += len(chunk)
            file.write(chunk)
            file.flush()

    def complete(self, file: IO[bytes]) -> None:
        """Keeps a whole body until it is read, or refuses it if too many are waiting for that already."""
        with self._lock:
            self._stop_arriving(file)
            if len(self._sizes) - len(self._arriving) > 1 + MAX_WAITING:
                raise Refused(503, "http.many-uploads")

    def _stop_arriving(self, file: IO[bytes]) -> None:
        if file.closed:
            raise Refused(503, "http.upload-stalled")
        self._arriving.remove(file)

    def drop(self, file: IO[bytes]) -> None:
        """Deletes a file and frees its room."""
        with self._lock:
            self._sizes.pop(file, None)
            self._arriving = [other for other in self._arriving if other is not file]
            with suppress(OSError):  # what a full disk would not take
                file.close()


photo_spool = Spool("upload", TemporaryFile, MAX_SPOOLED_BYTES)
frame_spool = Spool("frames", BytesIO, MAX_SPOOLED_FRAME_BYTES)


class RequestBody:
    """A RequestBody is written as it arrives and then read by the application. A large one is spooled.

    If it cannot be stored, the rest of it is thrown away, and reading it raises the refusal.
    """

    def __init__(self, spool: Spool = photo_spool) -> None:
        self.size, self.spool = 0, spool
        self._file: IO[bytes] = BytesIO()
        self._has_file = False
        self._refusal: Refused | None = None

    def fits_in_memory(self, chunk: bytes = b"") -> bool:
        """Tells whether the body, with this chunk added, is small enough to need no file."""
        return self.size + len(chunk) <= MAX_IN_MEMORY_BYTES

    @property
    def is_spooled(self) -> bool:
        return not (self.fits_in_memory() or self._refusal)

    def write(self, chunk: bytes) -> None:
        if self.fits_in_memory(chunk):
            self._file.write(chunk)
        elif not self._refusal:
            with self._keeping_refusal():
                self._append_to_spool(chunk)
        self.size += len(chunk)

    def _append_to_spool(self, chunk: bytes) -> None:
        if not self._has_file:
            self._file.seek(0)
            chunk = self._file.read() + chunk
            self._file, self._has_file = self.spool.open(), True
        self.spool.append(self._file, chunk)

    def complete(self) -> None:
        """Readies the body for reading, now that no more of it will come."""
        if self.is_spooled:
            with self._keeping_refusal():
                self.spool.complete(self._file)
        if not self._refusal:
            self._file.seek(0)

    def read(self, size: int = -1) -> bytes:
        if self._refusal:
            raise self._refusal
        return self._file.read(size)

    def close(self) -> None:
        if self._has_file:
            self.spool.drop(self._file)

    @contextmanager
    def _keeping_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._refusal = refusal
            self.close()


@contextmanager
def _refusing_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(503, "http.upload-no-room", reason=files.reason(error)) from None
