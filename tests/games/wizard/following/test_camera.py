"""These tests play under a camera over the printed kit, with and without readers."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.games.wizard.rules.cards import Face
from companion.tracking.camera_source import PHOTO_SECONDS
from tests.support.boards import SPACES, PythonFirmware, ntag
from tests.support.frames import Conditions, Lying, cover, laid_out, paper_kit, photograph
from tests.support.games import act, wizard_header
from tests.support.hosting import Hosted
from tests.support.rigs import PINS, rigged

USUAL = Conditions(tilt=15, roll=92)


def view_of(hand=None, conditions=USUAL, **cards):
    chance = np.random.default_rng(0)
    table = laid_out(
        paper_kit(), {at: Lying(Face.named(name), *how) for at, (name, *how) in cards.items()}, chance
    )
    if hand:
        cover(table, hand, chance)
    return photograph(table, conditions)


@cache
def empty():
    return view_of()


@cache
def corner(turn=180):
    return view_of(b1=("corner", turn, (0.1, 0.1), 6))


def new_game(table):
    table.run(0.6)
    game = Hosted(table.client, table.rooms.host_key, wizard_header(sensors=True))
    table.run(0.1)
    return game


def shown(table, game, picture, seconds=0.7):
    table.film(picture)
    table.run(seconds)
    view = game.view()
    cards = [f"{square} {card['face']} {card['roads']}" for square, card in view["cards"].items()]
    return cards + [f"{notice['square']} {notice['key'].split('.')[1]}" for notice in view["notices"]]


@pytest.fixture
def table(rooms):
    with rigged(rooms) as table:
        table.film(empty())
        yield table


def test_a_camera_alone_follows_a_game(table):
    game = new_game(table)
    assert shown(table, game, view_of(hand="b1", b1=("corner", 0))) == []
    assert shown(table, game, corner(0)) == ["b1 refused", "b1 take-off"]
    assert shown(table, game, corner()) == ["b1 corner SW"]
    game.play(act(0, "end"))
    table.film(view_of(b1=("corner", 180), f7=("tee-thorn-star", 90)))
    table.press(PINS.end_turn)
    table.run(0.7)
    assert (game.view()["cards"]["f7"]["face"], game.view()["round"]) == ("tee-thorn-star", 2)
    assert shown(table, game, corner(), 3)[2:] == ["f7 amiss", "f7 put-back"]


def test_a_hand_that_rests_on_a_card_is_not_its_absence(table):
    game = new_game(table)
    shown(table, game, corner())
    hand = view_of(hand="b1", b1=("corner", 180, (0.1, 0.1), 6))
    assert shown(table, game, hand, 2) == ["b1 corner SW"]
    assert {line.split()[1] for line in shown(table, game, hand, 2)[1:]} == {"unseen"}
    assert shown(table, game, corner()) == ["b1 corner SW"]


def test_a_bump_is_followed_and_moves_no_card(table):
    game = new_game(table)
    shown(table, game, corner())
    bumped = replace(USUAL, roll=86, tilt=19, seed=1)
    assert shown(table, game, view_of(conditions=bumped, b1=("corner", 180, (0.1, 0.1), 6)), 1) == [
        "b1 corner SW"
    ]
    assert table.ask("/camera/state").json["seen"]["b1"]["roads"] == "SW"


def test_a_lost_camera_is_announced_play_goes_on_by_hand_and_it_returns(table):
    game = new_game(table)
    assert shown(table, game, None, 3.2) == ["None camera-lost"]
    game.play(act(0, "place", at="b1", roads="SW", marks=[]), act(0, "end"))
    assert shown(table, game, corner(), 1) == ["b1 corner SW"]


def test_it_waits_while_the_focus_hunts_and_reads_once_it_is_back(table):
    game = new_game(table)
    for sigma in (9, 7):
        assert "b1 corner SW" not in shown(table, game, cv2.GaussianBlur(corner(), (0, 0), sigma))
    assert shown(table, game, corner(), 1.5) == ["b1 corner SW"]


def test_under_a_flickering_lamp_it_waits_or_is_right(table):
    game, rows = new_game(table), np.arange(1080)[:, None, None]
    for phase in range(12):
        banded = (corner() * (0.8 + 0.2 * np.sin(rows / 25 + 2.1 * phase))).astype(np.uint8)
        assert shown(table, game, banded, 0.1) in ([], ["b1 corner SW"])
    assert shown(table, game, corner(), 1.5) == ["b1 corner SW"]


def test_a_frame_older_than_the_move_confirms_nothing(rooms):
    """The card is turned and laid again while the camera still shows it as it lay before."""
    with rigged(rooms, PythonFirmware(SPACES)) as table:
        table.box.change_tags({ntag(1): "corner"})
        table.film(empty())
        game = new_game(table)
        table.devices.camera.delay = 1
        shown(table, game, corner(270), 0.9)
        table.board.lay("b1", ntag(1))
        assert shown(table, game, corner(), 1) == []
        assert shown(table, game, corner(), 0.7) == ["b1 corner SW"]


def test_a_card_that_is_not_the_one_its_tag_names_is_not_played(rooms):
    with rigged(rooms, PythonFirmware(SPACES)) as table:
        table.box.change_tags({ntag(1): "corner-star"})
        table.film(empty())
        game = new_game(table)
        table.board.lay("b1", ntag(1))
        assert shown(table, game, corner(), 3.5) == ["b1 mismatch"]
        doctor = table.ask("/doctor/report").json["parts"]["camera"]
        assert (doctor["verdict"], doctor["remarks"][-1]["key"]) == ("faulty", "notice.mismatch")
        (notice,) = game.view()["notices"]
        game.post(0, "/tags", {"tag": notice["tag"], "face": notice["face"]})
        assert shown(table, game, corner()) == ["b1 corner SW"]


def test_a_card_that_is_not_the_one_asked_for_is_not_enrolled(rooms):
    with rigged(rooms, PythonFirmware(SPACES)) as table:
        table.film(empty())
        table.run(0.6)
        table.ask("/setup/state", do="by-board")
        table.run(0.6)
        table.film(view_of(b1=("straight-dragon-star-star-star", 0), c1=("straight", 0)))
        for number, square in enumerate(("b1", "c1")):
            table.board.lay(square, ntag(number))
        table.run(1)
        task = table.ask("/setup/state").json["task"]
        assert (task["plan"]["b1"], task["problems"]["b1"]["key"]) == ("straight", "setup.other-card")
        table.ask("/setup/state", do="save")
        assert table.box.tags == {ntag(1): "straight"}


def test_during_a_game_only_the_settled_board_is_shown(table):
    table.run(0.5)
    assert table.ask("/camera/raw.jpg").status_code == 200
    game = new_game(table)
    shown(table, game, view_of(hand="c3", b1=("corner", 180)))
    assert table.ask("/camera/raw.jpg").json["key"] == "camera.in-play"
    board = cv2.imdecode(np.frombuffer(table.ask("/camera/board.jpg").data, np.uint8), cv2.IMREAD_GRAYSCALE)
    covered, clear = (
        board[2 * 96 + 8 : 2 * 96 + 60, 2 * 96 + 8 : 3 * 96 - 8],
        board[8:60, 96 + 8 : 2 * 96 - 8],
    )
    assert (covered.std() < 2, clear.std() > 15) == (True, True)
    assert table.client.get("/camera/board.jpg").status_code == 401


def sideways_jpeg(picture):
    data, orientation = BytesIO(), Image.Exif()
    orientation[0x0112] = 6
    Image.fromarray(picture[..., ::-1]).transpose(Image.Transpose.ROTATE_90).save(
        data, "JPEG", exif=orientation
    )
    return data.getvalue()


def test_photos_from_a_phone_stand_in_for_a_camera(rooms):
    with rigged(rooms) as table:
        assert "is not a whole PNG or JPEG" in table.upload(sideways_jpeg(empty())[:9000]).json["message"]
        assert table.upload(bytes(30_000_001)).status_code == 413
        assert table.upload(sideways_jpeg(empty())).json["found"]
        game = new_game(table)
        table.upload(sideways_jpeg(view_of(conditions=Conditions(tilt=30, roll=200), b1=("corner", 180))))
        table.run(5)
    assert (game.view()["cards"]["b1"]["roads"], game.view()["notices"]) == ("SW", [])


def test_a_photo_helps_the_readers_once_and_holds_up_no_later_card(rooms):
    with rigged(rooms, PythonFirmware(SPACES)) as table:
        table.box.change_tags({ntag(1): "corner", ntag(2): "cross"})
        game = new_game(table)
        table.board.lay("b1", ntag(1))
        table.run(0.5)
        assert [it["key"] for it in game.view()["notices"]] == ["notice.which-turn"]
        table.upload(sideways_jpeg(corner()))
        table.run(0.1)
        assert game.view()["cards"]["b1"]["roads"] == "SW"
        game.play(act(0, "end"))
        table.board.lay("f7", ntag(2))
        table.run(0.4)
        assert (list(game.view()["cards"]), game.view()["notices"]) == (["b1", "f7"], [])

        table.run(PHOTO_SECONDS)
        table.devices.board.spoil = lambda data: b""
        table.run(7)
        assert list(game.view()["cards"]) == ["b1", "f7"]  # though the photo shows f7 empty
        assert [it["key"] for it in game.view()["notices"]] == ["notice.board-lost"]


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (Conditions(exposure=0.12), "dark"),
        (Conditions(exposure=1.4), "glare"),
        (Conditions(fill=0.36), "far"),
        (Conditions(blur=3.5), "blurred"),
        (Conditions(fill=2.5), "no-markers"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_the_page_says_what_to_improve(table, conditions, expected):
    table.film(view_of(conditions=conditions, b1=("corner", 180)))
    table.run(0.5)
    remarks = [remark["key"] for remark in table.ask("/camera/state").json["part"]["remarks"]]
    assert f"camera.{expected}" in remarks
