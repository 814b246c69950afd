"""Takes in photos, which anyone may send, so that none holds up another and only one is in memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO

from companion.web.errors import Refused

MAX_SPOOLED_BYTES = 120_000_000
# Each holds a thread, and the games must keep theirs.
MAX_WAITING = 4

_CHUNK_BYTES = 64_000


class Uploads:
    """Each arrives in a file with no name. When room runs out, the one that has stalled longest gives way."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sizes: dict[IO[bytes], int] = {}
        self._arriving: list[IO[bytes]] = []  # the last heard from comes last
        self._places, self._turn = threading.Semaphore(1 + MAX_WAITING), threading.Lock()

    @contextmanager
    def received(self, beginning: bytes, rest: IO[bytes]) -> Iterator[bytes]:
        """Gives a whole upload once it has arrived and its turn has come. The turn lasts for the block."""
        with self._spooled(beginning, rest) as file:
            if not self._places.acquire(blocking=False):
                raise Refused(503, "http.many-uploads")
            try:
                with self._turn:
                    file.seek(0)
                    yield file.read()
            finally:
                self._places.release()

    @contextmanager
    def _spooled(self, chunk: bytes, rest: IO[bytes]) -> Iterator[IO[bytes]]:
        with _reporting_the_disk():
            file = TemporaryFile()  # noqa: SIM115 (another upload may be the one to close it)
        with self._lock:
            self._sizes[file] = 0
            self._arriving.append(file)
        try:
            while chunk:
                self._append(file, chunk)
                chunk = rest.read(_CHUNK_BYTES)
            with self._lock:
                self._stop_arriving(file)
            yield file
        finally:
            with self._lock:
                self._drop(file)

    def _append(self, file: IO[bytes], chunk: bytes) -> None:
        with self._lock, _reporting_the_disk():
            self._stop_arriving(file)
            while sum(self._sizes.values()) + len(chunk) > MAX_SPOOLED_BYTES:
                if not self._arriving:
                    raise Refused(503, "http.many-uploads")
                self._drop(self._arriving[0])
            self._arriving.append(file)
            self._sizes[file] += len(chunk)
            file.write(chunk)
            file.flush()

    def _stop_arriving(self, file: IO[bytes]) -> None:
        if file.closed:
            raise Refused(503, "http.upload-stalled")
        self._arriving.remove(file)

    def _drop(self, file: IO[bytes]) -> None:
        self._sizes.pop(file, None)
        self._arriving = [other for other in self._arriving if other is not file]
        with suppress(OSError):  # what a full disk would not take
            file.close()


@contextmanager
def _reporting_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(503, "http.upload-no-room", reason=str(error.strerror)) from None
