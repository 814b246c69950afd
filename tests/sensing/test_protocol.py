from random import Random

from hypothesis import given
from hypothesis import strategies as st

from companion.games.wizard.cards import Face
from companion.games.wizard.edition import default_edition
from companion.sensing.link import Link
from companion.sensing.protocol import Decoder, Frame, Kind, Reading, Status, square_payload
from companion.sim.readers import Firmware
from companion.sim.table import Table

frames = st.builds(
    Frame,
    st.integers(0, 255),
    st.integers(0, 255),
    st.lists(st.sampled_from(b"\x7d\x7e\x5d\x5e\x00a"), max_size=28).map(bytes),
)


def test_the_frames_in_the_manual():
    assert Frame(Kind.HELLO, 0).encode().hex(" ") == "7e 01 00 2e 3e 7e"
    tag = Reading(Status.TAG, bytes.fromhex("047e1122334455"))
    assert (
        Frame(Kind.SQUARE, 5, square_payload(1, 0, tag)).encode().hex(" ")
        == "7e 82 05 01 00 01 04 7d 5e 11 22 33 44 55 ae 53 7e"
    )


@given(st.lists(frames, max_size=5), st.binary(max_size=200), st.integers(1, 9))
def test_frames_are_found_after_noise_however_the_bytes_arrive(sent, noise, size):
    stream, decoder = noise.replace(b"\x7e", b"") + b"".join(frame.encode() for frame in sent), Decoder()
    assert [
        frame for at in range(0, len(stream), size) for frame in decoder.feed(stream[at : at + size])
    ] == sent


def test_no_flipped_bit_gets_through():
    data = Frame(Kind.SQUARE, 1, b"\x01\x00\x01\x04\x7e\x7d234").encode()
    for bit in range(8 * len(data)):
        damaged = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
        assert Decoder().feed(damaged) == []


class Wire:
    """A link and a board, on a clock of their own."""

    def __init__(self):
        self.table, self.now, self.to_board = Table(default_edition()), 0.0, b""
        self.board, self.link = Firmware(self.table), Link(self.now)

    def run(self, seconds, fault=lambda data: data):
        for _ in range(round(seconds * 20)):
            self.now += 0.05
            self.to_board = fault(
                self.link.exchange(fault(self.board.exchange(self.to_board, self.now)), self.now)
            )

    def tags(self):
        return {square: reading.uid for square, reading in self.link.readings.items() if reading.status}

    def truth(self):
        return {
            square: stack[0].uid if len(stack) == 1 else b"" for square, stack in self.table.stacks.items()
        }


def test_the_state_is_unknown_until_all_of_it_has_arrived():
    wire = Wire()
    wire.link.exchange(wire.board.exchange(b"", 0)[:-10], 0)
    assert wire.link.readings is None


def test_a_board_that_resets_is_read_again():
    wire = Wire()
    wire.table.lay("b1", Face("tee"), 0)
    wire.run(1)
    wire.table.move("b1", "c1")
    wire.board = Firmware(wire.table)
    wire.run(0.1)
    assert list(wire.tags()) == ["c1"]


def test_a_short_gap_is_dated_from_the_last_frame_before_it():
    wire = Wire()
    wire.run(2)
    wire.run(1.5, fault=lambda data: b"")
    wire.run(2)
    assert wire.tags() == {}
    assert 1.5 <= wire.link.last_gap <= 2.01


def test_a_silent_board_is_lost_and_returns_by_itself():
    wire = Wire()
    wire.run(1)
    wire.run(4, fault=lambda data: b"")
    assert (wire.link.readings, wire.link.problem(wire.now).key) == (None, "notice.board-lost")
    wire.run(2)
    assert (wire.tags(), wire.link.problem(wire.now)) == ({}, None)


def test_an_unknown_protocol_version_is_refused():
    link = Link(0)
    link.exchange(Frame(Kind.IDENTITY, 0, bytes((2, 7, 7))).encode() + Frame(Kind.HEARTBEAT, 1).encode(), 0)
    assert (link.readings, link.problem(0).params) == (None, {"found": 2, "known": 1})


@given(st.integers(0, 2**32).map(Random))
def test_on_a_noisy_line_the_host_ends_with_the_truth(chance):
    def noisy(data):
        return bytes(byte if chance.random() > 0.01 else chance.randrange(256) for byte in data)

    wire = Wire()
    for _ in range(30):
        if wire.table.stacks and chance.random() < 0.4:
            wire.table.lift(chance.choice(list(wire.table.stacks)))
        else:
            wire.table.lay(chance.choice(wire.table.edition.map.spaces), chance.choice(wire.table.pile), 0)
        wire.run(0.1, noisy)
        if chance.random() < 0.2:
            wire.run(2)
            assert wire.tags() == wire.truth()
