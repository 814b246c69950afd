"""The table serves HTTPS with a certificate of its own, on a port that a phone finds again."""

import json
import socket
import ssl
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import numpy as np
import pytest
from cryptography import x509

from companion.config import Config, ServerConfig
from companion.games.base.errors import BadInput
from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from companion.web import https, uploads
from companion.web.certificate import MAX_NAMES, Certificate
from companion.web.listener import listening_socket
from tests.support.hosting import bearer, key_of
from tests.support.in_process import server_for
from tests.support.phone import jpeg_of, thumbnail_of

TODAY = datetime(2027, 1, 1, tzinfo=UTC)


@contextmanager
def serving(folder, **settings):
    with closing(Rooms(folder, GAMES)) as rooms:
        server = server_for(rooms, config=Config(server=ServerConfig(**settings)))
        server.invite = lambda: server.app.test_client().post(
            "/api/camera/invite", headers=bearer(rooms.host_key)
        )
        with server.running():
            yield server


def connection(link, context):
    return closing(HTTPSConnection(link.hostname, link.port, timeout=30, context=context))


def ask(phone, path, body=None, headers=None):
    phone.request("GET" if body is None else "POST", path, body, headers or {})
    answer = phone.getresponse()
    return answer.status, answer.read()


def trusting(folder):
    return ssl.create_default_context(cafile=folder / "https.pem")


def trusting_anyone():
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def stored(path):
    return x509.load_pem_x509_certificate(path.read_bytes())


def names_in(path):
    return [
        str(it.value)
        for it in stored(path).extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    ]


def test_the_link_still_leads_to_the_same_certificate_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        assert not (tmp_path / "https.pem").exists()
        link, trusted = urlsplit(server.invite().json["url"]), trusting(tmp_path)
    with serving(tmp_path), connection(link, trusted) as phone:
        assert link.scheme == "https"
        assert [ask(phone, path)[0] for path in (link.path, "/", "/api/info")] == [200] * 3
    assert {it.stat().st_mode & 0o077 for it in tmp_path.glob("https.*")} == {0}


@pytest.mark.parametrize("damage", [b"", b"-----BEGIN PRIVATE KEY-----\n\xff", "cut short", None])
def test_a_certificate_that_is_damaged_or_gone_is_made_afresh_for_the_next_visitor(tmp_path, damage):
    with serving(tmp_path) as server:
        link, file = urlsplit(server.invite().json["url"]), tmp_path / "https.pem"
    if damage is None:
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:-100] if damage == "cut short" else damage)
    with serving(tmp_path), connection(link, trusting_anyone()) as phone:
        assert ask(phone, "/")[0] == 200
    assert names_in(file) == ["127.0.0.1"]


def test_a_browser_that_breaks_off_at_the_warning_is_not_logged(tmp_path, caplog):
    with serving(tmp_path) as server:
        link = urlsplit(server.invite().json["url"])
        with (
            connection(link, ssl.create_default_context()) as wary,
            pytest.raises(ssl.SSLCertVerificationError),
        ):
            ask(wary, "/")
        with connection(link, trusting(tmp_path)) as phone:
            assert ask(phone, "/")[0] == 200
    assert caplog.records == []


def test_a_certificate_that_cannot_be_saved_is_explained(tmp_path):
    (tmp_path / "https.pem").mkdir()
    with serving(tmp_path) as server:
        assert key_of(server.invite()) == (503, "http.not-saved")
        assert server.answers()


def test_the_certificate_is_as_ios_and_chrome_demand(tmp_path):
    Certificate(file := tmp_path / "it.pem").renew("table.example.org")
    made = stored(file)
    extension = made.extensions.get_extension_for_class
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert list(extension(x509.ExtendedKeyUsage).value) == [x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]
    assert list(extension(x509.SubjectAlternativeName).value) == [x509.DNSName("table.example.org")]
    assert (made.signature_hash_algorithm.name, extension(x509.BasicConstraints).value.ca) == (
        "sha256",
        False,
    )


@pytest.mark.parametrize(
    ("days", "kept"), [(-20, True), (700, True), (770, False), (-40, False), (-57 * 365, False)]
)
def test_it_is_renewed_only_for_a_new_phone_and_only_when_out_of_date(tmp_path, days, kept):
    file, now = tmp_path / "it.pem", TODAY + timedelta(days=days)
    Certificate(file, lambda: TODAY).renew("10.0.0.2")
    first, later = stored(file), Certificate(file, lambda: now)
    later.context("10.0.0.3")
    assert stored(file) == first
    later.renew("10.0.0.2")
    assert (stored(file) == first) == kept
    assert stored(file).not_valid_before_utc < now < stored(file).not_valid_after_utc


def test_a_new_address_is_added_to_the_earlier_ones(tmp_path):
    certificate = Certificate(file := tmp_path / "it.pem")
    hosts = ["fe80::1", *(f"10.0.0.{it}" for it in range(MAX_NAMES))]
    for host in hosts:
        certificate.renew(host)
    last = stored(file)
    certificate.renew(hosts[1])
    assert (names_in(file), stored(file)) == (hosts[:0:-1], last)


@pytest.mark.parametrize(
    ("http_port", "noted", "taken", "tried"),
    [
        (8000, None, [], [8443]),
        (8001, None, [], [8444]),
        (80, None, [], [8443]),
        (65500, None, [], [8443]),
        (0, None, [], [0]),
        (8000, None, [8443], [8443, 0]),
        (8000, "40000\n", [], [40000]),
        (8000, "40000\n", [40000], [40000, 8443]),
        (8000, "99999", [], [8443]),
        (0, "\0", [], [0]),
    ],
)
def test_the_port_is_the_last_one_given_out_or_the_usual_or_any(
    tmp_path, monkeypatch, http_port, noted, taken, tried
):
    def listen(host, port):
        asked.append(port)
        if port in taken:
            raise OSError
        return listening_socket(host, 0)

    asked = []
    monkeypatch.setattr(https, "listening_socket", listen)
    if noted:
        (tmp_path / "https.port").write_text(noted)
    with https.Https(tmp_path, str).listen("127.0.0.1", http_port, None):
        assert asked == tried


def test_a_configured_port_that_is_taken_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other, ExitStack() as stack:
        with pytest.raises(BadInput) as refusal:
            stack.enter_context(serving(tmp_path, https_port=other.getsockname()[1]))
        assert refusal.value.message.key == "serve.no-https"


def test_a_frame_neither_waits_for_a_photo_nor_touches_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads.photo_spool, "new_file", None)
    monkeypatch.setattr(uploads.photo_spool, "thread", None)
    jpeg = jpeg_of(frame := np.random.default_rng(0).integers(256, size=(480, 640, 3), dtype=np.uint8))
    with serving(tmp_path) as server:
        link = urlsplit(server.invite().json["url"])
        key = bearer(link.fragment.removeprefix("key="))
        with connection(link, trusting(tmp_path)) as phone:
            number = json.loads(ask(phone, "/api/camera/thumbnails", thumbnail_of(frame), key)[1])["frame"]
            assert len(jpeg) > uploads.MAX_IN_MEMORY_BYTES
            assert ask(phone, f"/api/camera/frames?number={number}", jpeg, key)[0] == 200
