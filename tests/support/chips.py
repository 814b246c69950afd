"""Loads the C model of the readers in firmware/bench, and runs the real firmware over it under simavr."""

import ctypes
import fcntl
import subprocess
import threading
from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint, c_uint8, c_uint64, c_void_p
from enum import IntEnum
from functools import cache

from companion.squares import column_and_row
from tests.support import PROJECT

FIRMWARE = PROJECT / "firmware"
CLONE_VERSIONS = (0x92, 0x91, 0x88, 0x89, 0xB2, 0x12, 0x82)

Fault = IntEnum(
    "Fault", "NONE MISO_HIGH MISO_LOW DEAF FORGETFUL OVERHEATED HUNG MANGLING SLUGGISH ASLEEP", start=0
)
Flaw = IntEnum("Flaw", "NONE BCC SAK_CRC PARITY", start=0)


class AirLog(ctypes.Structure):
    """An AirLog mirrors `struct air_log` in firmware/bench/air.h."""

    _fields_ = [
        (name, c_uint64)
        for name in (
            "looks",
            "selections",
            "most_fields",
            "crowdings",
            "hasty_looks",
            "hard_resets",
            "glitches",
        )
    ]


_SIGNATURES = {
    "board_new": (c_void_p, c_uint),
    "board_free": (None, c_void_p),
    "board_now": (c_uint64, c_void_p),
    "board_wait": (None, c_void_p, c_uint64),
    "board_set_lines": (None, c_void_p, c_uint, c_bool, c_bool),
    "board_transfer": (c_uint8, c_void_p, c_uint8),
    "board_fit": (None, c_void_p, c_uint, c_uint8),
    "board_break": (None, c_void_p, c_uint, c_uint),
    "board_lay": (None, c_void_p, c_uint, c_char_p, c_uint, c_uint, c_bool, c_uint),
    "board_clear": (None, c_void_p, c_uint),
    "board_set_noise": (None, c_void_p, c_uint, c_uint),
    "board_log": (POINTER(AirLog), c_void_p),
    "nano_new": (c_void_p, c_char_p, c_void_p),
    "nano_free": (None, c_void_p),
    "nano_run": (None, c_void_p, c_uint64),
    "nano_reset": (None, c_void_p),
    "nano_jam": (None, c_void_p),
    "nano_write": (None, c_void_p, c_char_p, c_size_t),
    "nano_read": (c_size_t, c_void_p, c_char_p, c_size_t),
}


def make(target):
    with (FIRMWARE / "Makefile").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # each test process may be the first to need it
        return subprocess.check_output(["make", "-s", "-C", FIRMWARE, target], encoding="utf-8")


@cache
def _library():
    make("model")
    library = ctypes.CDLL(FIRMWARE / "build" / "libbench.so")
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def _address(square):
    column, row = column_and_row(square)
    return 8 * row + column


class Chips:
    """Chips are the model's readers and their tags. A socket is named by the square that it is meant for."""

    def __init__(self, sockets, seed=0):
        self._lock = threading.RLock()
        self._board = _library().board_new(seed)
        for socket in sockets:
            self.fit(socket)

    def close(self):
        self.call("free")

    def call(self, name, *arguments):
        with self._lock:
            return getattr(_library(), f"board_{name}")(self._board, *arguments)

    @property
    def log(self):
        return self.call("log").contents

    def fit(self, socket):
        self.call("fit", _address(socket), CLONE_VERSIONS[_address(socket) % len(CLONE_VERSIONS)])

    def spoil(self, socket, fault):
        self.call("break", _address(socket), fault)

    def lay(self, socket, uid, also_on=None, weak=False, flaw=Flaw.NONE):
        self.call("lay", _address(socket), uid, len(uid), _address(also_on or socket), weak, flaw)

    def clear(self, socket):
        self.call("clear", _address(socket))

    def set_noise(self, answers_in_1000, miso_bytes_in_a_million=0):
        self.call("set_noise", answers_in_1000, miso_bytes_in_a_million)


class RealFirmware(Chips):
    """RealFirmware is the model with a simulated Nano, which runs the real ELF."""

    # On a busy machine, simulated time falls behind the caller's and does not catch up in one leap.
    LONGEST_STEP = 0.05

    def __init__(self, sockets, seed=0):
        super().__init__(sockets, seed)
        self._nano = _library().nano_new(bytes(FIRMWARE / "build" / "board.elf"), self._board)
        assert self._nano
        self._now = None

    def close(self):
        _library().nano_free(self._nano)
        super().close()

    def reset(self):
        with self._lock:
            _library().nano_reset(self._nano)

    def jam(self):
        _library().nano_jam(self._nano)

    def exchange(self, received, now):
        span, self._now = min(now - (self._now or now), self.LONGEST_STEP), now
        sent = ctypes.create_string_buffer(4096)
        with self._lock:
            _library().nano_write(self._nano, received, len(received))
            _library().nano_run(self._nano, round(span * 1e9))
            count = _library().nano_read(self._nano, sent, len(sent))
        return sent.raw[:count]
