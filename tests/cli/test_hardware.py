"""`doctor`, `serve` and the configuration, with the real firmware behind a pseudo-terminal."""

import json
import os
from contextlib import closing

import pytest

from companion.sim.port import serial_port
from tests.support import PROJECT
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.chips import Fault, RealFirmware
from tests.support.games import wizard_header
from tests.support.hosting import NO_HARDWARE, bearer, run, running
from tests.support.serial_ports import Hub, Printer
from tests.support.waiting import until


@pytest.fixture
def board(tmp_path):
    with closing(RealFirmware(SPACES)) as board, serial_port(board) as port:
        (tmp_path / "config.toml").write_text(f'[board]\nports = ["{port}"]\nfields = 4\n')
        yield board


def test_doctor_draws_the_readers_and_fails_if_one_does(board, tmp_path):
    board.lay("c2", ntag(1))
    board.spoil("e1", Fault.MISO_HIGH)
    result = run("doctor", "--data", tmp_path)
    assert (result.returncode, result.stderr) == (1, "")
    for text in (
        "43 of 44 readers answer",
        "The reader under e1 is silent.",
        "1  S . . . X . S\n  2  . . O . . . .",
        "Pad: not attached",
    ):
        assert text in result.stdout


def test_a_card_is_enrolled_and_after_a_restart_is_played(board, tmp_path):
    flags = ("--config", tmp_path / "config.toml")
    with running("serve", tmp_path, flags=flags) as server:
        key = bearer(server.host_key)
        until(lambda: server.get("/setup/state", key).json["board"])
        server.post("/setup/state", key, json={"do": "by-board", "face": "cross"})
        until(lambda: server.get("/setup/state", key).json["task"]["plan"])
        board.lay("b1", ntag(1))
        until(lambda: server.get("/setup/state", key).json["task"]["ready"])
        server.post("/setup/state", key, json={"do": "save"})
        assert "Open its page /doctor" in run("doctor", "--data", tmp_path).stderr
    board.clear("b1")
    with running("serve", tmp_path, flags=flags) as server:
        until(lambda: server.get("/api/info").json["sensors"])
        game = server.host(wizard_header(sensors=True))
        until(lambda: server.get("/setup/state", key).json["board"] and board.log.most_fields == 4)
        # A card that is there before its square has been seen empty is taken for a leftover.
        ten_sweeps_on = board.log.looks + 440
        until(lambda: board.log.looks > ten_sweeps_on)
        board.lay("a2", ntag(1))
        assert until(lambda: game.view()["cards"]) == {"a2": {"face": "cross", "roads": "NESW", "sheets": []}}


def test_a_table_with_no_hardware_is_well(tmp_path):
    result = run("doctor", "--data", tmp_path, "--json", *NO_HARDWARE)
    report = json.loads(result.stdout)
    assert (result.returncode, {part["verdict"] for part in report["parts"].values()}) == (0, {"absent"})
    assert "[pad]" in report["parts"]["pad"]["remarks"][0]["message"]


def test_parts_that_cannot_start_are_explained_and_left_out(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text("board.ports = []\npad.enabled = true\npanel.enabled = true\n")
    (tmp_path / "RPi.py").write_text("raise RuntimeError('This module can only be run on a Raspberry Pi!')")
    off_a_pi = {**os.environ, "PYTHONPATH": str(tmp_path), "GPIOZERO_PIN_FACTORY": "none"}
    with running("serve", tmp_path, flags=("--config", config), env=off_a_pi) as server:
        parts = server.get("/doctor/report", bearer(server.host_key)).json["parts"]
    assert [parts[name]["remarks"][0]["key"] for name in ("pad", "panel")] == [
        "pad.cannot-start",
        "panel.cannot-start",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[pannel]", 'Did you mean "panel"'),
        ("[board]\nfields = 5", "board.fields"),
        ('[board]\nports = "/dev/ttyUSB0"', "board.ports"),
        ("[panel]\nenabled = true\nbuzzer = 17", "panel.buzzer: GPIO 17 is already used for panel.end_turn"),
        ("pad.enabled = true\npanel.enabled = true\npanel.declare = [10]", "already used for pad.MOSI"),
        ("[pad\n", "line 1"),
    ],
)
def test_a_mistake_in_the_configuration_is_named(cloudtable, tmp_path, text, expected):
    (tmp_path / "config.toml").write_text(text)
    result = cloudtable("doctor", "--data", tmp_path)
    assert result.exit_code == 2
    assert "config.toml" in result.stderr
    assert expected in result.stderr


def test_no_command_opens_a_port_until_the_host_chooses_it(tmp_path):
    hub, data, config = Hub(tmp_path / "dev"), tmp_path / "data", tmp_path / "config.toml"
    config.touch()
    with (
        hub.plugged("ttyUSB0", Printer(), "1-1") as printer,
        hub.plugged("ttyUSB1", PythonFirmware(SPACES), "1-2") as ours,
    ):
        listing = run("doctor", "--data", data, env=hub.env)
        assert (listing.returncode, f"{ours.name}  USB Serial" in listing.stdout) == (0, True)
        with running("serve", data, flags=("--config", config), env=hub.env) as server:
            key = bearer(server.host_key)
            _, port = until(lambda: server.get("/doctor/report", key).json["ports"])
            assert server.post("/doctor/port", json=port).status_code == 401
            assert server.post("/doctor/port", key, json={**port, "name": printer.name}).status_code == 409
            assert ours.openings == 0
            server.post("/doctor/port", key, json=port)
            until(lambda: server.get("/api/info").json["sensors"])
        assert f"On {ours.name}. 44 of 44" in run("doctor", "--data", data, env=hub.env).stdout
        assert printer.openings == 0


BREAKAGES = """
from companion.bots.seats import BotSeats
from companion.devices.cameras import VideoFile
from companion.tracking.camera_source import CameraSource

BotSeats.run = CameraSource.update = lambda *_: {}["a hand of cards".upper()]
VideoFile.run = lambda *_: __import__("cv2").no_such_thing
"""


def test_a_dead_thread_is_reported_with_its_cause_and_no_secret(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(BREAKAGES)
    (config := tmp_path / "config.toml").write_text("board.ports = []\ncamera.device = 'game.mp4'\n")
    env, log = {**os.environ, "PYTHONPATH": f"{tmp_path}{os.pathsep}{PROJECT}"}, tmp_path / "log"
    with (
        log.open("w") as errors,
        running("serve", tmp_path, flags=("--config", config), env=env, stderr=errors) as server,
    ):

        def causes(name):
            part = server.get("/doctor/report", bearer(server.host_key)).json["parts"].get(name, {})
            return {it["params"].get("thread"): it["params"].get("cause") for it in part.get("remarks", ())}

        until(lambda: len(causes("program")) == 2 and "camera" in causes("camera"))
        assert causes("program") == dict.fromkeys([None, "bots"], "KeyError, at sitecustomize.py:6")
        assert (cause := causes("camera")["camera"]).startswith("AttributeError: module 'cv2' has no")
    assert f"The camera thread has stopped: {cause}" in log.read_text()
    assert "HAND" not in log.read_text()


def test_the_doctor_takes_the_hosts_choice_of_a_port(tmp_path):
    hub, doctor = Hub(tmp_path / "dev"), ("doctor", "--data", tmp_path / "data", "--board")
    with hub.plugged("ttyUSB0", PythonFirmware(SPACES), "1-1") as ours:
        mistyped = run(*doctor, f"{ours.name}0", env=hub.env)
        assert (mistyped.returncode, "is not a port" in mistyped.stderr, ours.openings) == (2, True, 0)
        assert "44 of 44" in run(*doctor, ours.name, env=hub.env).stdout
