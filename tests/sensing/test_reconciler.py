import pytest

from companion.games.wizard.cards import Face
from companion.games.wizard.edition import default_edition
from companion.sensing.observer import Observation, Sighting
from companion.sensing.protocol import Reading, Status
from companion.sensing.reconciler import Reconciler


def card(roads, name="straight", uid=b"1234"):
    return Sighting(Reading(Status.TAG, uid), Face.named(name), roads)


FAULTY, CROWDED = Sighting(Reading(Status.FAULTY)), Sighting(Reading(Status.COLLISION))
EMPTY_BOARD = dict.fromkeys(default_edition().map.spaces, Sighting(Reading(Status.EMPTY)))


class Bench:
    def __init__(self, **on_the_table):
        self.reconciler, self.now, self.last_gap = Reconciler(), 0, 0
        self.view = {"id": "x", "round": 1, "turn": 0, "cards": {}}
        self.sees(**on_the_table)

    def game_has(self, **roads):
        self.view["cards"] = {square: {"face": "straight", "roads": it} for square, it in roads.items()}

    def sees(self, changing=(), **at_rest):
        self.now += 1
        observation = Observation(EMPTY_BOARD | at_rest, dict(changing))
        findings = self.reconciler.reconcile(self.view, observation, self.now, self.last_gap)
        placements = [f"seat {place.seat} lays {place.at} {place.roads}" for place in findings.placements]
        return placements + [
            f"{square} {message.key.split('.')[1]}" for square, message, _ in findings.notices
        ]


def test_a_new_card_is_proposed_for_the_player_on_turn_once_the_table_rests():
    bench = Bench()
    assert bench.sees({"b1": card(None)}) == []
    assert bench.sees(b1=card(None)) == ["b1 unsure"]
    assert bench.sees(b1=card("EW")) == ["seat 0 lays b1 EW"]
    bench.game_has(b1="EW")
    assert bench.sees(b1=card("EW")) == bench.sees(b1=card(None)) == []


def test_a_card_left_lying_is_not_played_for_the_next_player_until_they_handle_it():
    bench = Bench()
    bench.sees(b1=card("NS"))
    bench.view["turn"] = 1
    assert bench.sees(b1=card("NS")) == ["b1 take-off"]
    assert bench.sees(b1=card("EW")) == ["seat 1 lays b1 EW"]


def test_nor_is_one_that_had_not_settled_when_the_turn_ended():
    bench = Bench()
    bench.sees({"b1": card(None)})
    bench.view["turn"] = 1
    assert bench.sees(b1=card("EW")) == ["b1 take-off"]
    bench.sees()
    assert bench.sees(b1=card("EW")) == ["seat 1 lays b1 EW"]


def test_nor_is_one_found_at_the_start():
    assert Bench(b1=card("EW")).sees(b1=card("EW")) == ["b1 take-off"]


@pytest.mark.parametrize(("turn", "expected"), [(0, "seat 0 lays b1 EW"), (1, "b1 take-off")])
def test_a_card_laid_during_a_gap_on_the_line_counts_only_if_no_turn_ended_in_it(turn, expected):
    bench = Bench()
    bench.sees()
    last_heard, bench.view["turn"] = bench.now, turn
    bench.sees()  # the line is dead, and nobody knows it yet
    bench.last_gap = last_heard
    bench.sees({"b1": card(None)})
    assert bench.sees(b1=card("EW")) == [expected]


@pytest.mark.parametrize("blip", [FAULTY, CROWDED, card(None)], ids=["faulty", "crowded", "unseen"])
@pytest.mark.parametrize("at_the_turns_end", [False, True])
def test_a_square_that_cannot_be_read_for_a_while_does_not_make_its_card_new(blip, at_the_turns_end):
    bench = Bench()
    bench.sees(b1=blip if at_the_turns_end else card("EW"))
    bench.view["turn"] = 1
    bench.sees(b1=blip)
    assert bench.sees(b1=card("EW")) == ["b1 take-off"]


def test_a_card_that_a_spell_removed_is_not_played_again():
    bench = Bench()
    bench.game_has(b1="EW")
    bench.sees(b1=card("EW"))
    bench.game_has()
    assert bench.sees(b1=card("EW")) == ["b1 take-off"]


def test_a_card_that_was_moved_or_turned_must_go_back():
    bench = Bench()
    bench.game_has(b1="EW")
    bench.sees(b1=card("EW"))
    assert bench.sees(a2=card("NS")) == ["b1 put-back"]
    assert bench.sees(a2=card("NS", uid=b"5678")) == ["seat 0 lays a2 NS", "b1 put-back"]
    assert bench.sees(b1=card("NS")) == ["b1 turn-back"]
    assert bench.sees(b1=card("NES", "tee")) == ["b1 put-back"]


def test_a_square_that_cannot_be_read_is_not_taken_for_empty():
    bench = Bench()
    bench.game_has(b1="EW")
    found = bench.sees(b1=FAULTY, c3=CROWDED, e5=Sighting(Reading(Status.TAG, b"9999")), c1=card("EW"))
    assert found == ["seat 0 lays c1 EW", "b1 faulty", "c3 two-cards", "e5 unknown-tag"]
