"""Two photos of one game, three turns apart. Collected only where ../shared exists."""

import json

from tests.support import outside
from tests.support.games import wizard_header
from tests.support.hosting import bearer, running


def test_six_cards_go_to_the_right_seats_with_no_press(tmp_path):
    with running("serve", tmp_path) as server:
        game = server.host(wizard_header(players=4, sensors=True))
        for seat, case in enumerate(outside.labels("catch-up")):
            photo = (outside.PHOTOS / "catch-up" / case["photo"]).read_bytes()
            answer = server.request("POST", f"/api/games/{game.id}/photos", photo, bearer(game.keys[seat]))
            lines = map(json.loads, game.get(None, "/record").data.splitlines())
            assert [it for it in lines if it.pop("do", None) == "place"] == case["placed"]
            assert (len(answer.json["cards"]), answer.json["notices"]) == (len(case["placed"]), [])
