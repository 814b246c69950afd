"""These tests play with the real firmware under the cards, and the panel on gpiozero's mock pins."""

from contextlib import closing

import pytest

from companion.devices.cues import Sound
from companion.devices.panel import Panel
from tests.support.boards import SPACES, ntag
from tests.support.chips import Fault, Flaw, RealFirmware
from tests.support.games import act, wizard_header
from tests.support.hosting import Hosted
from tests.support.rigs import PINS, mock_pins, rigged
from tests.support.waiting import until

# A cross lies the same in every turn, so these need no camera.
CROSS_FACES = ("cross", "cross", "cross-star", "cross-heart", "cross-magic-star-star")
CROSSES, CORNER = [ntag(number) for number in range(5)], ntag(9)


@pytest.fixture
def table(rooms):
    with rigged(rooms, RealFirmware(SPACES)) as table:
        table.box.change_tags({**dict(zip(CROSSES, CROSS_FACES, strict=True)), CORNER: "corner"})
        yield table


def new_game(table, **header):
    game = Hosted(table.client, table.rooms.host_key, wizard_header(sensors=True, **header))
    table.run(0.1)
    return game


def lit(table):
    return [seat for seat, pin in enumerate(PINS.turn_lights) if table.pins.pin(pin).state]


def notices(game):
    return [(notice["square"], notice["key"].split(".")[1]) for notice in game.view()["notices"]]


def test_a_game_is_won_with_cards_and_buttons_alone(table):
    game = new_game(table)
    for number, square in enumerate(("b1", "c1", "d1", "d2", "d3")):
        while game.view()["turn"] == 1:
            assert lit(table) == [1]
            table.press(PINS.end_turn)
            table.run(1.1)
        assert lit(table) == [0]
        table.board.lay(square, CROSSES[number])
        if square == "d3":
            table.press(PINS.declare[0])
        table.press(PINS.end_turn)  # at once, long before the sweep has come round
        table.run(1.1)
        assert (square in game.view()["cards"], notices(game)) == (True, [])
    while not game.view()["over"]:
        table.press(PINS.end_turn)
        table.run(1.1)
    assert (game.view()["winners"], lit(table)) == ([0], [0])
    sounds = table.sounds()
    assert (sounds.count("GOAL"), sounds[-1], sounds.count("REFUSED")) == (3, "GOAL", 0)  # with the last call


def test_a_double_press_ends_one_turn(table):
    game = new_game(table)
    for pause in (0.04, 0.6, 1):
        table.press(PINS.end_turn)
        table.run(pause)
    assert (game.view()["round"], game.view()["turn"]) == (1, 1)


def test_a_press_for_a_turn_that_a_phone_has_ended_ends_no_other(table):
    game = new_game(table)
    table.press(PINS.end_turn)
    table.run(0.04)
    game.play(act(0, "end"))
    table.run(1)
    assert (game.view()["round"], game.view()["turn"], table.sounds()) == (1, 1, ["ACCEPTED"])


def test_refusals_sound_and_the_screen_says_why(table):
    game = new_game(table)
    table.press(PINS.declare[1])
    table.press(PINS.declare[3])  # nobody sits there
    table.run(0.6)
    assert (notices(game), table.sounds()) == ([(None, "press-refused")], ["REFUSED"])
    assert game.view()["notices"][0]["params"]["why"]["key"] == "wizard.no-goal"
    status = table.pins.pin(PINS.status_light)
    until(lambda: not status.state)
    table.run(8)
    assert (notices(game), status.state) == ([], True)


@pytest.mark.parametrize(
    ("trouble", "notice"),
    [
        (lambda table: table.board.lay("e3", CROSSES[0]), ("e3", "refused")),
        (lambda table: table.board.lay("b1", ntag(99)), ("b1", "unknown-tag")),
        (lambda table: table.board.lay("b1", CROSSES[0], flaw=Flaw.PARITY), ("b1", "faulty")),
        (lambda table: setattr(table.devices.board, "spoil", lambda data: b""), (None, "board-lost")),
    ],
    ids=["illegal", "not enrolled", "unreadable", "board silent"],
)
def test_a_hasty_press_does_not_cost_the_turn_when_the_card_is_not_taken(table, trouble, notice):
    game = new_game(table)
    trouble(table)
    table.press(PINS.end_turn)
    table.run(3.2)
    first, *_, last = notices(game)
    assert (first, last, game.view()["turn"]) == (notice, (None, "press-again"), 0)
    assert set(table.sounds()) == {"REFUSED"}
    table.press(PINS.end_turn)
    table.run(1)
    assert game.view()["turn"] == 1


def test_the_next_players_card_is_theirs_though_the_press_is_still_waiting(table):
    game = new_game(table)
    table.board.lay("b1", CROSSES[0])
    table.press(PINS.end_turn)
    table.run(0.4)
    table.board.lay("f7", CROSSES[1])
    table.run(1.2)
    assert (list(game.view()["cards"]), notices(game), game.view()["turn"]) == (["b1", "f7"], [], 1)


def test_with_no_camera_the_turn_waits_for_the_cards_turn_to_be_entered(table):
    game = new_game(table)
    table.board.lay("b1", CORNER)
    table.press(PINS.end_turn)
    table.run(1.1)
    notice, *_ = game.view()["notices"]
    assert (notice["key"], notice["face"], game.view()["turn"]) == ("notice.which-turn", "corner", 0)
    turns = {choice["cards"][0]["roads"]: choice["choice"] for choice in notice["choices"]}
    assert list(turns) == ["SW", "NW"]  # those that join
    assert game.post(0, "/presses", act(0, "answer", choice=turns["NW"])).status_code == 202
    table.run(0.1)
    assert game.view()["cards"]["b1"]["roads"] == "NW"
    table.press(PINS.end_turn)
    table.run(1)
    assert (notices(game), game.view()["turn"], table.sounds()) == (
        [],
        1,
        ["REFUSED", "ACCEPTED", "ACCEPTED"],
    )


def test_the_screen_names_each_square_that_cannot_be_trusted(table):
    game = new_game(table)
    table.board.spoil("g2", Fault.MISO_HIGH)
    table.board.lay("b1", CROSSES[0], also_on="c1")
    table.board.lay("c3", CROSSES[1])
    table.board.lay("c3", CROSSES[2])
    table.run(1.2)
    assert notices(game) == [("b1", "between"), ("g2", "faulty"), ("c3", "two-cards")]
    assert game.view()["cards"] == {}


def test_a_board_with_its_last_row_unplugged_plays_on(rooms):
    with rigged(rooms, RealFirmware(SPACES[:-5])) as table:
        table.box.change_tags({CROSSES[0]: "cross"})
        game = new_game(table)
        table.board.lay("b1", CROSSES[0])
        table.run(1)
    assert list(game.view()["cards"]) == ["b1"]
    assert game.view()["notices"][0]["params"] == {"squares": ["b7", "c7", "d7", "e7", "f7"]}


def test_a_panel_works_with_no_board(rooms):
    with rigged(rooms) as table:
        assert table.client.get("/api/info").json["sensors"]
        game = new_game(table)
        table.press(PINS.end_turn)
        table.run(0.04)
        assert (game.view()["turn"], notices(game), lit(table)) == (1, [], [1])


def test_each_sound_is_a_tune_of_its_own_and_ends_in_silence(monkeypatch):
    monkeypatch.setattr("companion.devices.panel.BEAT_SECONDS", 0)
    tunes = {}
    with mock_pins() as pins, closing(Panel(PINS, pins)) as panel:
        heard = pins.pin(PINS.buzzer).frequencies
        for sound in Sound:
            heard.clear()
            panel.play(sound)
            until(lambda: heard[-5:] == [None] * 5)
            tunes[sound.name] = [round(hertz) for hertz in heard if hertz]
    assert tunes == {
        "ACCEPTED": [1319, 1760],
        "REFUSED": [440] * 5,
        "GOAL": [523, 659, 784, 1047, 784, 1047, 1047, 1047],
        "FAREWELL": [1047, 784, 659, 523],
    }
