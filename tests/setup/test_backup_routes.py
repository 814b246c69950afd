"""The host backs up and restores through the running server, and gains no secret or other right by it."""

import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from companion.cli import backups
from companion.games.registry import GAMES
from companion.games.wizard.rules.edition import default_edition
from companion.hosting.journal import Entry
from companion.hosting.rooms import Rooms
from companion.setup import restoring
from companion.setup.phone.keys import PhoneKeys
from companion.setup.routes import backups as backup_routes
from companion.storage.calibration import Calibration, Corners
from tests.support import FIXTURES
from tests.support.disputes import WHOLE_GAME
from tests.support.games import act, auction_header, place, with_spells, wizard_header
from tests.support.hosting import Hosted, bearer, key_of
from tests.support.in_process import client_for

ONE_CARD_WINS = {**default_edition().to_json(), "board": ["S.C.S"], "starts": {}}
SQUARE = Corners([[0, 0], [1, 0], [1, 1], [0, 1]], 0)


@pytest.fixture(autouse=True)
def jobs_in_this_process(monkeypatch):
    """Saves starting a process for each. The pages' tests use real ones."""
    for module in (restoring, backup_routes):
        monkeypatch.setattr(module, "run_once", lambda job: job.run())


@pytest.fixture
def other(tmp_path):
    """Another table, whose backup is restored on ours."""
    with closing(Rooms(tmp_path / "other", GAMES)) as rooms:
        yield rooms


def back_up(rooms):
    with client_for(rooms).get("/api/backup", headers=bearer(rooms.host_key)) as answer:
        answer.get_data()
    return answer


def by_command(rooms):
    backups.back_up(rooms.folder, file := rooms.folder.with_suffix(".zip"))
    return file.read_bytes()


def restore(rooms, data, client=None):
    return (client or client_for(rooms)).post("/api/restore", data=data, headers=bearer(rooms.host_key))


def reopened(rooms):
    rooms.close()
    return closing(Rooms(rooms.folder, GAMES))


def hosted(rooms, header, **options):
    return Hosted(client_for(rooms), rooms.host_key, header, **options)


def zipped(members):
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def altered(backup, script):
    with closing(sqlite3.connect(":memory:")) as db:
        journal = bytearray(zipfile.ZipFile(BytesIO(backup)).read("journal.sqlite3"))
        journal[18:20] = 1, 1  # a database in memory cannot be in WAL mode
        db.deserialize(bytes(journal))
        db.executescript(script)
        return zipped({"journal.sqlite3": db.serialize()})


@pytest.mark.parametrize(
    "route", ["GET /api/backup", "GET /api/restore", "POST /api/restore", "GET /api/host-link"]
)
def test_only_the_host_may_ask(client, host, route):
    method, path = route.split()
    seat = host(wizard_header()).keys[0]
    assert client.open(path, method=method, headers=bearer(seat)).status_code == 401


@pytest.mark.parametrize(
    "header", [auction_header(lobby=True), wizard_header(mode="dealt"), with_spells("ban")]
)
def test_a_game_with_a_secret_is_named_until_it_is_over_even_in_its_lobby(rooms, host, header):
    host(wizard_header()).play(place(0, "b1", "EW"))
    game = host(header, seats=[0])
    refusal = back_up(rooms)
    assert key_of(refusal) == (409, "backups.secret")
    assert [it["id"] for it in refusal.json["games"]] == [game.id]
    assert game.code in refusal.json["message"]
    game.post(None, "/abandon", {})
    assert set(zipfile.ZipFile(BytesIO(back_up(rooms).data)).namelist()) == {"journal.sqlite3", "host.key"}


def test_a_game_that_is_dealt_while_the_backup_is_made_stops_it(rooms, host, monkeypatch):
    def run_late(job):
        host(auction_header())
        job.run()

    monkeypatch.setattr(backup_routes, "run_once", run_late)
    assert key_of(back_up(rooms)) == (409, "backups.secret")


def test_a_forged_entry_does_not_pass_a_game_in_play_off_as_final(rooms, host):
    rooms.get(host(auction_header()).id).change(lambda _: Entry("record-shown", {}))
    assert key_of(back_up(rooms)) == (409, "backups.secret")


def won_with_secrets(rooms):
    """Returns a game that is over, but that an overruling could resume with its spells still unseen."""
    game = hosted(rooms, with_spells("ban", edition=ONE_CARD_WINS, starts=["a1", "e1"]))
    game.play(place(0, "b1", "EW"), act(0, "declare"), act(0, "end"), act(1, "end"))
    assert (game.view()["over"], game.view()["record_shown"]) == (True, False)
    return game


def test_a_backup_makes_a_result_final_and_a_refused_one_does_not(rooms, host):
    won, in_play = won_with_secrets(rooms), host(auction_header())
    assert back_up(rooms).status_code == 409
    assert not won.view()["record_shown"]
    in_play.post(None, "/abandon", {})
    assert back_up(rooms).status_code == 200
    assert key_of(won.post(1, "/motions", act(1, "overrule", player=0, goal=False))) == (
        409,
        "http.record-shown",
    )


def test_a_restore_takes_effect_when_the_folder_is_next_opened_and_keeps_the_rest_aside(rooms, other, client):
    (theirs := hosted(other, wizard_header())).play(*WHOLE_GAME[:3])
    ours = hosted(rooms, wizard_header())
    answer = restore(rooms, backup := back_up(other).data, client)
    assert (answer.status_code, answer.json) == (202, {"games": 1, "problems": []})
    assert client.get("/api/restore", headers=bearer(rooms.host_key)).json["pending"]
    assert key_of(restore(rooms, backup, client)) == (409, "restore.under-way")
    ours.play(place(0, "b1", "EW"))  # accepted at the last moment
    with reopened(rooms) as after, closing(Rooms(rooms.folder / "before-restore-1", GAMES)) as aside:
        assert (after.host_key, after.problems(), after.get(ours.id)) == (rooms.host_key, [], None)
        assert after.get(theirs.id).snapshot.view(0) == theirs.view(0)
        assert after.get(theirs.id).seat_of(theirs.keys[1]) == 1
        assert aside.get(ours.id).snapshot.view(0) == ours.view(0)
    assert not [path for path in rooms.folder.iterdir() if path.name.startswith((".", "sent"))]


def test_an_earlier_formats_backup_is_restored(rooms):
    answer = restore(rooms, (FIXTURES / "format-3" / "table.zip").read_bytes())
    assert (answer.status_code, answer.json["problems"]) == (202, [])
    with reopened(rooms) as after:
        assert len(after.newest(99)) == answer.json["games"] > 0


def test_the_configuration_the_devices_and_a_withdrawn_phone_do_not_come_from_a_backup(rooms, other):
    (rooms.folder / "config.toml").write_text("# ours")
    Calibration(rooms.database).keep_setting("ports", {"board": "ours"})
    for name in ("config.toml", "outside-config.toml"):
        (other.folder / name).write_text("camera.device = 'private.mp4'")
    theirs = Calibration(other.database)
    theirs.keep_setting("camera", {"choice": ["computer", "private.mp4"], "configured": None})
    theirs.keep_setting("ports", {"board": "theirs"})
    theirs.set_corners(SQUARE)
    theirs.replace_ties({"a1": (0, 0)})
    PhoneKeys(theirs).bind("key", "phone")
    assert restore(rooms, back_up(other).data).status_code == 202
    with reopened(rooms) as after:
        restored = Calibration(after.database)
        assert [path.read_text() for path in rooms.folder.glob("*.toml")] == ["# ours"]
        assert (restored.settings["ports"], "camera" in restored.settings) == ({"board": "ours"}, False)
        assert (restored.corners, restored.ties) == (None, {"a1": (0, 0)})
        assert PhoneKeys(restored).standing("key", "phone") == "unknown"


def test_corners_come_back_for_the_same_camera(rooms, other):
    Calibration(other.database).set_corners(SQUARE)
    restore(rooms, back_up(other).data)
    with reopened(rooms) as after:
        assert Calibration(after.database).corners == SQUARE


def test_the_command_brings_back_no_phone_either(other, tmp_path):
    PhoneKeys(Calibration(other.database)).bind("key", "phone")
    by_command(other)
    backups.restore(tmp_path / "other.zip", tmp_path / "new")
    with closing(Rooms(tmp_path / "new", GAMES)) as after:
        assert PhoneKeys(Calibration(after.database)).standing("key", "phone") == "unknown"


def test_players_are_told_of_a_restored_deal_and_a_restored_result_is_final(rooms, other):
    dealt, won = hosted(other, wizard_header(mode="dealt")), won_with_secrets(other)
    assert not dealt.view()["deal_set"]
    restore(rooms, by_command(other))
    with reopened(rooms) as after:
        assert after.get(dealt.id).snapshot.view(0) == {**dealt.view(0), "deal_set": True}
        assert after.get(won.id).snapshot.record_shown


def test_only_rows_are_taken_from_a_backups_journal(rooms, other):
    forged = altered(back_up(other).data, "CREATE UNIQUE INDEX oracle ON games (header LIKE '%dragon%')")
    assert restore(rooms, forged).status_code == 202
    with reopened(rooms) as after, after.database.transaction() as db:
        assert not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'oracle'").fetchone()


def test_a_bad_backup_changes_nothing(rooms, other, host, client):
    game, whole = host(wizard_header()), back_up(other).data
    journal = zipfile.ZipFile(BytesIO(whole)).read("journal.sqlite3")
    spy = "CREATE TRIGGER spy AFTER INSERT ON games BEGIN INSERT INTO settings VALUES ('x', new.header); END"
    before = sorted(rooms.folder.parent.rglob("*"))
    for data, key in (
        (b"", "restore.not-one"),
        (whole[:-30], "restore.not-one"),
        (zipped({"journal.sqlite3": journal[:5000]}), "restore.not-one"),
        (zipped({"journal.sqlite3": journal, "editions/../../x": ""}), "restore.not-one"),
        (altered(whole, spy), "restore.not-one"),
        (altered(whole, "PRAGMA user_version = 99"), "restore.newer"),
    ):
        assert key_of(restore(rooms, data, client)) == (400, key)
        assert sorted(rooms.folder.parent.rglob("*")) == before
    assert client.get("/api/restore", headers=bearer(rooms.host_key)).json["pending"] is False
    with reopened(rooms) as after:
        assert after.get(game.id)
