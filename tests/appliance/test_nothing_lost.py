import errno
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from companion.background import background
from companion.cli.folders import open_rooms
from companion.games.base.errors import BadInput
from companion.storage.calibration import Calibration
from companion.storage.database import Database
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.boxes import default_box
from tests.support.every_step import Backup, Restore, Serve, Upgrade, kill_at_steps
from tests.support.folders import fill
from tests.support.games import act, auction_header, wizard_header
from tests.support.hosting import Hosted, bearer, run, running
from tests.support.kills import kills
from tests.support.mishaps import Mishaps
from tests.support.rigs import PINS, rigged
from tests.support.scripts import script
from tests.support.waiting import until


@pytest.fixture
def mishaps(tmp_path):
    return Mishaps(tmp_path / "mishaps")


def test_power_cuts_in_play_lose_nothing_and_double_nothing(tmp_path, mishaps):
    counts = kills(tmp_path / "data", [script(1, limit=20), script(2, limit=20)], 2, seed=5, mishaps=mishaps)
    assert counts["actions"] > 0


@pytest.mark.parametrize(
    ("scene", "outcomes"),
    [
        (Serve, {"before any answer", "every answer kept"}),
        (Upgrade, {"before any answer", "every answer kept"}),
        (Backup, {"no backup", "a whole backup"}),
        (Restore, {"the old state", "the new state"}),
    ],
)
def test_a_kill_at_a_file_operation_leaves_the_old_state_or_the_new(tmp_path, mishaps, scene, outcomes):
    """An early one, the last, and a seeded few. `make bench ARGS=steps` tries them all."""

    def sample(steps):
        renames = [number for number, step in steps.items() if step.startswith("rename")]
        chance = Random(14)
        return {3, len(steps), chance.choice(list(steps)), *chance.sample(renames, len(renames) // 4)}

    assert kill_at_steps(scene(tmp_path), mishaps, sample, power_cut=scene is Serve).keys() == outcomes


def test_an_action_costs_two_syncs_and_a_look_costs_none(tmp_path, mishaps):
    with running("serve", tmp_path / "data", env=mishaps.watch(tmp_path / "data")) as server:
        game, before = server.host(auction_header()), len(mishaps.steps())
        game.view(0)
        assert mishaps.steps()[before:] == []
        game.play(act(0, "bid", power=9))
        synced = [step.rpartition("/")[2] for step in mishaps.steps()[before:] if step.startswith("sync")]
    assert synced == ["journal.sqlite3-wal", "journal.count"]


@pytest.mark.parametrize("killed", [False, True])
def test_a_backup_writes_nothing_to_the_disk_that_it_saves(tmp_path, mishaps, killed):
    """So that disk may be full or read-only. The clock may be wrong too."""
    mishaps.set_clock(-(int(time.time()) // 86400))
    fill(data := tmp_path / "disk" / "data", killed=killed)
    env = {**mishaps.watch(data.parent), "TMPDIR": str(data.parent)}
    assert "with 3 games." in run("backup", tmp_path / "table.zip", "--data", data, env=env).stdout
    # SQLite asks to write the log and to own it, and does without if it may not.
    assert [step for step in mishaps.steps() if not step.startswith(("open", "fchown"))] == []


ENROL_THEN_DIE = """
import os, pathlib, sys
from companion.storage.database import Database
from companion.storage.calibration import Calibration
Calibration(Database(pathlib.Path(sys.argv[1]))).of_box("Default").change_tags({b"1234": "tee"})
os._exit(0)
"""


def test_an_enrolment_outlives_a_power_cut_even_on_the_first_start(tmp_path, mishaps):
    (data := tmp_path / "data").mkdir()
    mishaps.switch_on(data)
    subprocess.run([sys.executable, "-c", ENROL_THEN_DIE, data / "journal"], env=mishaps.env, check=True)
    mishaps.cut_power(data)
    with closing(Database(data / "journal")) as database:
        assert default_box(Calibration(database)).tags == {b"1234": "tee"}


def test_play_waits_for_a_failing_disk_and_ignores_the_clock(tmp_path, mishaps):
    with running("serve", tmp_path / "data", env=mishaps.env) as server:
        games, dates = [], set()
        for failure, reason, days in ((errno.ENOSPC, "disk is full", 400), (errno.EROFS, "I/O error", -9000)):
            games.append(game := server.host(auction_header(), seats=(0, 1)))
            mishaps.fail_writes(failure)
            assert game.sit(2).status_code == 503
            mishaps.mend()
            assert game.sit(2).status_code == 201

            before, bid = game.view(0), act(0, "bid", power=9)
            with server.open("GET", f"/api/games/{game.id}/events", None, bearer(game.keys[0])) as stream:
                views = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
                dates.add(stream.headers["Date"][12:16])
                mishaps.set_clock(days)
                mishaps.fail_writes(failure)
                refused = game.post(0, "/actions", bid, Idempotency_Key="once")
                assert (refused.status_code, game.view(0)) == (503, before)
                assert reason in refused.json["message"]
                mishaps.mend()
                after = game.post(0, "/actions", bid, Idempotency_Key="once").json
                assert after["version"] == before["version"] + 1
                assert [next(views), next(views)] == [before, after]
        games.append(server.host(auction_header()))
        listed = server.get("/api/games", bearer(server.host_key)).json["games"]
        assert [game["id"] for game in listed] == [game.id for game in reversed(games)]
        assert (len(dates), games[0].get(0).status_code) == (2, 200)


def test_an_idle_table_writes_nothing(rooms):
    def changes():
        with rooms.database.transaction() as db:
            return db.total_changes

    with rigged(rooms, PythonFirmware(SPACES)) as table:
        game = Hosted(table.client, rooms.host_key, wizard_header(sensors=True))
        table.board.lay("b1", ntag(1))  # a stranger, so that a notice stands all the while
        table.run(2)
        before = changes()
        table.run(5)
        assert (changes(), len(game.view()["notices"])) == (before, 1)


def test_the_panel_says_when_a_press_cannot_be_saved(rooms, caplog):
    def refuse_writes(refusing):
        with rooms.database.transaction() as db:
            db.execute(f"PRAGMA query_only = {refusing}")

    with rigged(rooms) as table, background("tracker", table.tracker.run):
        game = Hosted(table.client, rooms.host_key, wizard_header(sensors=True))
        until(lambda: table.pins.pin(PINS.turn_lights[0]).state)
        refuse_writes(True)
        table.press(PINS.end_turn)
        until(lambda: "REFUSED" in table.devices.panel.sounds)
        assert game.view()["turn"] == 0
        refuse_writes(False)
        until(lambda: game.view()["turn"] == 1)
    assert len(caplog.records) == 1


def overwrite(journal, at, data):
    with journal.open("r+b") as file:
        file.seek(at)
        file.write(data)


def run_sql(journal, sql):
    """Leaves the change in the log, as a server that was killed would."""
    log = journal.with_name(f"{journal.name}-wal")
    with closing(sqlite3.connect(journal)) as db:
        db.executescript(sql)
        left = journal.read_bytes(), log.read_bytes()
    journal.write_bytes(left[0])
    log.write_bytes(left[1])


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda journal: overwrite(journal, 4 * 4096, b"\xff" * 4096), "serve.damaged"),
        (lambda journal: overwrite(journal, 0, bytes(100)), "serve.damaged"),
        (lambda journal: journal.write_bytes(b""), "serve.damaged"),
        (lambda journal: journal.write_bytes(b"S"), "serve.damaged"),
        (lambda journal: journal.write_bytes(journal.read_bytes()[:8192]), "serve.damaged"),
        (lambda journal: run_sql(journal, "DROP TABLE tags"), "serve.damaged"),
        (lambda journal: run_sql(journal, "PRAGMA user_version = 0"), "serve.damaged"),
        (lambda journal: run_sql(journal, "PRAGMA user_version = 99"), "serve.newer"),
        (lambda journal: run_sql(journal, "PRAGMA user_version = 1"), "serve.unreleased"),
    ],
)
def test_a_journal_that_cannot_be_used_is_kept_with_its_log(client, rooms, tmp_path, spoil, key):
    Hosted(client, rooms.host_key, auction_header())
    rooms.close()
    journal, log = (tmp_path / "data" / f"journal.sqlite3{ending}" for ending in ("", "-wal"))
    run_sql(journal, "INSERT INTO settings VALUES ('a', 'b')")
    spoil(journal)
    before = journal.read_bytes(), log.read_bytes()
    with pytest.raises(BadInput) as refusal:
        open_rooms(journal.parent)
    assert (refusal.value.message.key, (journal.read_bytes(), log.read_bytes())) == (key, before)
