"""Passes requests from Tornado to a WSGI application, and its answers back.

Tornado's own WSGIContainer holds each body in memory and cannot send an event stream. Here a request gets a
thread only once all of it has arrived, and only an event stream or a download keeps its thread while it
is being sent.
"""

import asyncio
import logging
import sys
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from tornado import httputil
from tornado.http1connection import HTTP1Connection
from tornado.iostream import IOStream, StreamClosedError
from werkzeug.http import http_date
from werkzeug.wsgi import ClosingIterator

from companion.web.connections import Connections
from companion.web.requests import FRAMES_ROUTE, body_limit
from companion.web.uploads import RequestBody, frame_spool

_PIECE_BYTES = 64_000  # a client has a fresh deadline for each piece of a long answer

_log = logging.getLogger(__name__)


@dataclass
class Gateway(httputil.HTTPServerConnectionDelegate):
    """A Gateway serves one connection, starting an exchange for each request on it."""

    app: WSGIApplication
    pool: Executor
    connections: Connections
    stream: IOStream
    environ: WSGIEnvironment

    def start_request(self, server_conn: object, request_conn: httputil.HTTPConnection) -> "_Exchange":
        if self.connections.closing:
            self.stream.close()
        self.connections.wait_for_client(self.stream)
        return _Exchange(self, cast(HTTP1Connection, request_conn))

    def on_close(self, server_conn: object) -> None:
        self.connections.forget(self.stream)


class _Exchange(httputil.HTTPMessageDelegate):
    """An exchange is one request and its answer. All but `_run_app` and `_start_response` run in the loop."""

    def __init__(self, gateway: Gateway, http: HTTP1Connection) -> None:
        self._gateway, self._http = gateway, http
        self._stream, self._connections = gateway.stream, gateway.connections
        self._loop = asyncio.get_running_loop()
        self._body = RequestBody()
        self._status: httputil.ResponseStartLine | None = None  # until it is sent
        self._headers = httputil.HTTPHeaders()

    async def headers_received(self, start_line: Any, headers: httputil.HTTPHeaders) -> None:
        self._environ = self._gateway.environ | _environ(start_line, headers)
        self._limit = body_limit(self._environ["PATH_INFO"])
        if self._environ["PATH_INFO"] == FRAMES_ROUTE:
            self._body = RequestBody(frame_spool)
        # Tornado's own refusal has no message, so it is kept for a chunk that claims an absurd size.
        self._http.set_max_body_size(2 * self._limit)
        self._connections.wait_for_client(self._stream)
        claimed = headers.get("Content-Length", "")
        if claimed.isdecimal() and float(claimed) > self._limit:  # int() refuses very many digits
            await self._answer_too_large()

    async def data_received(self, chunk: bytes) -> None:
        self._connections.stop_waiting(self._stream)
        if self._body.size + len(chunk) > self._limit:
            await self._answer_too_large()
            return
        if self._body.fits_in_memory(chunk):
            self._body.write(chunk)
        else:
            await self._loop.run_in_executor(self._gateway.pool, self._body.write, chunk)
        self._connections.wait_for_client(self._stream)

    def on_connection_close(self) -> None:
        self._body.close()

    def finish(self) -> None:
        self._body.complete()
        threads = self._body.spool.thread if self._body.is_spooled else self._gateway.pool
        self._answering = self._loop.create_task(self._answer(self._body.size, threads))

    async def _answer_too_large(self) -> None:
        """Lets the application refuse the request by its length, without waiting for the rest of it."""
        self._headers["Connection"] = "close"
        await self._answer(self._limit + 1, self._gateway.pool)

    async def _answer(self, content_length: int, threads: Executor) -> None:
        self._connections.stop_waiting(self._stream)
        self._stream.set_nodelay(True)
        self._environ |= {"CONTENT_LENGTH": str(content_length), "wsgi.input": self._body}
        try:
            await self._send(await self._loop.run_in_executor(threads, self._run_app))
        except StreamClosedError:
            pass
        except Exception:  # noqa: BLE001 (asyncio would log its words, which may quote a secret)
            _log.exception("A connection failed")
            self._stream.close()
        self._http.finish()
        self._connections.wait_for_client(self._stream)

    def _run_app(self) -> bytes:
        """Runs the application and returns the body of its answer. A stream is sent as it comes."""
        with (
            closing(self._body),
            closing(ClosingIterator(self._gateway.app(self._environ, self._start_response))) as chunks,
        ):
            if not self._is_stream():
                return b"".join(chunks)
            for chunk in chunks:
                asyncio.run_coroutine_threadsafe(self._send(chunk), self._loop).result()
            return b""

    def _is_stream(self) -> bool:
        """Tells whether the answer is an event stream, or a download that may be too large for memory."""
        kind, disposition = (self._headers.get(it, "") for it in ("Content-Type", "Content-Disposition"))
        return kind.startswith("text/event-stream") or disposition.startswith("attachment")

    def _start_response(self, status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
        """Notes the answer's head. It leaves out WSGI's legacy `write`, which Flask never calls."""
        self._status = httputil.parse_response_start_line(f"HTTP/1.1 {status}")
        for name, value in headers:
            self._headers.add(name, value)
        self._headers["Date"] = http_date()

    async def _send(self, data: bytes) -> None:
        for start in range(0, len(data) or 1, _PIECE_BYTES):
            piece = data[start : start + _PIECE_BYTES]
            if self._status:
                sent, self._status = self._http.write_headers(self._status, self._headers, piece), None
            else:
                sent = self._http.write(piece)
            if not sent.done():
                self._connections.wait_for_client(self._stream)
            await sent
            self._connections.stop_waiting(self._stream)


def _environ(start_line: httputil.RequestStartLine, headers: httputil.HTTPHeaders) -> WSGIEnvironment:
    """Returns what WSGI tells an application of a request's head: see PEP 3333."""
    path, _, query = start_line.path.partition("?")
    environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
    environ.pop("HTTP_TRANSFER_ENCODING", None)  # Tornado has joined the chunks
    return environ | {
        "REQUEST_METHOD": start_line.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path, encoding="latin-1"),
        "QUERY_STRING": query,
        "SERVER_PROTOCOL": start_line.version,
        "CONTENT_TYPE": headers.get("Content-Type", ""),
        "wsgi.version": (1, 0),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
