"""The listener speaks HTTP and HTTPS for any WSGI application, whatever its clients do."""

import socket
import ssl
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from itertools import repeat

import pytest
import trustme
from flask import Flask, Response, request

from companion.web import connections, listener, requests
from companion.web.listener import Listener, listening_socket
from tests.support.crowd import SLOW_OPENINGS, connect
from tests.support.waiting import until


@pytest.fixture
def app():
    app = Flask(__name__)
    app.stream_ended, app.asked, app.may_answer = threading.Event(), threading.Event(), threading.Event()

    @app.route("/echo/<word>", methods=["GET", "POST"])
    def echo(word):
        return f"{request.scheme} {request.remote_addr} {word} {request.args.get('q')} {len(request.data)}"

    @app.post(requests.PHOTO_ROUTES[0])
    def photo():
        return f"{threading.current_thread().name} {requests.raw_body().count(b'x')}"

    @app.get("/large")
    def large():
        return bytes(2_000_000)

    @app.get("/slow")
    def slow():
        app.asked.set()
        return str(app.may_answer.wait(30))

    @app.get("/events")
    def events():
        response = Response(repeat("data: 1\n\n" * 100), mimetype="text/event-stream")
        response.call_on_close(app.stream_ended.set)
        return response

    return app


@contextmanager
def serving(app, threads=1, tls=None, port=0):
    listening = listening_socket("127.0.0.1", port)
    with Listener(app, threads).serving({listening: tls}):
        yield listening.getsockname()[1]


def ask(connection, path, body=None):
    connection.request("GET" if body is None else "POST", path, body)
    return connection.getresponse().read()


def plain(port):
    return closing(HTTPConnection("127.0.0.1", port, timeout=30))


def test_it_speaks_tls_while_another_client_stalls_in_the_handshake(app):
    authority = trustme.CA()
    ours, theirs = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(ours)
    authority.configure_trust(theirs)
    with (
        serving(app, tls=ours) as port,
        connect(port, b"\x16\x03\x01"),
        closing(HTTPSConnection("127.0.0.1", port, timeout=30, context=theirs)) as phone,
    ):
        assert ask(phone, "/echo/a", bytes(50_000)) == b"https 127.0.0.1 a None 50000"
        phone.request("GET", "/events")
        assert phone.getresponse().readline() == b"data: 1\n"


def test_one_connection_carries_requests_of_every_shape(app):
    with serving(app) as port, plain(port) as client:
        assert ask(client, "/echo/%E9%9B%B2?q=a%20b").decode() == "http 127.0.0.1 雲 a b 0"
        first = client.sock
        assert ask(client, "/echo/a", iter([b"12", b"345"])) == b"http 127.0.0.1 a None 5"
        assert ask(client, "/large") == bytes(2_000_000)
        assert client.sock is first


def test_every_large_body_is_read_whole_by_the_same_thread(app):
    with serving(app, threads=4) as port, plain(port) as client:
        assert ask(client, requests.PHOTO_ROUTES[0], b"x" * 1_000_000) == b"upload_0 1000000"
        assert ask(client, requests.PHOTO_ROUTES[0], repeat(b"x" * 1000, 100)) == b"upload_0 100000"


def test_clients_that_do_not_send_or_do_not_read_hold_no_thread(app, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1000)
    with serving(app, threads=1) as port, plain(port) as player, ExitStack() as stack:
        for opening in SLOW_OPENINGS:
            stack.enter_context(connect(port, opening))
        assert stack.enter_context(connect(port, b"GET /large HTTP/1.1\r\n\r\n")).recv(12) == b"HTTP/1.1 200"
        assert ask(player, "/echo/a") == b"http 127.0.0.1 a None 0"


def test_when_too_many_are_waited_for_the_longest_silent_is_cut_off(app, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1000)
    monkeypatch.setattr(connections, "MAX_WAITED_FOR", 2)
    with serving(app) as port, connect(port, b"") as first, connect(port, b"") as second, connect(port, b""):
        assert first.recv(1) == b""
        second.sendall(b"GET /echo/a HTTP/1.1\r\n\r\n")
        assert second.recv(12) == b"HTTP/1.1 200"


def test_a_stream_ends_when_its_client_leaves_or_stops_reading(app, monkeypatch):
    opening = b"GET /events HTTP/1.1\r\n\r\n"
    with serving(app) as port:
        with connect(port, opening) as client:
            assert client.recv(12) == b"HTTP/1.1 200"
        assert app.stream_ended.wait(30)
        app.stream_ended.clear()
        monkeypatch.setattr(connections, "SILENCE_SECONDS", 0.5)
        with connect(port, opening):
            assert app.stream_ended.wait(10)


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux names this limit")
def test_the_kernel_ends_a_stream_whose_client_takes_nothing(app, monkeypatch):
    """A closed window counts against the same limit as a phone that has vanished."""
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1000)
    monkeypatch.setattr(listener, "_RESENDING_LIMIT", (socket.TCP_USER_TIMEOUT, 300))
    with serving(app) as port, connect(port, b"GET /events HTTP/1.1\r\n\r\n"):
        assert app.stream_ended.wait(30)


@pytest.mark.parametrize(
    ("head", "answer"),
    [
        (b"POST /echo/a HTTP/1.1\r\nContent-Length: -1\r\n\r\n", b"HTTP/1.1 400"),
        (b"nonsense\r\n\r\n", b"HTTP/1.1 400"),
        (b"GET / HTTP/1.1\r\nPadding: " + b"x" * listener.MAX_HEADER_BYTES, b""),
    ],
    ids=["length", "first line", "endless head"],
)
def test_a_malformed_request_is_refused_and_not_logged(app, caplog, head, answer):
    with serving(app) as port, connect(port, head) as client:
        assert client.recv(12) == answer
    assert caplog.records == []


def test_an_answer_under_way_is_finished_at_the_end_and_the_port_is_then_free(app):
    def answer_once_the_idle_one_is_closed():
        idle.recv(1)
        app.may_answer.set()

    with serving(app) as port:
        idle, client = connect(port, b""), connect(port, b"GET /slow HTTP/1.1\r\n\r\n")
        until(app.asked.is_set)
        threading.Thread(target=answer_once_the_idle_one_is_closed).start()
    with idle, client, client.makefile("rb") as answer:
        assert answer.read().endswith(b"True")
    with serving(app, port=port), plain(port) as again:
        assert ask(again, "/echo/a").startswith(b"http ")
