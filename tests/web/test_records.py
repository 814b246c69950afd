"""The dispute desk opens a saved record."""

import json

import pytest

from tests.support.disputes import WHOLE_GAME
from tests.support.games import auction_header, cast, place, wizard_header
from tests.support.hosting import bearer


def as_file(*lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines)


@pytest.fixture
def ask(client, rooms):
    return lambda record, **question: client.post(
        "/api/desk/record",
        query_string={"question": json.dumps(question)},
        data=record,
        headers=bearer(rooms.host_key),
    )


@pytest.mark.parametrize("question", [{}, {"moment": 9}, {"moment": 9, "tries": [cast(0, "thorn", at="b1")]}])
def test_a_record_gets_the_report_that_its_hosted_game_gets(host, ask, question):
    (game := host(wizard_header())).play(*WHOLE_GAME)
    saved = game.get(None, "/record").text.replace("\n", "\r\n").encode("utf-8-sig")
    assert ask(saved, **question).json | {"evidence": None, "evidence_missing": False} == (
        game.post(None, "/desk", question).json
    )


@pytest.mark.parametrize(
    ("record", "status", "said"),
    [
        ("", 400, "is empty"),
        (as_file(wizard_header()) + "\n{", 400, "line 3"),
        (as_file(wizard_header(), {"seat": 0, "do": "fly"}), 400, "line 2"),
        (as_file(wizard_header(), *WHOLE_GAME[:2], place(1, "d4", "EW")), 409, "Line 4 breaks rule W5"),
        (as_file(auction_header()), 409, "is for the wizard game"),
    ],
    ids=["empty", "cut short", "unknown action", "illegal", "auction"],
)
def test_a_record_that_cannot_be_opened_is_explained_with_its_line(ask, record, status, said):
    answer = ask(record)
    assert (answer.status_code, said in answer.json["message"]) == (status, True)


def test_only_the_host_may_ask(client):
    assert client.post("/api/desk/record", data=as_file(wizard_header())).status_code == 401
