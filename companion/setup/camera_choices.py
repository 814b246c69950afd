"""This module lists the sources of pictures that the host may pick from."""

import json
import threading
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256

from companion.config import RIBBON
from companion.devices.camera_switch import PHONE, PHOTOS, CameraSwitch, Choice
from companion.devices.ribbon import ribbon_sensor
from companion.devices.webcams import Webcam, webcams
from companion.games.base.message import Json, Message, printable
from companion.web.errors import Refused
from companion.worker import WorkerFailed, run_once


@dataclass(frozen=True)
class ListCameras:
    """ListCameras is a job, so that a server with no camera need not load OpenCV to say that it has none."""

    def run(self) -> list[Choice]:
        ribbon = [Choice("computer", RIBBON)] if ribbon_sensor() else []
        return [*(Choice("computer", webcam) for webcam in webcams()), *ribbon]


class CameraChoices:
    """CameraChoices are what the camera's page offers. A request can pick only these, and no file."""

    def __init__(self, switch: CameraSwitch) -> None:
        self._switch = switch
        self._found: list[Choice] = []
        self._one_at_a_time = threading.Lock()

    def search(self) -> None:
        """Looks for this computer's cameras, and switches none of them on."""
        with self._one_at_a_time:
            try:
                self._found = run_once(ListCameras())
            except WorkerFailed:
                raise Refused(503, "choice.search-failed") from None

    def with_id(self, wanted: str) -> Choice:
        if choice := next((it for it in self._offered() if _id(it) == wanted), None):
            return choice
        raise Refused(409, "choice.unknown")

    def to_json(self) -> list[Json]:
        offers, seen = [], Counter[str]()
        for choice in self._offered():
            seen[choice.name] += 1
            label = _label(choice)
            if choice.device is not None and seen[choice.name] > 1:
                label = Message("choice.another", camera=label, number=seen[choice.name])
            chosen = choice == self._switch.chosen
            offers.append(
                {"id": _id(choice), "kind": choice.kind, "label": label.to_json(), "chosen": chosen}
            )
        return offers

    def _offered(self) -> list[Choice]:
        """Returns the choices. Those that the switch holds are there once each, even while unplugged."""
        held = {self._as_listed(it): it for it in (self._switch.preset, self._switch.chosen) if it}
        listed = dict.fromkeys([PHONE, *self._found, *(it for it in held if it != PHOTOS), PHOTOS])
        return [held.get(it, it) for it in listed]

    def _as_listed(self, choice: Choice) -> Choice:
        if not isinstance(choice.device, Webcam):
            return choice
        present = [it.device for it in self._found if isinstance(it.device, Webcam)]
        return choice._replace(device=choice.device.among(present) or choice.device)


def _id(choice: Choice) -> str:
    return choice.kind if choice.device is None else sha256(json.dumps(choice).encode()).hexdigest()[:16]


def _label(choice: Choice) -> Message:
    if choice.device is None:
        return Message(f"choice.{choice.kind}")
    if choice.device == RIBBON:
        return Message("choice.ribbon")
    return Message(
        "choice.numbered" if isinstance(choice.device, int) else "choice.named", name=printable(choice.name)
    )
