"""Listens for HTTP and HTTPS with Tornado, whose one thread does all the waiting on clients."""

import asyncio
import logging
import socket
import ssl
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any
from wsgiref.types import WSGIApplication

from tornado.http1connection import HTTP1ConnectionParameters, HTTP1ServerConnection
from tornado.iostream import IOStream, SSLIOStream
from tornado.tcpserver import TCPServer

from companion.web.connections import Connections
from companion.web.gateway import Gateway

MAX_HEADER_BYTES = 16_000
# A phone that has vanished closes nothing, and the kernel would go on resending for a quarter of an hour.
UNACKNOWLEDGED_SECONDS = 15

_UNSENT_BYTES = 64_000  # the kernel would keep megabytes for each client that never reads

if sys.platform == "linux":
    _RESENDING_LIMIT = (socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_SECONDS * 1000)
else:  # Python has no name for TCP_MAXRT on Windows, or for TCP_RXT_CONNDROPTIME on macOS
    _RESENDING_LIMIT = (5 if sys.platform == "win32" else 0x80, UNACKNOWLEDGED_SECONDS)

Sockets = Mapping[socket.socket, ssl.SSLContext | None]
"""These are listening sockets, each with its settings for TLS, or None for plain HTTP."""

# A browser breaks off handshakes with a self-signed certificate as a matter of course, and Tornado logs each.
logging.getLogger("tornado.general").addFilter(
    lambda record: not any(isinstance(it, ssl.SSLError) for it in record.args or ())
)


class Listener:
    """A Listener serves a WSGI application, running it in up to `threads` threads for all its ports."""

    def __init__(self, app: WSGIApplication, threads: int) -> None:
        self._app = app
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="request")
        self._connections = Connections()

    @contextmanager
    def serving(self, sockets: Sockets) -> Iterator[None]:
        """Serves the sockets from a thread of its own until the block ends, and then closes them."""
        loop, stopping = asyncio.new_event_loop(), asyncio.Event()

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(self._serve(sockets, stopping))

        thread = threading.Thread(target=run, name="server", daemon=True)
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(stopping.set)
            thread.join()
            self._pool.shutdown(wait=False, cancel_futures=True)

    async def _serve(self, sockets: Sockets, stopping: asyncio.Event) -> None:
        ports = [_Port(listening, tls, self.handle_stream) for listening, tls in sockets.items()]
        await stopping.wait()
        for port in ports:
            port.stop()
        await self._connections.close()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        """Begins to read requests from a connection that Tornado has accepted."""
        with suppress(OSError):  # the client has gone already, or the system has no such limit
            stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT_BYTES)
            stream.socket.setsockopt(socket.IPPROTO_TCP, *_RESENDING_LIMIT)
        host, port = stream.socket.getsockname()[:2]
        environ = {
            "wsgi.url_scheme": "https" if isinstance(stream, SSLIOStream) else "http",
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "REMOTE_ADDR": address[0],
        }
        gateway = Gateway(self._app, self._pool, self._connections, stream, environ)
        parameters = HTTP1ConnectionParameters(max_header_size=MAX_HEADER_BYTES)
        HTTP1ServerConnection(stream, parameters).start_serving(gateway)


class _Port(TCPServer):
    """A _Port accepts connections on one socket, and hands each of them on."""

    def __init__(
        self,
        listening: socket.socket,
        tls: ssl.SSLContext | None,
        take: Callable[[IOStream, tuple[Any, ...]], None],
    ) -> None:
        super().__init__(ssl_options=tls)
        self._take = take
        listening.setblocking(False)
        self.add_socket(listening)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._take(stream, address)


def listening_socket(host: str, port: int) -> socket.socket:
    """Returns a socket that listens there. A name is taken at its IPv4 address, and "::" includes IPv4."""
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server(
        address, family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
    )
