"""`serve` opens the host's page on a desktop, and nowhere else."""

import os
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from companion.cli.browser import is_on_a_desktop
from tests.support.hosting import running
from tests.support.waiting import until

SIGNS = ("DISPLAY", "WAYLAND_DISPLAY", "NOTIFY_SOCKET", "SYSTEMD_EXEC_PID", "SSH_CONNECTION")


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {"DISPLAY": ":0"}, True),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0", "SYSTEMD_EXEC_PID": "1"}, True),
        ("linux", {"SSH_CONNECTION": "set"}, False),
        ("linux", {"DISPLAY": ":0", "NOTIFY_SOCKET": "set"}, False),
        ("linux", {"DISPLAY": ":0", "SYSTEMD_EXEC_PID": "OWN"}, False),
        ("darwin", {}, True),
        ("win32", {"SSH_CONNECTION": "set"}, False),
    ],
)
def test_a_desktop_is_told_from_a_service_and_a_remote_shell(monkeypatch, platform, variables, expected):
    for name in SIGNS:
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value.replace("OWN", str(os.getpid())))
    monkeypatch.setattr("sys.platform", platform)
    assert is_on_a_desktop() == expected


def test_the_browser_gets_the_key_from_a_private_file_and_has_no_terminal(tmp_path):
    browser, noted = tmp_path / "browser", tmp_path / "noted"
    browser.write_text(
        f'#!/bin/sh\necho "$1 ${{TERM:-none}}" > "{noted}.part"; mv "{noted}.part" "{noted}"\n'
    )
    browser.chmod(0o755)
    env = {name: value for name, value in os.environ.items() if name not in (*SIGNS, "CLOUDTABLE_NO_BROWSER")}
    env |= {"DISPLAY": ":stand-in", "BROWSER": str(browser), "HOME": str(tmp_path), "TERM": "xterm"}
    with running("serve", tmp_path / "data", env=env) as server:
        until(noted.exists)
        address, terminal = noted.read_text().split()
        page = Path(url2pathname(urlsplit(address).path))
        assert (server.host_key in address, terminal, page.parent.stat().st_mode & 0o077) == (
            False,
            "none",
            0,
        )
        assert f"url=http://127.0.0.1:{server.port}/#key={server.host_key}" in page.read_text()
    assert not page.parent.exists()
