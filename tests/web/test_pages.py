from types import SimpleNamespace

import pytest
from ifaddr import IP

from companion.web import server


@pytest.mark.parametrize(
    "path", ["/art/card/blob.svg", "/art/card/tee-moon.svg", "/art/card/tee.svg?sheet=x", "/art/x.svg"]
)
def test_there_is_no_art_for_what_does_not_exist(client, path):
    assert client.get(path).status_code == 404


def test_the_demos_routes_are_not_served_without_it(client):
    assert client.post("/demo/visit", json={}).status_code == 404


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.5"},
            "192.168.1.5",
        ),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_address_for_phones_is_the_one_on_the_wifi(monkeypatch, adapters, expected):
    listed = [SimpleNamespace(nice_name=name, ips=[IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: listed)
    assert server.lan_address() == expected
