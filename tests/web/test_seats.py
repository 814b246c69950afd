import json
from contextlib import closing

import pytest

from companion.games.registry import GAMES
from companion.hosting import rooms as folder
from companion.hosting.rooms import Rooms
from companion.web.errors import Refused
from companion.web.guessing import FREE_GUESSES, SECONDS_A_GUESS, GuessLimiter, WrongCode
from tests.support.games import NAMES, act, auction_header, bids, place, wizard_header
from tests.support.hosting import bearer, key_of

SHUFFLED = {"format": 1, "game": "rlyeh", "players": NAMES[:3], "lobby": True}
TOKEN = "0123456789abcdef" * 2


def was(*seats):
    return [{"was": seat} for seat in seats]


def test_a_guest_brings_a_name_until_the_game_starts(host):
    game = host(wizard_header(3, lobby=True), seats=[])
    assert game.sit(0, name="<b>ハナ</b>").status_code == 201
    assert key_of(game.sit(1, name="<B>ﾊﾅ</B>")) == (409, "http.name-taken")
    assert [game.sit(1, name=name).status_code for name in ("", "a\nb", "x" * 61, 7)] == [400] * 4
    assert game.view()["names"] == ["<b>ハナ</b>", "Bo", "ちひろ"]
    assert key_of(host(wizard_header(table_screen=True), seats=[]).sit(0, name="Eli")) == (
        409,
        "http.started",
    )


def test_a_device_that_brings_its_token_can_ask_twice(host):
    game = host(wizard_header(), seats=[])
    assert [game.sit(0, token=TOKEN).json["token"] for _ in range(2)] == [TOKEN, TOKEN]
    assert game.view(0)["version"] == 1
    assert key_of(game.sit(1, token=TOKEN)) == (409, "http.token-in-use")
    assert game.sit(1, token="short").status_code == 400


def test_tokens_and_open_streams_follow_their_people_through_a_new_order(host):
    game = host(auction_header(lobby=True))
    stream = game.get(0, "/events")
    game.arrange(*was(1, 2, 0))
    game.post(None, "/start", {})
    views = [json.loads(next(stream.response).removeprefix(b"data: ")) for _ in range(3)]
    assert [view["seat"] for view in views] == [0, 2, 2]
    assert (views[-1]["names"], views[-1]["set_aside"]) == (["Bo", "ちひろ", "Aki"], None)
    assert game.view(1)["set_aside"]
    assert key_of(game.arrange(*was(0, 1, 2))) == (409, "http.started")


@pytest.mark.parametrize("change", [{"free": True}, {"no_phone": True}])
def test_a_freed_seat_ends_its_stream_and_its_token(host, change):
    game = host(auction_header(lobby=True))
    stream = game.get(0, "/events")
    assert game.arrange({"was": 0, **change}, *was(1, 2)).json["taken"] == [False, True, True]
    assert (len(list(stream.response)), game.get(0).status_code) == (1, 401)


def test_seats_are_added_and_the_deal_fits_them(host):
    game = host(SHUFFLED)
    view = game.arrange(*was(0, 1, 2), {"name": "Dóra"}).json
    assert (len(view["trumps"]), view["taken"][3], view["deal_set"]) == (4, False, False)


@pytest.mark.parametrize(
    ("seats", "by_seat", "said"),
    [
        (was(0, 0, 1), {}, "listed twice"),
        (was(0, 1, 3), {}, "no seat 3"),
        (was(0, 1), {}, "3 to 5 players"),
        ([*was(0, 1, 2), {}], {}, "needs a name"),
        (was(0, 1, 2), {"trumps": ["text", "usurp", "rebid"]}, "companion deals"),
        (was(0, 1, 2), {"starts": ["a1"]}, "unknown key"),
    ],
)
def test_a_line_up_that_cannot_be_is_explained(host, seats, by_seat, said):
    answer = host(SHUFFLED).arrange(*seats, **by_seat)
    assert answer.status_code == 400
    assert said in answer.json["message"]


@pytest.mark.parametrize(
    ("seats", "trumps"),
    [
        (was(1, 0, 2, 3), ["text", "usurp", "rebid", "refuse"]),
        (was(3, 1, 0), ["refuse", "text", "usurp"]),
        ([{"name": "Eli"}, *was(0, 1, 2, 3)], ["seventeen", "usurp", "text", "rebid", "refuse"]),
        ([*was(0, 2), {"name": "Eli"}], ["usurp", "rebid", "text"]),
        (was(0, 2, 3), ["text", "rebid", "refuse"]),
    ],
)
def test_printed_trumps_follow_their_players(host, seats, trumps):
    header = {
        **SHUFFLED,
        "players": NAMES[:4],
        "mode": "printed",
        "trumps": ["usurp", "text", "rebid", "refuse"],
    }
    assert [it["trump"] for it in host(header).arrange(*seats).json["trumps"]] == trumps


def test_a_line_up_may_give_null_for_the_keys_of_both_games(host):
    assert host(SHUFFLED).arrange(*was(0, 1, 2), starts=None, trumps=None).status_code == 200


def test_only_the_host_arranges_and_only_what_it_has_seen(host):
    game = host(wizard_header(lobby=True))
    lineup = {"version": 2, "seats": was(1, 0), "starts": ["a7", "g1"]}
    assert [game.post(sender, "/lineup", lineup).status_code for sender in (0, None, None)] == [403, 200, 409]
    assert json.loads(game.get(None, "/record").text) == wizard_header(lobby=True, starts=["a7", "g1"]) | {
        "players": ["Bo", "Aki"]
    }


def test_the_table_screen_acts_for_a_seat_with_no_phone(host):
    game = host(wizard_header(), seats=[1])
    assert game.arrange({"was": 0, "no_phone": True}, *was(1)).json["started"]
    assert game.post(None, "/actions", place(0, "b1", "EW")).status_code == 200
    assert game.post(None, "/presses", act(0, "end")).status_code == 200
    assert [game.post(None, route, act(1, "end")).status_code for route in ("/actions", "/presses")] == [
        403
    ] * 2


def test_but_for_nothing_that_could_tell_it_a_secret(host):
    game = host(auction_header(("usurp", "text", "rebid")), seats=[1, 2])
    assert not game.arrange({"was": 0, "no_phone": True}, *was(1, 2)).json["started"]
    game.sit(0)
    assert game.post(None, "/actions", act(0, "keep")).json["hand"] == []
    game.play(act(1, "bid", power=4))
    assert key_of(game.post(None, "/actions", act(0, "bid", power=4))) == (403, "http.needs-shared-device")
    assert game.post(None, "/votes", act(0, "vote", choice="draw")).status_code == 200


def test_a_guest_changes_to_an_empty_seat_and_a_name_that_they_brought_goes_along(host):
    game = host(wizard_header(3, lobby=True), seats=[2])
    game.sit(0, name="Eli")
    assert key_of(game.post(0, "/seats/changes", {"seat": 2})) == (409, "http.seat-taken")
    for _ in range(2):
        view = game.post(0, "/seats/changes", {"seat": 1, "name": "Eli"}).json
        assert (view["seat"], view["names"], view["taken"]) == (
            1,
            ["Bo", "Eli", "ちひろ"],
            [False, True, True],
        )
    assert game.post(2, "/seats/changes", {"seat": 0}).json["names"] == ["Bo", "Eli", "ちひろ"]
    assert game.post(None, "/seats/changes", {"seat": 2}).status_code == 403


@pytest.mark.parametrize("name", ["Bo\u200b", "\u202eBo", " \uff42\uff4f"])
def test_a_name_cannot_pass_for_another(host, name):
    assert key_of(host(wizard_header(lobby=True), seats=[]).sit(0, name=name)) == (409, "http.name-taken")


def test_a_standing_answer_keeps_the_trump_at_once_and_is_in_the_record(host):
    game = host(auction_header(("text", "usurp", "rebid")))
    for seat in (1, 2, 2):
        game.post(seat, "/keeping", {"seat": seat, "keep": True})
    assert (game.view()["phase"], game.view()["version"]) == ("open", 5)
    game.play(*bids((0, 9), (1, 4), (2, 5)))
    assert (game.view()["sold"], game.view()["phase"]) == (1, "open")
    game.post(2, "/keeping", {"seat": 2, "keep": False})
    game.play(*bids((0, 10), (1, 5), (2, 6)))
    assert game.view()["phase"] == "rebid"
    game.play(*(act(seat, "vote", choice="abandon") for seat in range(3)))
    record = [json.loads(line) for line in game.get(None, "/record").text.splitlines()[1:]]
    assert [line["seat"] for line in record if line["do"] == "keep"] == [1, 2, 1]
    assert game.post(0, "/keeping", {"seat": 1, "keep": True}).status_code == 403


def test_a_rematch_seats_the_same_devices_at_a_fresh_deal(client, host):
    game = host(auction_header())
    assert key_of(game.post(None, "/rematch", {})) == (409, "http.not-over")
    game.play(*(act(seat, "vote", choice="draw") for seat in range(3)))
    assert (game.get(1, "/rematch").status_code, game.post(1, "/rematch", {}).status_code) == (404, 401)
    first, again = (game.post(None, "/rematch", {}).json for _ in range(2))
    assert first == again == game.get(1, "/rematch").json
    view = client.get(f"/api/games/{first['id']}", headers=bearer(game.keys[1])).json
    assert (view["seat"], view["names"], view["started"], view["deal_set"]) == (1, NAMES[:3], False, False)


def test_a_rematch_tells_who_has_followed(host):
    game = host(auction_header())
    game.post(None, "/abandon", {})
    game.id = game.post(None, "/rematch", {}).json["id"]
    assert (game.view()["seated"], game.view()["expected"]) == (True, [True] * 3)
    game.get(0, "/events", Also_Holds=f"stranger {game.keys[2]}")
    assert game.view()["expected"] == [False, True, False]


def test_all_of_it_outlives_a_restart(host, rooms, tmp_path):
    game = host(SHUFFLED, seats=[0, 1])
    game.sit(2, name="Eli")
    game.arrange(*was(2, 0, 1))
    game.post(None, "/start", {})
    game.post(2, "/keeping", {"seat": 0, "keep": True})
    game.ask_to_move(1)
    before = game.view(2)
    rooms.close()
    with closing(Rooms(tmp_path / "data", GAMES)) as reopened:
        again = reopened.get(game.id)
        assert again.snapshot.view(again.seat_of(game.keys[2])) == before
        assert reopened.newest(1)[0].header["players"] == ["Eli", "Aki", "Bo"]


def test_guessing_locks_out_neither_seated_players_nor_other_addresses(client, host):
    game = host(wizard_header(), seats=[0])
    guesses = [client.post("/api/join", json={"code": "AAAA"}).status_code for _ in range(FREE_GUESSES + 1)]
    assert guesses == [401] * FREE_GUESSES + [429]
    assert [game.sit(1).status_code, game.ask_to_move(0).status_code, game.get(0).status_code] == [
        429,
        429,
        200,
    ]
    other = {"REMOTE_ADDR": "192.0.2.7"}
    assert client.post("/api/join", json={"code": game.code}, environ_base=other).status_code == 200


def test_time_gives_guesses_back_one_by_one():
    now = 0
    guesses = GuessLimiter(lambda: now)

    def guess():
        with pytest.raises(Refused) as refused, guesses.counted("phone"):
            raise WrongCode
        return refused.value.status

    assert [guess() for _ in range(FREE_GUESSES + 5)].count(401) == FREE_GUESSES
    now += SECONDS_A_GUESS
    assert [guess(), guess()] == [401, 429]


def test_games_are_limited_in_number(client, rooms, host, monkeypatch):
    monkeypatch.setattr(folder, "MAX_GAMES", 1)
    host(wizard_header())
    another = client.post("/api/games", json=wizard_header(), headers=bearer(rooms.host_key))
    assert key_of(another) == (409, "http.too-many-games")
