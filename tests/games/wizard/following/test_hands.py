"""These tests play by hand on a simulated table, seen only through serial bytes, SPI and pixels."""

from random import Random

import pytest

from companion.games.wizard.rules.actions import read_action
from companion.games.wizard.rules.cards import Card, Face
from companion.sim.table import degrees_for
from companion.storage.calibration import Calibration
from tests.support.chips import Fault
from tests.support.games import ROAD, act, cast, place, with_spells, wizard_header
from tests.support.pi import PAD
from tests.support.whole_game.hands import Hands
from tests.support.whole_game.players import play_whole_game
from tests.support.whole_game.stage import SPELL_TAGS, staged


def said(stage):
    return [notice["key"].removeprefix("notice.") for notice in stage.screen["notices"]]


def begun(stage, mana=0):
    stage.new_game(wizard_header())
    if mana:
        corrected(stage, mana=[mana, 0])
    hands = Hands(stage, Random(0))

    def lay(*placement):
        hands.perform(read_action(place(*placement)))
        stage.run(0.8)

    return hands, lay


@pytest.mark.parametrize(
    ("kind", "seed", "presses"),
    [
        ("board", 4, False),
        pytest.param("pad", 2, True, marks=pytest.mark.long),
        ("phone", 5, False),
        pytest.param("camera", 5, False, marks=pytest.mark.long),
        pytest.param("boxed", 4, True, marks=pytest.mark.long),
    ],
)
def test_a_seeded_game_ends_as_it_was_meant(kind, seed, presses):
    counts = play_whole_game(kind, seed, presses, real_firmware=kind == "board")
    assert (counts["as meant"], counts["turns"] >= 10) == (1, True)


def test_spell_cards_are_bought_and_cast_on_the_pad():
    boost, other_boost, *_ = (tag for tag, spell in SPELL_TAGS.items() if spell == "boost")
    with staged("pad") as stage:
        _, lay = begun(stage, mana=1)
        lay(0, "b1", "EW", "star")
        stage.tap(boost)
        stage.run(1)
        assert (stage.screen["mana"], stage.screen["players"][0]["spells"]) == ([0, 0], ["boost"])
        stage.tap(other_boost)
        stage.run(1)
        assert stage.screen["notices"][0]["params"]["why"]["key"] == "wizard.bought-already"
        stage.tap(boost)
        stage.run(1)
        assert (stage.screen["players"][0]["boosted"], said(stage)) == (True, [])

        stage.pi.chips.spoil(PAD, Fault.MISO_LOW)
        stage.tap(boost)
        assert said(stage) == ["pad-lost"]
        stage.pi.chips.spoil(PAD, Fault.NONE)
        stage.tap(b"\x01\x02\x03\x04")
        assert said(stage) == ["unknown-tap"]
        assert stage.game.post(1, "/tags", {"tag": "01020304", "spell": "ban"}).status_code == 200
        stage.run(0.1)
        assert (said(stage), stage.box.spell_tags[b"\x01\x02\x03\x04"]) == ([], "ban")


def test_play_goes_on_with_whatever_part_is_left_and_each_rejoins():
    with staged("board") as stage:
        _, lay = begun(stage)
        stage.board.spoil("b1", Fault.MISO_LOW)
        lay(0, "b1", "EW")
        assert (list(stage.screen["cards"]), said(stage)) == (["b1"], ["stood-in"])
        stage.board.spoil("b1", Fault.NONE)
        stage.devices.board.spoil = lambda data: b""
        stage.press("end", 0)
        stage.run(3.5)
        lay(1, "f7", "NE")
        assert (list(stage.screen["cards"]), said(stage)) == (["b1", "f7"], ["board-lost"])
        stage.devices.board.spoil, stage.webcam.unplugged = lambda data: data, True
        stage.press("end", 1)
        stage.run(3.5)
        assert stage.screen["notices"][-1]["params"]["why"]["key"] == "objection.lost"
        stage.press("end", 1)
        stage.run(1)
        lay(1, "f6", "ES")
        assert said(stage) == ["which-turn", "camera-lost"]
        stage.webcam.unplugged = False
        stage.run(1)
        assert (stage.screen["cards"]["f6"]["roads"], said(stage)) == ("ES", [])


def test_an_unknown_tag_is_enrolled_on_the_spot():
    with staged("readers") as stage:
        stage.box.change_tags({}, stage.box.tags)
        _, lay = begun(stage)
        lay(0, "b1", "NESW", "star")
        (notice,) = stage.screen["notices"]
        for wrong, status in (({"tag": "00"}, 409), ({"face": "cros"}, 400), ({"spell": "ban"}, 400)):
            assert (
                stage.game.post(0, "/tags", {"tag": notice["tag"], "face": "cross", **wrong}).status_code
                == status
            )
        stage.game.post(0, "/tags", {"tag": notice["tag"], "face": "cross-star"})
        stage.run(0.5)
        assert (stage.screen["cards"]["b1"]["face"], said(stage)) == ("cross-star", [])


def test_a_resumed_game_guides_the_board_back_and_keeps_its_open_turn():
    with staged("readers") as stage:
        _, lay = begun(stage)
        lay(0, "b1", "NESW")
        stage.press("end", 0)
        stage.run(1)
        lay(1, "f7", "NESW", "star")
        stage.table.clear()
        stage.run(0.2)
        stage.restart()
        stage.run(3)
        assert [(it["square"], it["card"]["face"]) for it in stage.screen["notices"]] == [
            ("b1", "cross"),
            ("f7", "cross-star"),
        ]
        for square, name in (("f7", "cross-star"), ("b1", "cross")):
            stage.table.lay(square, Face.named(name), 0)
        stage.run(0.5)
        assert said(stage) == []
        stage.table.move("f7", "g6")
        stage.run(0.5)
        assert [line.get("at") for line in stage.rooms.sensed.record()[1:]] == ["b1", None, "g6"]


def test_the_sensors_leave_a_proposal_alone_and_what_was_allowed_stays():
    with staged("readers") as stage:
        _, lay = begun(stage)
        lay(0, "e3", "NESW")
        stage.game.post(0, "/motions", act(0, "allow", action=stage.screen["notices"][0]["refused"]))
        stage.run(1)
        stage.game.post(1, "/motions", act(1, "consent", agree=True))
        stage.run(0.1)
        assert (list(stage.screen["cards"]), said(stage)) == (["e3"], [])
        assert [line["do"] for line in stage.rooms.sensed.record()[1:]] == ["allow", "consent"]


def corrected(stage, **changes):
    """The cards are laid on the table too."""
    stage.game.post(0, "/motions", act(0, "correct", **changes))
    stage.game.post(1, "/motions", act(1, "consent", agree=True))
    for square, card in changes.get("cards", {}).items():
        face = Card(card["roads"], tuple(card.get("marks", ()))).face
        stage.table.lay(square, face, degrees_for(face, card["roads"]))
    stage.run(1)


def test_a_declaration_counts_for_a_card_that_has_only_just_ended_the_turn_before():
    with staged("readers") as stage:
        _, lay = begun(stage)
        bos = {"f7": "EW", "e7": "NEW", "d7": "NE", "d6": "NES"}
        corrected(stage, cards=ROAD | {square: {"roads": roads} for square, roads in bos.items()})
        lay(0, "a2", "NESW")
        lay(1, "d5", "NESW")
        for seat in (0, 1):
            stage.press("declare", seat)
        stage.run(2)
        assert ([it["declared"] for it in stage.screen["players"]], said(stage)) == ([True, True], [])
        assert stage.screen["turn"] == 1


def test_a_spell_tap_is_never_charged_to_the_wrong_player_or_bought_twice():
    first, second, *_ = (tag for tag, spell in SPELL_TAGS.items() if spell == "boost")
    with staged("pad") as stage:
        _, lay = begun(stage, mana=6)
        for _ in range(2):
            stage.tap(first)
            stage.run(1)
        stage.game.play(act(0, "end"), act(1, "end"), act(1, "end"), act(0, "buy", spell="boost"))
        stage.tap(second)
        stage.run(1)
        assert (stage.screen["mana"][0], stage.screen["this_turn"]["cast"]) == (4, True)
        lay(0, "b1", "EW")
        lay(0, "e3", "NS")
        stage.tap(first)
        stage.run(1)
        assert stage.screen["notices"][-1]["params"]["why"]["key"] == "notice.whose-tap"


def test_two_ways_of_ending_a_turn_at_once_end_one():
    with staged("readers") as stage:
        begun(stage)
        stage.game.post(0, "/presses", act(0, "end"))
        stage.run(0.7)
        stage.press("end", 1)
        stage.run(1)
        assert (stage.screen["round"], stage.screen["turn"]) == (1, 1)


def test_a_press_that_was_taken_outlasts_a_restart_and_counts_once():
    with staged("readers") as stage:
        _, lay = begun(stage)
        lay(0, "b1", "NESW")
        assert stage.game.post(0, "/presses", act(0, "end")).status_code == 202
        assert stage.screen["turn"] == 0
        for _ in range(2):
            stage.restart()
            stage.run(2)
            assert (stage.screen["round"], stage.screen["turn"], said(stage)) == (1, 1, [])
        assert Calibration(stage.rooms.database).settings["presses"] == []


def test_a_phone_on_the_pad_or_the_board_is_never_offered_for_enrolment():
    phone = b"\x08\x12\x34\x56"
    with staged("pad") as stage:
        begun(stage)
        stage.tap(phone)
        assert [(it["key"], "tag" in it) for it in stage.screen["notices"]] == [("setup.random-tag", False)]
    with staged("readers") as stage:
        begun(stage)
        stage.board.lay("b1", phone)
        stage.run(0.5)
        assert [(it["key"], "tag" in it) for it in stage.screen["notices"]] == [("setup.random-tag", False)]


def test_a_press_that_is_sent_again_counts_once():
    with staged("readers") as stage:
        _, lay = begun(stage)
        lay(0, "e3", "NESW")
        for _ in range(2):
            assert stage.game.post(0, "/presses", act(0, "end"), Idempotency_Key="a").status_code == 202
            stage.run(1.5)
        assert (stage.screen["turn"], said(stage)[-1]) == (0, "press-again")
        assert stage.game.post(1, "/presses", act(1, "end")).json["rule"] == "W2"
        assert stage.game.post(1, "/presses", act(0, "end")).status_code == 403


@pytest.mark.parametrize("kind", ["board", "camera"])
def test_a_game_with_the_spell_auction_is_played_on_the_table_and_a_secret_spell_on_the_phone(kind):
    with staged(kind) as stage:
        stage.new_game(with_spells("seal", "thorn", "heart", "move", "double"))
        game, hands = stage.game, Hands(stage, Random(0))

        def with_hands(action):
            hands.perform(read_action(action))
            stage.run(1.5)

        def end(seat):
            stage.press("end", seat)
            stage.run(1.5)

        with_hands(place(0, "b1", "EW", "star", "star"))
        end(0)
        end(1)
        end(1)  # the round has not begun
        game.play(act(1, "bid", mana=0), act(0, "bid", mana=1))
        end(1)
        with_hands(place(0, "c1", "EW", "star"))
        game.play(move := cast(0, "move", at="c1", to="a2", roads="NS"))
        stage.run(0.5)
        assert {it["square"] for it in stage.screen["notices"]} == {"c1", "a2"}
        with_hands(move)
        assert stage.screen["notices"] == []
        end(0)
        game.play(act(0, "bid", mana=0), act(1, "bid", mana=0))
        stage.run(0.5)
        with_hands(cast(0, "thorn", at="a2"))
        game.post(
            None, "/presses", act(0, "answer", choice=stage.screen["notices"][0]["choices"][0]["choice"])
        )
        stage.run(0.5)
        end(0)
        view = stage.screen
        assert (view["round"], view["turn"], view["mana"], view["notices"]) == (3, 1, [2, 2], [])
        assert view["cards"]["a2"] == {"face": "straight-star", "roads": "NS", "sheets": ["thorn"]}
