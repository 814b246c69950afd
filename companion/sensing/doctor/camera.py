"""Examines the camera, and says what would improve its view."""

from typing import TYPE_CHECKING

from companion.games.message import Message
from companion.games.wizard.map import column_and_row
from companion.sensing.doctor.report import Part

if TYPE_CHECKING:
    from companion.sensing.camera.eye import Eye


def examine_camera(eye: "Eye", now: float) -> Part:
    from vision import markers
    from vision.advice import advice, is_dark

    sight = eye.sight
    if eye.camera and (eye.lost(now) or sight is None):
        return Part("camera", "faulty", [eye.camera.trouble or Message("camera.no-frames")])
    if sight is None:
        return Part("camera", "absent", [Message("camera.off")])
    if sight.grid is None:
        why = "dark" if is_dark(sight.frame.picture) else "moved" if sight.markers is None else "no-markers"
        return Part("camera", "faulty", [Message(f"camera.{why}")])
    part = Part("camera", "well", [Message("camera.well" if eye.filming(now) else "camera.photo")])
    if sight.markers is not None and (hidden := len(markers.layout(*sight.edition.map.size)) - sight.markers):
        part.remarks.append(Message("camera.hidden", count=hidden))
    readings = {column_and_row(square): read.reading for square, read in sight.reads.items()}
    part.remarks += [Message(f"camera.{kind}") for kind in advice(sight.frame.picture, sight.grid, readings)]
    if unsure := tuple(
        at for at in sight.edition.map.spaces if at in sight.reads and not sight.reads[at].reading.sure
    ):
        part.fault(Message("camera.unsure", squares=unsure))
    return part
