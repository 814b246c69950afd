"""Examines the camera, and says what would improve its view."""

from typing import TYPE_CHECKING

from companion.games.base.message import Message
from companion.setup.doctor.report import Part

if TYPE_CHECKING:
    from companion.sensing.camera.eye import Eye

_MOST_UNSURE = 0.4  # of the squares. More than that is seldom something in the way.


def examine_camera(eye: "Eye", now: float) -> Part:
    from vision import markers
    from vision.advice import advice, is_dark

    sight = eye.sight
    if eye.camera and (eye.lost(now) or sight is None):
        return Part("camera", "faulty", [eye.camera.trouble or Message("camera.no-frames")])
    if sight is None:
        return Part("camera", "absent", [Message("camera.off")])
    if sight.grid is None:
        by_corners = "moved" if eye.filming(now) else "other-angle"
        why = (
            "dark" if is_dark(sight.frame.picture) else by_corners if sight.markers is None else "no-markers"
        )
        return Part("camera", "faulty", [Message(f"camera.{why}")])
    part = Part("camera", "well", [Message("camera.well" if eye.filming(now) else "camera.photo")])
    if sight.markers is not None and (hidden := len(markers.layout(*sight.edition.map.size)) - sight.markers):
        part.remarks.append(Message("camera.hidden", count=hidden))
    flaws = [Message(f"camera.{kind}") for kind in advice(sight.frame.picture, sight.grid)]
    part.remarks += flaws
    spaces = [at for at in sight.edition.map.spaces if at in sight.reads]
    if unsure := tuple(at for at in spaces if not sight.reads[at].reading.sure):
        is_misfit = sight.markers is None and len(unsure) > _MOST_UNSURE * len(spaces)
        cause = "misfit" if is_misfit else "spoilt" if flaws else "unsure"
        part.fault(Message(f"camera.{cause}", squares=unsure))
    return part
