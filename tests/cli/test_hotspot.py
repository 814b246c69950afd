"""The configuration's network, as NetworkManager and the table card are told it."""

import configparser
import json
import subprocess
import tomllib
from pathlib import Path
from types import SimpleNamespace

import cv2
import ifaddr
import pytest

from companion.cli import hotspot
from companion.config import Config, HotspotConfig
from companion.games.base.errors import BadInput
from companion.web.server import reachable_host
from tests.support.paper import printed

NAME, PASSPHRASE = '雲; "🎲" [x]', r" a\s;b:$(x) #"
ON = f"[hotspot]\nenabled = true\nname = '{NAME}'\npassphrase = {json.dumps(PASSPHRASE)}\n"


@pytest.fixture
def configured(cloudtable):
    def configured(text, *arguments):
        Path("config.toml").write_text(text, encoding="utf-8")
        return cloudtable(*arguments, "--data", ".")

    return configured


def test_the_name_and_the_passphrase_stay_text_and_go_with_the_hotspot(configured):
    assert configured(ON, "hotspot", "--root", "pi").exit_code == 0
    profile = configparser.ConfigParser(interpolation=None)
    profile.read("pi" / hotspot.PROFILE)
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode() == NAME
    assert profile["wifi-security"]["psk"] == r"\sa\\s;b:$(x)\s#"
    assert ("pi" / hotspot.PROFILE).stat().st_mode & 0o077 == 0
    assert "address=/#/203.0.113.1\n" in ("pi" / hotspot.NAME_SERVER).read_text()
    assert configured("", "hotspot", "--root", "pi").stdout == "The hotspot is off.\n"
    assert not list(Path("pi").rglob("cloudtable*"))


# A table on the hotspot and on Ethernet, which forwards as NetworkManager's shared method has it do.
ROUTER = """
ip link set dev lo up
ip link add name wlan0 up type veth peer name eth0
ip link set dev eth0 up
ip address add 203.0.113.1/24 dev wlan0
ip address add 192.168.1.5/24 dev eth0
ip route add default via 192.168.1.1
echo 1 >/proc/sys/net/ipv4/ip_forward
[ -z "$1" ] || ip rule add $1
for to in 203.0.113.1 203.0.113.8 192.168.1.20 198.51.100.1; do
    if ip route get $to from 203.0.113.7 iif wlan0 >/dev/null; then echo $to; fi
done
"""


def test_guests_reach_the_table_alone(configured):
    """The kernel is asked where a guest's packets would go, in a network namespace of the test's own."""
    configured(ON, "hotspot", "--root", "pi")
    profile = configparser.ConfigParser(interpolation=None)
    profile.read("pi" / hotspot.PROFILE)

    def reached(rule):
        command = ["unshare", "--map-root-user", "--net", "sh", "-ec", ROUTER, "router", rule]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()

    assert len(reached("")) == 4
    assert reached(profile["ipv4"]["routing-rule1"]) == ["203.0.113.1"]
    assert (profile["wifi"]["ap-isolation"], profile["ipv6"]["method"]) == ("1", "disabled")


def test_the_network_is_touched_only_when_something_has_changed(tmp_path, monkeypatch):
    asked, nmcli = tmp_path / "asked", tmp_path / "nmcli"
    nmcli.write_text(
        f'#!/bin/sh\necho "$2" >>"{asked}"\necho "$ACTIVE"\necho "$FAILS" >&2\n[ -z "$FAILS" ]\n'
    )
    nmcli.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(hotspot, "PROFILE", tmp_path / "profile")
    monkeypatch.setattr(hotspot, "NAME_SERVER", tmp_path / "names")

    def verbs(**settings):
        asked.write_text("")
        hotspot.apply(HotspotConfig(passphrase="12345678", **settings), root=None)
        return [verb for verb in asked.read_text().split() if verb in ("reload", "up")]

    assert [verbs(), verbs(enabled=True), verbs(enabled=True)] == [[], ["reload", "up"], ["up"]]
    monkeypatch.setenv("ACTIVE", hotspot._UUID)
    assert [verbs(enabled=True), verbs(enabled=True, channel=1), verbs()] == [
        [],
        ["reload", "up"],
        ["reload"],
    ]
    monkeypatch.setenv("FAILS", "No suitable device")
    with pytest.raises(BadInput, match="No suitable device"):
        verbs(enabled=True)


def test_the_card_leads_to_the_wifi_and_to_an_ip_address(configured):
    assert configured(ON, "card", "--out", "card.pdf", "--language", "ja").exit_code == 0
    (page,) = printed(Path("card.pdf").read_bytes(), dots_a_mm=5)
    height, width, _ = page.picture.shape
    for side in (page.picture, cv2.rotate(page.picture, cv2.ROTATE_180)):
        halves = side[height // 2 :, : width // 2], side[height // 2 :, width // 2 :]
        assert [cv2.QRCodeDetectorAruco().detectAndDecode(half)[0] for half in halves] == [
            r"WIFI:T:WPA;S:雲\; \"🎲\" [x];P: a\\s\;b\:$(x) #;;",
            "http://203.0.113.1/",
        ]
    assert PASSPHRASE.strip() in page.text


@pytest.mark.parametrize("host", ["raspberrypi.local", "127.0.0.1"])
def test_no_card_is_made_that_a_phone_could_not_follow(configured, host):
    result = configured(f"server.host = '{host}'", "card", "--out", "card.pdf")
    assert (result.exit_code, "Phones cannot be sent" in result.stderr) == (2, True)


def test_the_hotspots_address_is_given_once_it_is_up(monkeypatch):
    adapters, config = {"eth0": "192.168.1.5"}, Config(**tomllib.loads(ON))
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [
            SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
        ],
    )
    assert reachable_host(config) == "192.168.1.5"
    adapters["wlan0"] = "203.0.113.1"
    assert reachable_host(config) == "203.0.113.1"


def test_flags_outrank_the_file_and_the_file_the_defaults():
    in_file = Config(server={"host": "::", "port": 9000})
    configs = (Config(), in_file.listening_on(None, None), in_file.listening_on("127.0.0.1", 0))
    assert [(it.server.host, it.port) for it in configs] == [
        ("0.0.0.0", 8000),
        ("::", 9000),
        ("127.0.0.1", 0),
    ]


def test_the_settings_are_shown_without_the_passphrase(configured):
    shown = configured(ON, "config").stdout
    assert (tomllib.loads(shown)["server"]["port"], tomllib.loads(shown)["hotspot"]["name"]) == (80, NAME)
    assert "$(x)" not in shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hotspot.enabled = true", "hotspot: passphrase: is missing"),
        ("hotspot.passphrase = 'secret'", "hotspot.passphrase: must be 8 to 63"),
        ('hotspot.passphrase = "secret\\nmode=open"', "hotspot.passphrase"),
        ("hotspot.passphrase = ['secret']", "hotspot.passphrase"),
        ("hotspot.name = '雲雲雲雲雲雲雲雲雲雲雲'", "takes 33 bytes"),
        ("hotspot.address = '10.0.0.255'", "hotspot.address"),
        ('hotspot.interface = "wlan0\\n"', "hotspot.interface"),
        ("server.names = ['http://table.example.org']", "no http://"),
        ("server.port = 65536", "server.port"),
        (f"server.port = 8000\n{ON}", "port 80"),
    ],
)
def test_a_mistake_is_named(configured, text, expected):
    result = configured(text, "config")
    assert (result.exit_code, expected in result.stderr, "secret" in result.stderr) == (2, True, False)
