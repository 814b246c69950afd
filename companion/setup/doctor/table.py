"""Examines the whole table: the board, the pad, the panel and the camera."""

from collections.abc import Collection

from companion.devices.protocol import TagReading, TagStatus
from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.logs import dead_threads
from companion.sensing.rig import Rig
from companion.setup.doctor.board import examine_board
from companion.setup.doctor.camera import examine_camera
from companion.setup.doctor.report import MANY_RESETS, Part, Report
from companion.storage.calibration import Calibration


def examine(rig: Rig, edition: Edition, now: float) -> Report:
    board, readers = examine_board(rig, edition.map, now)
    camera = examine_camera(rig.eye, now) if rig.eye else Part("camera", "absent", [Message("camera.off")])
    parts = {part.name: part for part in (board, _pad(rig), _panel(rig), camera)}
    parts |= _stoppages(rig, parts.keys())
    return Report([*parts.values()], edition.map, readers, rig.board.search.offered if rig.board else ())


def _stoppages(rig: Rig, devices: Collection[str]) -> dict[str, Part]:
    """A device's dead thread replaces all else that is said of it. Any other is a fault of the program."""
    faults = [("program", failure)] if (failure := rig.loop_failure) else []
    for thread, why in dead_threads.copy().items():
        stopped = Message("doctor.stopped", thread=thread, cause=why)
        faults.append((thread if thread in devices else "program", stopped))
    return {name: Part(name, "faulty", [why for at, why in faults if at == name]) for name, _ in faults}


def _not_running(rig: Rig, name: str, how_to_add: Message) -> Part:
    failure = rig.failures.get(name)
    return Part(name, "faulty", [failure]) if failure else Part(name, "absent", [how_to_add])


def _pad(rig: Rig) -> Part:
    if rig.pad is None:
        return _not_running(rig, "pad", Message("pad.off"))
    if (reading := rig.pad.reading) is None:
        return Part("pad", "faulty", [Message("pad.dead")])
    part = Part("pad", "well", [_on_pad(reading, rig.calibration)])
    if rig.pad.resets >= MANY_RESETS:
        part.fault(Message("pad.resets", count=rig.pad.resets))
    return part


def _on_pad(reading: TagReading, calibration: Calibration) -> Message:
    if reading.status is not TagStatus.TAG:
        return Message(
            {TagStatus.EMPTY: "pad.empty", TagStatus.COLLISION: "pad.several"}.get(
                reading.status, "pad.unsteady"
            )
        )
    if reading.uid in calibration.spell_tags:
        return Message("setup.duplicate-spell")
    if reading.uid not in (tags := calibration.tags):
        return Message("pad.new-tag", uid=reading.uid.hex())
    return Message("pad.card", uid=reading.uid.hex(), card=Face.named(tags[reading.uid]).in_words())


def _panel(rig: Rig) -> Part:
    if rig.panel is None:
        return _not_running(rig, "panel", Message("panel.off"))

    def named(buttons: list[int | None]) -> tuple[Message, ...]:
        return tuple(
            Message("panel.end") if seat is None else Message("panel.declare", seat=seat + 1)
            for seat in buttons
        )

    part, held, pressed = Part("panel", "well"), rig.panel.held, rig.panel.pressed
    if worked := [button for button in held if button in pressed]:
        part.remarks.append(Message("panel.pressed", buttons=named(worked)))
    if untried := [button for button in held if button not in pressed and not held[button]]:
        part.remarks.append(Message("panel.untried", buttons=named(untried)))
    if stuck := [button for button in held if button not in pressed and held[button]]:
        part.fault(Message("panel.stuck", buttons=named(stuck)))
    part.remarks.append(Message("panel.lights"))
    return part
