"""Stands in for `spidev` and `RPi.GPIO`, so that the real `mfrc522` runs over the chip's model."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from companion.devices import pad_reader
from companion.devices.pad import POLL_SECONDS
from tests.support.chips import Chips

PAD = "a1"  # the model's socket for it
RESET_PIN = 25

_SYSTEM_CALL_NANOSECONDS = 20_000


class Pi:
    """A Pi is a fake Raspberry Pi, whose SPI and reset pin are wired to one modelled reader."""

    def __init__(self, chips):
        self.chips, self.transfers, self.released = chips, 0, []
        self._mode, self._reset_high = None, True
        self._set_lines(select_high=True)
        self.sleep(1)

    def sleep(self, seconds):
        self.chips.call("wait", round(seconds * 1e9))

    def poll(self, pad):
        self.sleep(POLL_SECONDS)
        pad.step()

    def modules(self):
        gpio = SimpleNamespace(
            OUT=0,
            getmode=lambda: self._mode,
            setmode=lambda mode: setattr(self, "_mode", mode),
            setup=lambda pin, direction: None,
            output=self._output,
            cleanup=lambda pin="every pin": self.released.append(pin),
        )
        return {
            "RPi": SimpleNamespace(GPIO=gpio),
            "RPi.GPIO": gpio,
            "spidev": SimpleNamespace(SpiDev=self._spi),
        }

    def _spi(self):
        spi = SimpleNamespace(open=lambda bus, device: None, close=lambda: None)
        spi.xfer2 = lambda sent: self._transfer(sent, spi.max_speed_hz)
        return spi

    def _transfer(self, sent, hertz):
        self.transfers += 1
        self.chips.call("wait", _SYSTEM_CALL_NANOSECONDS)
        self._set_lines(select_high=False)
        received = [self.sleep(8 / hertz) or self.chips.call("transfer", byte & 0xFF) for byte in sent]
        self._set_lines(select_high=True)
        return received

    def _output(self, pin, level):
        assert (self._mode, pin) == (11, RESET_PIN)
        self._reset_high = bool(level)
        self._set_lines(select_high=True)

    def _set_lines(self, select_high):
        self.chips.call("set_lines", 0, select_high, self._reset_high)


@contextmanager
def pi_with_pad():
    pi = Pi(Chips([PAD]))
    with pytest.MonkeyPatch.context() as patch:
        for name, module in pi.modules().items():
            patch.setitem(sys.modules, name, module)
        patch.setattr(pad_reader, "sleep", pi.sleep)
        try:
            yield pi
        finally:
            pi.chips.close()
            for name in [name for name in sys.modules if name.split(".")[0] == "mfrc522"]:
                del sys.modules[name]  # it holds on to this Pi's modules
