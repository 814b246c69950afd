"""Moving a seat in mid-game, case by case. `test_who_holds_a_seat` tries the cases that are not here."""

import ctypes
import socket
import struct
import sys
import threading
from contextlib import closing

import pytest

from companion.games.registry import GAMES
from companion.hosting.journal import Entry
from companion.hosting.rooms import Rooms
from companion.web import admission
from tests.support.games import act, auction_header, wizard_header
from tests.support.hosting import key_of, running
from tests.support.in_process import MoveClock
from tests.support.waiting import until

TOKEN = "0123456789abcdef" * 2


def asked(game, seat):
    game.keys["new"] = game.ask_to_move(seat).json["token"]
    return game


def has_moved(game):
    return game.get("new").status_code == 200


def test_a_seat_moves_at_once_when_its_own_device_agrees_too(host):
    game = host(auction_header())
    stream = game.get(0, "/events")
    for _ in range(2):
        assert game.ask_to_move(0, token=TOKEN).status_code == 202
    game.keys["new"] = TOKEN
    assert key_of(game.ask_to_move(1)) == (409, "http.move-open")
    assert [game.answer_move(2, sender=sender).status_code for sender in (1, "new")] == [403, 401]
    assert [game.answer_move(seat).json["seat_move"]["awaited"] for seat in (1, 1, 2)] == [
        [0, 2],
        [0, 2],
        [0],
    ]
    last = game.answer_move(0).json
    assert (last["moved"], last["seat"], last["hand"]) == ([0], None, [])
    assert (game.get(0).status_code, game.view("new")["treasures"][0]["value"]) == (401, 22)
    assert len(list(stream.response)) == 4


def test_the_only_other_player_cannot_take_a_seat_from_a_phone_that_is_watching(host, clock):
    game = host(wizard_header(mode="dealt"))
    game.get(0, "/events")
    asked(game, 0).answer_move(1)
    assert key_of(game.answer_move(0, sender=None)) == (403, "http.device-is-live")
    clock.wait(600)
    assert not has_moved(game)


def test_the_wait_begins_again_at_the_last_sign_of_the_seats_own_device(host, clock):
    game = asked(host(wizard_header(mode="dealt")), 0)
    game.answer_move(1)
    assert key_of(game.answer_move(0, sender=None)) == (403, "http.not-for-the-moving-seat")
    clock.wait(19)
    with game.get(0, "/events"):
        clock.wait(1)
        assert game.view()["seat_move"]["awaited"] == [0]
    clock.wait(19)
    assert not has_moved(game)
    clock.wait(1)
    assert has_moved(game)


def test_every_seat_comes_back_after_every_phone_has_lost_its_token(host, clock):
    game = host(auction_header())
    hands, streams = [game.view(seat)["hand"] for seat in range(3)], []
    for seat in range(3):
        game.keys[seat] = game.ask_to_move(seat).json["token"]
        for other in set(range(3)) - {seat}:
            assert game.answer_move(other, sender=None).status_code == (403 if other < seat else 200)
            if other < seat:
                game.answer_move(other)
        clock.wait(20)
        streams.append(game.get(seat, "/events"))
    assert [game.view(seat)["hand"] for seat in range(3)] == hands


def test_a_shared_device_is_live_for_every_seat_whose_token_it_shows(host):
    game = host(auction_header())
    game.get(1, "/events", Also_Holds=game.keys[2])
    assert key_of(asked(game, 0).answer_move(2, sender=None)) == (403, "http.device-is-live")


@pytest.mark.parametrize("objector", [0, 2, None, "asker"])
def test_anyone_can_refuse_in_the_wait_and_an_old_yes_does_not_count_again(host, clock, objector):
    game = asked(host(auction_header()), 0)
    number = game.answer_move(1).json["seat_move"]["number"]
    game.answer_move(2)
    clock.wait(19)
    if objector == "asker":
        for token, stays in ((TOKEN, True), (game.keys["new"], False)):
            body = {"code": game.code, "token": token}
            door = game.client.post(f"/api/games/{game.id}/moves/withdrawals", json=body).json
            assert bool(door["seat_move"]) == stays
    else:
        game.answer_move(objector, agree=False)
    game.ask_to_move(0)
    assert game.answer_move(2, number=number).json["seat_move"]["awaited"] == [1, 2]
    clock.wait(60)
    assert (game.get(0).status_code, has_moved(game)) == (200, False)


def test_a_move_needs_the_code_and_a_game_that_has_started(client, host):
    game = host(auction_header(), seats=[0])
    assert key_of(game.ask_to_move(0)) == (409, "http.ask-the-host")
    assert client.post(f"/api/games/{game.id}/moves", json={"code": "AAAA", "seat": 0}).status_code == 401


def test_a_guest_with_no_phone_keeps_the_cover_after_a_bot_has_stood_in(host, clock):
    game = host(auction_header(), seats=[1, 2])
    game.arrange({"was": 0, "no_phone": True}, {"was": 1}, {"was": 2})
    game.sit(0)
    game.post(0, "/bots", {"seat": 0, "bot": "greedy"})
    assert [game.answer_move(seat).json["bots"][0] for seat in (1, 2)] == [None, "greedy"]
    assert game.post(None, "/votes", act(0, "vote", choice="draw")).status_code == 403
    asked(game, 0)
    for seat in (1, 2):
        game.answer_move(seat)
    clock.wait(20)
    assert game.view("new")["no_phone"] == [True, False, False]


def test_a_restart_gives_the_whole_wait_again(host, rooms, clock, tmp_path):
    game = asked(host(wizard_header(mode="dealt")), 0)
    game.answer_move(1)
    clock.wait(19)
    rooms.close()
    with closing(Rooms(tmp_path / "data", GAMES)) as reopened:
        clock, room = MoveClock(reopened), reopened.get(game.id)
        clock.wait(19)
        assert room.seat_of(game.keys["new"]) is None
        clock.wait(1)
        assert room.seat_of(game.keys["new"]) == 0


def test_moves_that_the_first_release_stored_end_as_they_did(host, rooms, tmp_path):
    game = host(auction_header(), seats=[0])
    game.arrange({"was": 0}, {"was": 1, "bot": "greedy"}, {"was": 2, "bot": "greedy"})
    stored = []
    for device, answers in (("kept", (True, True)), ("refused", (True, False))):
        to = {"device": device, "no_phone": False, "bot": None, "seed": None}
        stored.append(Entry("move", {"seat": 0, "to": to}))
        stored += [Entry("move-answer", {"seat": seat, "agree": it}) for seat, it in enumerate(answers, 1)]
    snapshot = rooms.get(game.id).snapshot
    for entry in stored:
        snapshot = snapshot.after(entry)
    assert (snapshot.seating.seat_of("kept"), snapshot.seating.moved, snapshot.seating.move) == (
        0,
        (0,),
        None,
    )


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/actions", act(0, "end")),
        ("/presses", act(0, "end")),
        ("/votes", act(0, "vote", choice="draw")),
        ("/motions", act(0, "correct", mana=[1, 0])),
        ("/bots", {"seat": 1, "bot": "greedy"}),
    ],
)
def test_a_device_that_loses_its_seat_while_its_request_waits_changes_nothing(
    host, rooms, clock, monkeypatch, route, body
):
    game = asked(host(wizard_header(mode="dealt")), 0)
    game.answer_move(1)
    answers, waiting, change = [], threading.Event(), admission.Sender.change
    monkeypatch.setattr(admission.Sender, "change", lambda *given: waiting.set() or change(*given))
    request = threading.Thread(target=lambda: answers.append(game.post(0, route, body)))
    with rooms.get(game.id).locked():
        request.start()
        assert waiting.wait(30)
        clock.wait(20)
        version = game.view()["version"]
    request.join()
    assert (answers[0].status_code, game.view()["version"]) == (401, version)


def vanish(connection):
    """Has the kernel drop all that arrives for this socket, as if its phone had left the network."""
    so_attach_filter, return_nothing = 26, ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(return_nothing))
    connection.setsockopt(socket.SOL_SOCKET, so_attach_filter, program)


@pytest.mark.skipif(sys.platform != "linux", reason="Socket filters are Linux's")
def test_the_server_notices_a_phone_that_has_vanished_and_moves_its_seat(tmp_path):
    with running("serve", tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as phone:
        game = server.host(wizard_header(mode="dealt"))
        request = f"GET /api/games/{game.id}/events HTTP/1.1\r\nAuthorization: Bearer {game.keys[0]}\r\n"
        phone.sendall(f"{request}Host: 127.0.0.1\r\n\r\n".encode())
        assert phone.recv(12) == b"HTTP/1.1 200"
        vanish(phone)
        assert asked(game, 0).answer_move(1).json["seat_move"]["awaited"] == [0]
        until(lambda: game.view()["seat_move"]["awaited"] == [])
        assert not has_moved(game)
        until(lambda: has_moved(game))
