"""This module makes the pictures that a form's box is taught, and says which of them seem wrong."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.editing.form import Form, Kind
from companion.games.wizard.editing.jobs import Rotated, Teach
from companion.games.wizard.rules.cards import Card, ordered_marks
from companion.storage.calibration import Taught
from companion.web.photos import in_own_process

Pictures = Callable[[str], bytes]
"""This gives the picture that has an id."""


class Lesson(NamedTuple):
    """A Lesson is what the reader is to be taught, with a doubt for each picture that seems wrong."""

    taught: list[Taught]
    doubts: dict[str, Json]  # by the picture's id: why, and the id of any picture that it contradicts


def first_picture(kind: Kind, pictures: Pictures) -> Rotated:
    return Rotated(pictures(kind.pictures[0].id), kind.pictures[0].rotation)


def card_of(kind: Kind) -> Card:
    return Card(kind.roads, ordered_marks(kind.marks))


def lesson_of(
    form: Form, pictures: Pictures, sheets: Mapping[str, bytes] | None = None, board: bytes | None = None
) -> Lesson:
    """Takes a form, and any new pictures of its sheets and of its straightened board."""
    kinds = [kind for kind in form.kinds if kind.pictures and kind.face]
    if not (kinds or sheets or board):
        return Lesson([], {})
    faces = [(first_picture(kind, pictures), card_of(kind)) for kind in kinds]
    taught, contradictions = in_own_process(Teach(faces, sheets or {}, board))
    ids, doubts = [kind.pictures[0].id for kind in kinds], dict[str, Json]()
    for number, _roads, twin in contradictions:
        if twin is None:
            doubts[ids[number]] = {"why": Message("editor.doubt.roads").to_json(), "other": None}
        else:  # either may be the wrong one
            for one, other in ((number, twin), (twin, number)):
                why = Message("editor.doubt.twin").to_json()
                doubts.setdefault(ids[one], {"why": why, "other": ids[other]})
    return Lesson(taught, doubts)
