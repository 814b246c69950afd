"""A game that is only a folder and a name in the registry gets all that the other games get."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.games.registry import GAMES
from tests.games.nim.game import NIM
from tests.support.games import act
from tests.support.hosting import key_of, run, running
from tests.support.third_game import environment_with_nim
from tests.support.waiting import until

HEADER = {"format": 1, "game": "nim", "players": ["Aki", "Hal"], "stones": 8}


@pytest.fixture(scope="module")
def with_nim(tmp_path_factory):
    return environment_with_nim(tmp_path_factory.mktemp("program"))


def test_a_person_and_a_bot_play_it_through_a_restart_and_its_record_replays(with_nim, tmp_path):
    with running("serve", tmp_path / "data", env=with_nim) as server:
        game = server.host(HEADER, seats=[0])
        assert game.arrange({"was": 0}, {"was": 1, "bot": "strong"}).json["started"]
        game.play(act(0, "take", stones=1))
        until(lambda: game.view(0)["legal"])
    with running("serve", tmp_path / "data", env=with_nim) as game.client:
        assert game.view(0)["stones"] == 4
        game.play(act(0, "take", stones=2))
        assert until(lambda: game.view(0)["winners"]) == [1]
        (tmp_path / "nim.jsonl").write_bytes(game.get(0, "/record").data)
    summary = json.loads(run("replay", tmp_path / "nim.jsonl", "--json", env=with_nim).stdout)
    assert summary == {"over": True, "winners": [1], "turn": None, "stones": 0}
    assert "Hal won." in run("replay", tmp_path / "nim.jsonl", env=with_nim).stdout


def test_its_bots_can_be_simulated(with_nim, tmp_path):
    flags = ("--game", "nim", "--bots", "strong,greedy", "--games", 8, "--chart", tmp_path / "nim.svg")
    found = json.loads(run("simulate", *flags, "--json", env=with_nim).stdout)
    assert [(bot["bot"], bot["wins"]) for bot in found["bots"]] == [("strong", 8), ("greedy", 0)]
    assert found["length"] == {"unit": "actions", "mean": 4.5, "games": {"4": 4, "5": 4}}


def test_a_game_without_bots_seats_none(host, monkeypatch):
    monkeypatch.setitem(GAMES, "nim", replace(NIM, bots=None))
    game = host(HEADER, seats=[0])
    assert key_of(game.arrange({"was": 0}, {"was": 1, "bot": "greedy"})) == (409, "http.no-bots")
    game.sit(1)
    assert key_of(game.post(1, "/bots", {"seat": 1, "bot": "greedy"})) == (409, "http.no-bots")


def test_a_game_without_bots_is_not_simulated(monkeypatch):
    monkeypatch.setitem(GAMES, "rlyeh", replace(GAMES["rlyeh"], bots=None))
    refused = CliRunner().invoke(main, ["simulate", "--game", "rlyeh", "--bots", "greedy,greedy,greedy"])
    assert (refused.exit_code, "rlyeh has no bots" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("route", "body", "refusal"),
    [
        ("/keeping", {"seat": 0, "keep": True}, (409, "http.nothing-to-pass")),
        ("/motions", act(0, "take-back"), (400, "input.at")),
    ],
)
def test_what_a_game_does_not_offer_is_refused(host, monkeypatch, route, body, refusal):
    monkeypatch.setitem(GAMES, "nim", NIM)
    assert key_of(host(HEADER).post(0, route, body)) == refusal
