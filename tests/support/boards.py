"""This module runs a reader board and the host's end of its wire, on a clock of their own."""

from companion.devices.link import Link
from companion.devices.protocol import Decoder, Socket, TagReading, TagStatus
from companion.devices.reader_board import ReaderBoard
from companion.games.wizard.rules.edition import default_edition
from companion.sim.readers import Firmware
from companion.squares import column_and_row, square_at
from companion.tracking.readers import ReaderDebouncer, tags_by_square
from companion.tracking.socket_map import SocketMap
from tests.support.chips import Fault

SPACES = default_edition().map.spaces
STEP_SECONDS = 0.02
_AS_REPORTED = {"several cards": "collision", "unknown": "faulty"}


def ntag(number):
    """Returns a UID. Like stickers from one roll, they are alike up to the second cascade level."""
    return b"\x04\x5a\x7e" + number.to_bytes(3, "little") + b"\x80"


class PythonFirmware(Firmware):
    """This is the demo's board, with those switches of `RealFirmware` that make sense for it."""

    def __init__(self, sockets):
        self._tags, self._dead = dict.fromkeys(sockets, ()), set()
        super().__init__(self._sweep_tags)

    def close(self):
        pass

    def fit(self, socket):
        self._tags[socket] = ()

    def spoil(self, socket, fault):
        (self._dead.discard if fault is Fault.NONE else self._dead.add)(socket)

    def lay(self, socket, uid, also_on=None):
        for reached in {socket, also_on or socket}:
            self._tags[reached] += ((socket, uid),)

    def clear(self, socket):
        self._tags = {at: tuple(tag for tag in tags if tag[0] != socket) for at, tags in self._tags.items()}

    def _sweep_tags(self):
        def reading(socket, tags):
            if socket in self._dead:
                return TagReading(TagStatus.FAULTY)
            return (
                TagReading(TagStatus.TAG, tags[0][1])
                if len(tags) == 1
                else TagReading(TagStatus(2 * bool(tags)))
            )

        return {Socket(*column_and_row(at)): reading(at, tags) for at, tags in self._tags.copy().items()}


class Wire(ReaderBoard):
    """A Wire is the driver with the board in place of its port. `spoil` changes the bytes going each way."""

    def __init__(self, board):
        super().__init__([])
        self.board, self.link, self.port_name = board, Link(0), "wire"
        self.spoil, self.to_board, self.frames = lambda data: data, b"", []
        self._decoder = Decoder()

    def poll(self, now):
        sent = self.board.exchange(self.to_board, now)
        self.frames += self._decoder.feed(sent)
        self.to_board = self.spoil(self.link.exchange(self.spoil(sent), now))


def described(reading):
    return reading.uid or reading.status.name.lower()


class Host:
    """A Host reads a board: `heard` is what was reported, and `settled` is what has come to rest."""

    def __init__(self, board, sockets=SPACES):
        self.board, self.wire, self.now = board, Wire(board), 0.0
        self.link, self.sockets = self.wire.link, sockets
        self.settled, self.events, self.restless = {}, [], True
        self._debouncer, self._socket_map = ReaderDebouncer(), SocketMap({})

    @property
    def heard(self):
        state = self.link.state
        readings = {square_at(*socket): seen for socket, seen in state.readings.items()} if state else None
        return state and {
            at: described(readings[at]) for at in self.sockets if at in readings and readings[at].status
        }

    def health(self, socket):
        return self.link.state.health[column_and_row(socket)]

    def step(self):
        self.now += STEP_SECONDS
        self.wire.poll(self.now)
        if (state := self.link.state) is None:
            self.restless = True
            return
        at_rest, changing = self._debouncer.update(tags_by_square(state, self._socket_map, {}), self.now)
        settled = {
            square: seen.shared_with or seen.tag or _AS_REPORTED[seen.content]
            for square, seen in at_rest.items()
            if square in self.sockets and not seen.empty
        }
        changed = sorted(at for at in settled | self.settled if settled.get(at) != self.settled.get(at))
        self.events += [(square, settled.get(square)) for square in changed]
        self.settled, self.restless = settled, bool(changing)

    def run(self, seconds):
        for _ in range(round(seconds / STEP_SECONDS)):
            self.step()

    def reaches(self, condition, within=5):
        """Runs until the condition holds, or so many simulated seconds have passed."""
        deadline = self.now + within
        while not (holds := condition()) and self.now < deadline:
            self.step()
        return holds

    def settles_on(self, expected, within=5):
        self.reaches(lambda: self.settled == expected and not self.restless, within)
        assert (self.settled, self.restless) == (expected, False)
