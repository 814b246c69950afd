"""The host's side of the protocol, with no port and no clock of its own."""

from companion.games.message import Message
from companion.games.wizard.map import MAX_SIDE, Square, square_at
from companion.sensing import protocol
from companion.sensing.protocol import Frame, Kind, Reading

RETRY_SECONDS = 1.0
# Long enough for a Nano's bootloader, which runs whenever the port is opened.
SILENCE_SECONDS = 3.0


class Link:
    def __init__(self, now: float) -> None:
        self.size = (0, 0)
        self.last_gap = now
        """When the board was last heard from before the latest break in its reports."""
        self._decoder = protocol.Decoder()
        self._squares: dict[Square, Reading] = {}
        self._next_sequence: int | None = None  # None: out of step, and waiting for an IDENTITY
        self._whole = False
        self._foreign_version: int | None = None
        self._whole_at = now
        self._asked_at = now - RETRY_SECONDS

    @property
    def readings(self) -> dict[Square, Reading] | None:
        """What every reader sees, or None unless that is known for certain."""
        return dict(self._squares) if self._whole else None

    def problem(self, now: float) -> Message | None:
        if self._foreign_version is not None:
            return Message("notice.board-version", found=self._foreign_version, known=protocol.VERSION)
        return Message("notice.board-lost") if now - self._whole_at > SILENCE_SECONDS else None

    def exchange(self, received: bytes, now: float) -> bytes:
        """Take in what the board sent, and return what to send to it."""
        for frame in self._decoder.feed(received):
            self._take(frame, now)
            if self._whole:
                self._whole_at = now
            else:
                self.last_gap = self._whole_at
        if now - self._whole_at > SILENCE_SECONDS:
            self._whole, self.last_gap = False, self._whole_at
        if self._whole or now - self._asked_at < RETRY_SECONDS:
            return b""
        self._asked_at = now
        return Frame(Kind.HELLO, 0).encode()

    def _take(self, frame: Frame, now: float) -> None:
        if frame.kind == Kind.IDENTITY and frame.payload:
            understood = self._meet(frame.payload)
            self._asked_at = now  # the whole state is on its way
        else:
            understood = frame.sequence == self._next_sequence and self._follow(frame)
        self._next_sequence = (frame.sequence + 1) % 256 if understood else None
        self._whole &= understood

    def _meet(self, identity: bytes) -> bool:
        version, *size = identity
        self._squares, self._whole = {}, False
        self._foreign_version = None if version == protocol.VERSION else version
        if self._foreign_version is not None or len(size) < 2 or max(size[:2]) > MAX_SIDE:
            return False
        self.size = (size[0], size[1])
        return True

    def _follow(self, frame: Frame) -> bool:
        if frame.kind == Kind.HEARTBEAT:
            self._whole = True
        elif frame.kind == Kind.SQUARE:
            if not (report := protocol.read_square(frame.payload)):
                return False
            column, row, reading = report
            if column >= self.size[0] or row >= self.size[1]:
                return False
            self._squares[square_at(column, row)] = reading
        return True
