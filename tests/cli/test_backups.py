import os
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from companion.storage.calibration import Calibration
from tests.support.boxes import default_box
from tests.support.games import act, auction_header
from tests.support.hosting import Hosted

BESIDE = {
    "config.toml": b"format = 1",
    "editions/雲.toml": b"name = 'x'",
    "evidence/000000001-a.jpg": b"jpeg",
}


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def game(cloudtable, client, rooms):
    """Backed up to backup.zip while its server was running."""
    game = Hosted(client, rooms.host_key, auction_header())
    game.play(act(0, "bid", power=9))
    default_box(Calibration(rooms.database)).change_tags({b"1234": "tee"})
    for name, data in BESIDE.items():
        Path("data", name).parent.mkdir(exist_ok=True)
        Path("data", name).write_bytes(data)
    assert "with 1 game." in cloudtable("backup", "backup.zip", "--data", "data").stdout
    return game


def test_a_backup_brings_back_games_keys_and_lessons(cloudtable, game):
    assert Path("backup.zip").stat().st_mode & 0o077 == 0
    assert cloudtable("restore", "backup.zip", "--data", "new #1?").exit_code == 0
    assert {path.stat().st_mode & 0o077 for path in Path("new #1?").rglob("*")} == {0}
    assert {name: Path("new #1?", name).read_bytes() for name in BESIDE} == BESIDE
    with closing(Rooms(Path("new #1?"), GAMES)) as rooms:
        room = rooms.get(game.id)
        assert (rooms.host_key, room.seat_of(game.keys[1])) == (game.keys[None], 1)
        assert (room.snapshot.view(0), default_box(Calibration(rooms.database)).tags) == (
            game.view(0),
            {b"1234": "tee"},
        )


def test_a_restore_waits_for_the_server_and_sets_aside_what_it_replaces(cloudtable, game, rooms):
    assert "Stop it first" in cloudtable("restore", "backup.zip", "--data", "data").stderr
    rooms.close()
    Path("data/journal.sqlite3").write_text("damaged")
    Path("data/journal.sqlite3-wal").write_text("its log")
    assert "damaged" in cloudtable("backup", "other.zip", "--data", "data").stderr
    owner = 4242 if os.geteuid() == 0 else os.geteuid()
    os.chown("data", owner, -1)
    for number in (1, 2):
        assert f"before-restore-{number}" in cloudtable("restore", "backup.zip", "--data", "data").stdout
    assert [Path(f"data/before-restore-1/journal.sqlite3{it}").read_text() for it in ("", "-wal")] == [
        "damaged",
        "its log",
    ]
    assert {Path("data", name).stat().st_uid for name in ("journal.sqlite3", *BESIDE)} == {owner}


def zipped(members):
    with zipfile.ZipFile("bad.zip", "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_a_bad_backup_changes_nothing(cloudtable, game, rooms):
    rooms.close()
    before, whole = contents("data"), Path("backup.zip").read_bytes()
    journal = before[Path("data/journal.sqlite3")]
    with closing(sqlite3.connect("newer")) as db:
        db.execute("PRAGMA user_version = 99")
    with closing(sqlite3.connect("unreleased")) as db:
        db.execute("PRAGMA user_version = 1")
    for make, expected in (
        (lambda: None, "cannot be read"),
        (lambda: Path("bad.zip").write_bytes(whole[:-30]), "not a whole backup"),
        (lambda: Path("bad.zip").write_bytes(whole[:99] + bytes(9) + whole[108:]), "not a whole backup"),
        (lambda: zipped({"host.key": "key"}), "not a whole backup"),
        (lambda: zipped({"journal.sqlite3": ""}), "not a whole backup"),
        (lambda: zipped({"journal.sqlite3": journal[:5000]}), "not a whole backup"),
        (lambda: zipped({"journal.sqlite3": journal, "editions/../../x": ""}), "not a whole backup"),
        (lambda: zipped({"journal.sqlite3": Path("newer").read_bytes()}), "newer cloudtable"),
        (lambda: zipped({"journal.sqlite3": Path("unreleased").read_bytes()}), "journal of version 1"),
    ):
        make()
        result = cloudtable("restore", "bad.zip", "--data", "data")
        assert (result.exit_code, expected in result.stderr, contents("data")) == (2, True, before)


def test_a_backup_overwrites_nothing_and_follows_no_link(cloudtable, game):
    assert "exists already" in cloudtable("backup", "backup.zip", "--data", "data").stderr
    assert "no journal" in cloudtable("backup", "other.zip", "--data", "elsewhere").stderr
    assert "cannot be written" in cloudtable("backup", "no/other.zip", "--data", "data").stderr
    Path("data/editions/link.toml").symlink_to(Path("backup.zip").absolute())
    assert "link.toml is not in the backup" in cloudtable("backup", "other.zip", "--data", "data").stderr
    assert set(zipfile.ZipFile("other.zip").namelist()) == {"journal.sqlite3", "host.key", *BESIDE}


def test_a_name_that_is_not_utf_8_comes_back_as_it_was(cloudtable, game):
    name = os.fsdecode("editions/表 100%.toml".encode("shift_jis"))  # its second byte is a backslash
    Path("data", name).write_text("mine")
    assert cloudtable("backup", "other.zip", "--data", "data").stderr == ""
    cloudtable("restore", "other.zip", "--data", "new")
    assert Path("new", name).read_text() == "mine"


def test_the_appliances_configuration_is_saved_and_put_back(cloudtable, game, monkeypatch):
    (config := Path("etc.toml")).write_text("# as it was")
    with monkeypatch.context() as appliance:
        appliance.setenv("CLOUDTABLE_CONFIG", "etc.toml")
        cloudtable("backup", "other.zip", "--data", "data")
        config.write_text("# as a new installation has it")
        config.chmod(0o640)
        os.chown(config, -1, group := 4242 if os.geteuid() == 0 else os.getegid())
        assert "back in etc.toml" in cloudtable("restore", "other.zip", "--data", "pi").stdout
    assert (config.read_text(), config.stat().st_mode & 0o777) == ("# as it was", 0o640)
    assert config.stat().st_gid == group
    assert "new installation" in Path("pi/before-restore-1/replaced-outside-config.toml").read_text()

    assert "laptop/outside-config.toml" in cloudtable("restore", "other.zip", "--data", "laptop").stderr
    assert Path("laptop/outside-config.toml").read_text() == "# as it was"
    assert Path("laptop/config.toml").read_bytes() == BESIDE["config.toml"]


def test_a_backup_that_hides_a_member_is_not_whole(cloudtable, game):
    whole = bytearray(Path("backup.zip").read_bytes())
    whole[whole.index(b"PK\1\2") + 33] ^= 4  # the first member's comment now swallows the others
    Path("bad.zip").write_bytes(whole)
    assert zipfile.ZipFile("bad.zip").namelist() == ["journal.sqlite3"]
    assert "not a whole backup" in cloudtable("restore", "bad.zip", "--data", "new").stderr


def test_a_system_without_nameless_files_makes_the_same_backup(cloudtable, game, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE")
    cloudtable("backup", "other.zip", "--data", "data")
    assert zipfile.ZipFile("other.zip").namelist() == zipfile.ZipFile("backup.zip").namelist()
    assert Path("other.zip").stat().st_mode & 0o077 == 0
