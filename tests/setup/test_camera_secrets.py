"""The camera's pictures show no hand of cards, whichever game it belongs to."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.games.registry import GAMES
from companion.games.wizard.rules.cards import Face
from companion.hosting.journal import Journal
from companion.hosting.rooms import Rooms
from companion.storage.calibration import Corners
from tests.support.frames import Conditions, Lying, laid_out, paper_kit, photograph
from tests.support.games import act, auction_header, place, wizard_header
from tests.support.hosting import Hosted, bearer
from tests.support.rigs import rigged

CORNERS = {"corners": [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]}


def refusals(client, rooms):
    """Returns the games named by each way to see, or to frame, more than the board."""
    host = bearer(rooms.host_key)
    answers = [client.get(f"/camera/{name}.jpg", headers=host) for name in ("raw", "taught")]
    answers.append(client.post("/camera/state", json=CORNERS, headers=host))
    answers.append(client.post("/setup/state", json={"do": "teach"}, headers=host))
    return [it.json["message"] for it in answers if it.json.get("key") == "camera.in-play"]


@pytest.mark.parametrize("header", [auction_header(), wizard_header(), wizard_header(mode="dealt")])
def test_an_older_game_in_play_is_named_until_it_ends(client, rooms, host, header):
    game = host(header)
    lobby = host(auction_header(lobby=True))
    said = refusals(client, rooms)
    assert [(game.code in it, lobby.code in it, "abandon" in it) for it in said] == [(True, False, True)] * 4
    game.play(*(act(seat, "vote", choice="abandon") for seat in range(len(header["players"]))))
    assert refusals(client, rooms) == []


def test_games_in_play_are_found_after_a_restart_without_a_replay(rooms, host, tmp_path, monkeypatch):
    games = [host(auction_header()), host(wizard_header(table_screen=True), seats=())]
    host(auction_header(), seats=(0, 1))
    rooms.close()
    monkeypatch.delattr(Journal, "entries")
    with closing(Rooms(tmp_path / "data", GAMES)) as reopened:
        assert [it.id for it in reopened.games_in_play(9)] == [game.id for game in reversed(games)]


def test_corners_dragged_beforehand_show_only_the_cards_that_the_game_has(rooms):
    cards = {"b1": Lying(Face.named("straight"), 90), "c5": Lying(Face.named("cross"), 0)}
    picture = photograph(laid_out(paper_kit(), cards, np.random.default_rng(0)), Conditions())
    with rigged(rooms) as table:
        table.film(picture)
        table.run(0.6)
        outline = table.tracker.status.camera.grid.in_picture(np.array([[0, 0], [7, 0], [7, 7], [0, 7]]))
        table.calibration.set_corners(Corners((outline / picture.shape[1::-1]).tolist(), 0))
        table.run(0.6)

        def shown():
            seen = table.ask("/camera/state").json["seen"]
            board = cv2.imdecode(np.frombuffer(table.ask("/camera/board.jpg").data, np.uint8), 0)
            faces = {square for square, glance in seen.items() if glance.get("face")}
            return faces, bool(board[4 * 96 + 8 : 4 * 96 + 60, 2 * 96 + 8 : 3 * 96 - 8].std() > 2)

        assert shown() == ({"b1", "c5"}, True)
        Hosted(table.client, rooms.host_key, wizard_header(sensors=True)).play(place(0, "b1", "EW"))
        assert shown() == ({"b1"}, False)
