"""Starts the hardware that the configuration names. A part that fails to start is noted, and left out."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from companion.config import Config, PadConfig, PanelConfig
from companion.games.message import Message, printable
from companion.sensing.background import background
from companion.sensing.pad import Pad
from companion.sensing.pad_reader import PadReader
from companion.sensing.readers import ReaderBoard
from companion.sensing.rig import Rig
from companion.table.equipment import Equipment


@contextmanager
def attached(config: Config, equipment: Equipment) -> Iterator[Rig]:
    rig = Rig(equipment, fields=config.board.fields)
    with ExitStack() as stack:
        if config.board.ports != ():
            rig.board = stack.enter_context(closing(ReaderBoard(config.board.ports)))
        if config.pad.enabled:
            _attach_pad(rig, config.pad, stack)
        if config.panel.enabled:
            _attach_panel(rig, config.panel, stack)
        if config.camera.device is not None:
            _attach_camera(rig, config.camera.device, stack)
        yield rig


def _attach_pad(rig: Rig, config: PadConfig, stack: ExitStack) -> None:
    try:
        rig.pad = Pad(PadReader(config.reset))
    except ImportError as error:
        rig.failures["pad"] = Message("pad.no-library", reason=_reason(error))
    except Exception as error:  # noqa: BLE001 (each GPIO back end raises errors of its own)
        rig.failures["pad"] = Message("pad.cannot-start", reason=_reason(error))
    else:
        rig.pad.step()  # so that a dead pad is never taken for an empty one
        stack.enter_context(background("pad", rig.pad.run))


def _attach_panel(rig: Rig, config: PanelConfig, stack: ExitStack) -> None:
    from gpiozero import PinFactoryFallback

    from companion.sensing.panel import Panel

    try:
        with warnings.catch_warnings(action="ignore", category=PinFactoryFallback):
            rig.panel = Panel(config)
    except Exception as error:  # noqa: BLE001 (as for the pad)
        rig.failures["panel"] = Message("panel.cannot-start", reason=_reason(error))
    else:
        stack.callback(rig.panel.close)


def _attach_camera(rig: Rig, device: int, stack: ExitStack) -> None:
    from companion.kit.raster import face_picture
    from companion.sensing.turn_reader import TurnReader
    from companion.sensing.webcam import Webcam
    from vision.locate import locate

    webcam = Webcam(device)
    stack.enter_context(background("camera", webcam.run))
    rig.eye = TurnReader(webcam, locate, face_picture)


def _reason(error: Exception) -> str:
    return printable(str(error) or type(error).__name__)
