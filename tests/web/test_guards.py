"""The server copes with other sites, phones that look for the internet, and clients that are slow."""

import json
import re
import select
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from companion.config import Config
from companion.web import connections, portal, uploads
from companion.web.server import THREADS
from tests.support.crowd import SLOW_OPENINGS, connect
from tests.support.games import act, auction_header
from tests.support.hosting import Hosted, Running, bearer
from tests.support.in_process import server_for
from tests.support.photos import photo_of
from tests.support.picture_files import as_image, saved
from tests.support.waiting import until

PROBES = {
    "http://connectivitycheck.gstatic.com/generate_204": (204, ""),
    "http://captive.apple.com/hotspot-detect.html": (200, "<BODY>Success</BODY>"),
    "http://www.msftconnecttest.com/connecttest.txt": (200, "Microsoft Connect Test"),
}


@pytest.fixture
def build(rooms):
    return lambda **config: server_for(rooms, config=Config(**config))


@pytest.fixture
def listening(build, tmp_path):
    server = build()
    with server.running():
        yield Running(None, int(server.address().rpartition(":")[2]), tmp_path / "data", "")


def test_only_names_that_no_stranger_can_own_are_answered(build):
    client = build(server={"names": ["Table.Example.org"]}).app.test_client()

    def statuses(*hosts):
        return {client.get("/api/info", headers={"Host": host}).status_code for host in hosts}

    assert statuses("10.0.0.5:8000", "[::1]:80", "localhost", "pi", "Pi.local.", "table.example.org:1") == {
        200
    }
    assert statuses("example.org", "pi.local.example.org", "10.0.0.5.example.org", "examplelocal.org") == {
        421
    }


def test_another_site_cannot_take_a_seat_even_with_the_code(build, rooms):
    client = build().app.test_client()
    game = Hosted(client, rooms.host_key, auction_header(), seats=())

    def sit(origin, content_type="text/plain"):
        data, headers = f'{{"code": "{game.code}", "seat": 0}}', {"Origin": origin}
        return client.post(
            f"/api/games/{game.id}/seats", data=data, content_type=content_type, headers=headers
        )

    for origin in ("http://example.org", "http://localhost:81", "http://other.local", "null"):
        assert sit(origin).json["key"] == "http.other-site"
    asking_leave = client.options(f"/api/games/{game.id}/seats", headers={"Origin": "null"})
    assert "Access-Control-Allow-Origin" not in asking_leave.headers
    assert [sit("http://localhost").status_code, sit("null", "application/json").status_code] == [201, 409]


def test_on_the_hotspot_the_welcome_page_opens_and_the_phone_then_stays(build, monkeypatch):
    server = build(hotspot={"enabled": True, "passphrase": "12345678"})
    phone, other = server.app.test_client(), server.app.test_client()
    other.environ_base["REMOTE_ADDR"] = "203.0.113.9"
    welcome = f"{server.address()}/welcome"
    assert {phone.get(probe).location for probe in PROBES} == {welcome}
    assert "接続を続ける" in phone.get("/welcome", headers={"Accept-Language": "ja-JP,ja;q=0.9"}).text

    assert "You are connected" in phone.get("/welcome/stay").text
    for probe, (status, text) in PROBES.items():
        assert (phone.get(probe).status_code, text in phone.get(probe).text) == (status, True)
        assert other.get(probe).location == welcome
    assert phone.get("http://example.org/api/info").location == f"{welcome}/stay"
    assert phone.post("http://example.org/api/join").status_code == 421

    other.get("/api/info")  # as a player's page does after a restart
    assert other.get(next(iter(PROBES))).status_code == 204
    next_evening = time.monotonic() + portal.FORGOTTEN_AFTER_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: next_evening)
    assert {phone.get(probe).location for probe in PROBES} == {welcome}


@pytest.mark.parametrize("start", [*PROBES, "http://probe.example.org/unheard-of"])
def test_nothing_in_a_phones_sign_in_window_leads_to_a_seat(build, start):
    window = build(hotspot={"enabled": True, "passphrase": "12345678"}).app.test_client()
    to_open, opened = [start, start], set()  # the second is a reload, after staying
    while to_open:
        answer = window.get(to_open.pop())
        links = [answer.location] if answer.location else re.findall(r'<a [^>]*href="(.*?)"', answer.text)
        assert not re.search("<script|<form", answer.text)
        opened |= {urlsplit(link).path for link in links}
        to_open += links
    assert opened == {"/welcome", "/welcome/stay"}


def test_slow_clients_make_way_for_an_action_and_spare_a_stream(listening, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1000)
    game = listening.host(auction_header())
    with ExitStack() as stack:
        watching = stack.enter_context(
            listening.open("GET", f"/api/games/{game.id}/events", None, bearer(game.keys[1]))
        )
        for number in range(2 * THREADS):
            stack.enter_context(connect(listening.port, SLOW_OPENINGS[number % len(SLOW_OPENINGS)]))
        game.play(act(0, "bid", power=9))
        views = (json.loads(line[5:]) for line in watching if line.startswith(b"data:"))
        assert next(views)["version"] < next(views)["version"]


def test_a_slow_client_is_waited_for_while_there_is_room_but_not_for_ever(listening, monkeypatch):
    with connect(listening.port, b"GET /api/info HTTP/1.1\r\n") as client:
        time.sleep(0.2)
        client.sendall(b"Connection: close\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 200"
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 0.1)
    for opening in SLOW_OPENINGS:
        with connect(listening.port, opening) as client:
            assert client.recv(100) == b""


def test_a_chunk_is_refused_by_the_size_that_it_claims(listening, caplog):
    head = b"POST /api/join HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    with connect(listening.port, head + b"ffffffffffff\r\n") as client:
        assert (client.recv(12), caplog.records) == (b"HTTP/1.1 400", [])
    with connect(listening.port, head) as client, pytest.raises(ConnectionError):
        client.sendall(b"0" * 20_000_000)


def uploading(port, sent, of=29_000_000, kind="image/jpeg"):
    head = f"POST /api/desk/position HTTP/1.1\r\nContent-Type: {kind}\r\nContent-Length: {of}\r\n\r\n"
    return connect(port, head.encode() + bytes(sent))


def spooled():
    return sum(uploads.photo_spool._sizes.copy().values())


def answer_to(client):
    with closing(HTTPResponse(client)) as response:
        response.begin()
        return response.status, json.load(response)["key"]


def test_uploads_that_trickle_keep_nobody_from_the_desk(listening, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1000)
    monkeypatch.setattr(uploads.photo_spool, "room", room := 2_048_000)
    photo = saved(as_image(photo_of(b1=("corner", 180))), "JPEG")
    with ExitStack() as stack:
        first = stack.enter_context(uploading(listening.port, 256_000, of=256_001))
        until(lambda: spooled() == 256_000)
        for sent in [256_000] * 7 + [0, 1000] * 4:
            stack.enter_context(uploading(listening.port, sent))
        until(lambda: spooled() == room)
        assert listening.post("/api/desk/position", json={"format": 1, "cards": {}}).status_code == 200
        read = listening.request("POST", "/api/desk/position", photo, {"Content-Type": "image/jpeg"})
        assert list(read.json["position"]["cards"]) == ["b1"]
        assert spooled() <= room - len(photo)
        first.sendall(b"0")
        assert answer_to(first) == (503, "http.upload-stalled")
    until(lambda: not uploads.photo_spool._sizes)


@contextmanager
def another_photo_being_read():
    with closing(uploads.RequestBody()) as photo, (reading := threading.Lock()):
        photo.write(bytes(100_000))
        photo.complete()
        uploads.photo_spool.thread.submit(reading.acquire)
        yield


def test_photos_are_in_memory_one_at_a_time_and_only_a_few_wait(listening):
    with ExitStack() as stack:
        with another_photo_being_read():
            clients = [
                stack.enter_context(uploading(listening.port, 100_000, of=100_000, kind="text/plain"))
                for _ in range(uploads.MAX_WAITING + 1)
            ]
            (refused,), _, _ = select.select(clients, [], [], 30)
            assert answer_to(refused) == (503, "http.many-uploads")
        assert {answer_to(client)[0] for client in clients if client is not refused} == {400}


def test_a_disk_with_no_room_for_a_photo_is_named(listening, monkeypatch):
    monkeypatch.setattr(uploads.photo_spool, "new_file", lambda: Path("/dev/full").open("wb"))  # noqa: SIM115
    answer = listening.request("POST", "/api/desk/position", bytes(100_000), {"Content-Type": "image/jpeg"})
    assert (answer.status_code, "No space left" in answer.json["message"], spooled()) == (503, True, 0)
