"""This module starts the devices that the configuration names. One that fails is noted, and left out."""

import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.background import background
from companion.config import RIBBON, Config, PadConfig, PanelConfig
from companion.devices.devices import Devices
from companion.devices.pad import Pad
from companion.devices.pad_reader import PadReader
from companion.devices.reader_board import ReaderBoard
from companion.games.base.message import Message, printable
from companion.storage.calibration import Calibration


@contextmanager
def attached(config: Config, calibration: Calibration) -> Iterator[Devices]:
    devices = Devices(fields=config.board.fields)
    with ExitStack() as stack:
        if config.board.ports != ():
            devices.board = stack.enter_context(closing(ReaderBoard(config.board.ports, calibration)))
        if config.pad.enabled:
            _attach_pad(devices, config.pad, stack)
        if config.panel.enabled:
            _attach_panel(devices, config.panel, stack)
        if config.camera.device is not None:
            _attach_camera(devices, config.camera.device, stack)
        yield devices


def _attach_pad(devices: Devices, config: PadConfig, stack: ExitStack) -> None:
    try:
        devices.pad = Pad(PadReader(config.reset))
    except ImportError as error:
        devices.failures["pad"] = Message("pad.no-library", reason=_reason(error))
    except Exception as error:  # noqa: BLE001 (each GPIO back end raises errors of its own)
        devices.failures["pad"] = Message("pad.cannot-start", reason=_reason(error))
    else:
        devices.pad.step()  # so that a dead pad is never taken for an empty one
        stack.enter_context(background("pad", devices.pad.run))


def _attach_panel(devices: Devices, config: PanelConfig, stack: ExitStack) -> None:
    from gpiozero import PinFactoryFallback

    from companion.devices.panel import Panel

    try:
        with warnings.catch_warnings(action="ignore", category=PinFactoryFallback):
            devices.panel = Panel(config)
    except Exception as error:  # noqa: BLE001 (as for the pad)
        devices.failures["panel"] = Message("panel.cannot-start", reason=_reason(error))
    else:
        stack.callback(devices.panel.close)


def _attach_camera(devices: Devices, device: int | str, stack: ExitStack) -> None:
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # before it loads, or it would complain at every try
    from companion.devices.cameras import Feed, RibbonCamera, UsbCamera, VideoFile

    feed: Feed = (
        RibbonCamera()
        if device == RIBBON
        else UsbCamera(device)
        if isinstance(device, int)
        else VideoFile(Path(device))
    )
    stack.enter_context(background("camera", feed.run))
    devices.camera = feed


def _reason(error: Exception) -> str:
    return printable(str(error) or type(error).__name__)
