"""cheroot, made to put up with clients that are slow, silent or endless. It gives each of them a thread."""

import errno
import logging
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import server, wsgi

from companion.web.requests import MAX_BODY_BYTES, body_limit

MAX_HEADER_BYTES = 16_000
SILENCE_SECONDS = 10.0
# While others queue for a thread, this is all the waiting that a request may cause.
CROWDED_SECONDS = 0.04
# A phone that has vanished closes nothing, and the kernel would go on resending for a quarter of an hour.
UNACKNOWLEDGED_SECONDS = 15

_UNSENT_BYTES = 64_000  # the kernel would keep megabytes for each client that never reads

if sys.platform == "linux":
    _RESENDING_LIMIT = (socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_SECONDS * 1000)
else:  # Python has no name for TCP_MAXRT on Windows, or for TCP_RXT_CONNDROPTIME on macOS
    _RESENDING_LIMIT = (5 if sys.platform == "win32" else 0x80, UNACKNOWLEDGED_SECONDS)

_log = logging.getLogger(__name__)


class Listener(wsgi.Server):
    def __init__(self, host: str, port: int, app: WSGIApplication, threads: int) -> None:
        super().__init__((host, port), app, request_queue_size=128)
        self.requests = _Threads(self, threads)
        self.ConnectionClass, self.gateway = _Connection, _Gateway
        self.max_request_header_size = MAX_HEADER_BYTES

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """With a traceback, `msg` quotes the exception, which may quote a secret."""
        _log.log(level, "A connection failed" if traceback else msg, exc_info=traceback)


class _Threads:
    """In place of cheroot's pool. A thread ends when there is no work for it, since each hoards memory."""

    def __init__(self, listener: Listener, most: int) -> None:
        self._listener, self._most = listener, most
        self._changed = threading.Condition()
        self._running = 0
        self._queued: list[_Connection] = []
        self._dawdlers: list[_Peer] = []  # the longest waited for comes first

    def start(self) -> None:
        pass

    def put(self, connection: "_Connection") -> None:
        with self._changed:
            if self._running < self._most:
                threading.Thread(target=self._work, args=(connection,), name="request", daemon=True).start()
                self._running += 1
            else:
                self._queued.append(connection)
                if self._dawdlers:
                    self._dawdlers.pop(0).hang_up()

    def stop(self, timeout: float) -> None:
        with self._changed:
            for peer in self._dawdlers:
                peer.hang_up()
            self._changed.wait_for(lambda: not self._running, timeout)

    @contextmanager
    def on_sufferance(self, peer: "_Peer") -> Iterator[None]:
        """Hangs up on it as soon as its thread is wanted."""
        with self._changed:
            if self._queued or not self._listener.ready:
                peer.hang_up()
            else:
                self._dawdlers.append(peer)
        try:
            yield
        finally:
            with self._changed, suppress(ValueError):
                self._dawdlers.remove(peer)

    def _work(self, connection: "_Connection | None") -> None:
        while connection:
            try:
                if connection.communicate():
                    self._listener.put_conn(connection)
                else:
                    connection.close()
            except Exception:  # noqa: BLE001 (the thread must live to give up its place)
                self._listener.error_log(level=logging.ERROR, traceback=True)
            connection = self._next()

    def _next(self) -> "_Connection | None":
        with self._changed:
            if self._queued:
                return self._queued.pop()  # the newest, so that a player never queues behind a whole flood
            self._running -= 1
            self._changed.notify()
            return None


class _Peer(socket.socket):
    """Hangs up on a client that has been waited for too long."""

    def __init__(self, accepted: socket.socket, threads: _Threads) -> None:
        super().__init__(fileno=accepted.detach())
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT_BYTES)
        with suppress(OSError):  # on a system that has no such limit
            self.setsockopt(socket.IPPROTO_TCP, *_RESENDING_LIMIT)
        self._threads = threads
        self.expect(MAX_HEADER_BYTES)

    def expect(self, most_bytes: int) -> None:
        """Begins the head or the body of a request, with room for what a buffer reads ahead."""
        self._allowance, self._grace = most_bytes + MAX_BODY_BYTES, CROWDED_SECONDS

    def recv_into(self, *arguments: Any) -> int:
        count = self._patiently(super().recv_into, arguments) if self._allowance > 0 else self.hang_up()
        self._allowance -= count
        return count

    def send(self, *arguments: Any) -> int:
        if not (count := self._patiently(super().send, arguments)):
            raise BrokenPipeError(errno.EPIPE, "The client does not read")
        return count

    def _patiently(self, transfer: Callable[..., int], arguments: tuple[Any, ...]) -> int:
        with suppress(BlockingIOError):  # at once, so that our own delays never count against it
            self.settimeout(0)
            return transfer(*arguments)
        if self._grace > 0:
            began = time.monotonic()
            try:
                with suppress(TimeoutError):
                    self.settimeout(self._grace)
                    return transfer(*arguments)
            finally:
                self._grace -= time.monotonic() - began
        with self._threads.on_sufferance(self), suppress(TimeoutError):
            self.settimeout(SILENCE_SECONDS)
            return transfer(*arguments)
        return self.hang_up()

    def hang_up(self) -> int:
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)
        return 0


class _Connection(server.HTTPConnection):
    def __init__(self, listener: Listener, accepted: socket.socket, makefile: Any) -> None:
        super().__init__(listener, _Peer(accepted, listener.requests), makefile)

    def communicate(self) -> bool:
        self.socket.expect(MAX_HEADER_BYTES)
        return bool(super().communicate())  # type: ignore[no-untyped-call]


class _Gateway(wsgi.Gateway_10):
    """cheroot would set aside as much memory as a chunk or an unread body claims to need."""

    def respond(self) -> None:
        request, limit = self.req, body_limit(self.env["PATH_INFO"])
        request.conn.socket.expect(2 * limit)
        if request.chunked_read:
            request.rfile.maxlen = 2 * limit
            request.close_connection = True  # what is left unread would be taken for the next request
        super().respond()

    def start_response(self, status: str, *arguments: Any) -> Any:
        request = self.req
        if not (request.chunked_read or status.startswith("413")):
            while request.rfile.remaining > 0 and request.rfile.read(MAX_BODY_BYTES):
                pass
        return super().start_response(status, *arguments)
