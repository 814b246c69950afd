"""This module stores the pictures that were settled in a dispute, for the next one."""

from collections.abc import Sequence

from companion.games.base.errors import BadInput
from companion.games.base.schema import parse
from companion.games.wizard.boxes import Box, Boxes
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.map import Map
from companion.storage.calibration import Taught

_SMALLEST_CARD_MM = 30


def keep(
    boxes: Boxes, chosen: Box, name: str, board: Map, pictures: Sequence[Taught], card_size: float
) -> Box:
    """Adds pictures to the chosen box if it is partly taught and has this map, and else to a new box.

    A box with no pictures may have been printed as a kit, which a picture would make unreadable. One with all
    its pictures would have been recognised. `card_size` is a card's share of a square.
    """
    faces = _faces(pictures)
    if not faces:
        raise BadInput("desk.keep.nothing")
    edition, taught = chosen.edition, chosen.taught
    if chosen.is_installed and edition.map == board and is_partly_taught(edition, taught):
        renewed = {(it.kind, it.name) for it in pictures}
        others = [it for it in taught if (it.kind, it.name) not in renewed]
        return boxes.replace(chosen.id, _changed(edition, faces), [*others, *pictures])
    card_mm = max(_SMALLEST_CARD_MM, round(card_size * edition.pitch_mm))
    own_map = {} if board == edition.map else {"board": list(board.rows), "starts": {}}
    return boxes.add(_changed(edition, faces, name=name, card_mm=card_mm, **own_map), pictures)


def is_partly_taught(edition: Edition, taught: Sequence[Taught]) -> bool:
    """Returns whether a box has pictures of some of its faces, and not of all."""
    faces = _faces(taught)
    return bool(faces) and not {*faces} >= edition.deck.keys()


def _faces(taught: Sequence[Taught]) -> list[Face]:
    return [Face.named(it.name) for it in taught if it.kind == "face"]


def _changed(edition: Edition, faces: Sequence[Face], **fields: object) -> Edition:
    """Returns an edition with other fields, and with at least one card of each of these faces."""
    spelt = edition.to_json()
    rows = [dict(it) for it in spelt["clouds"]]
    for shape, marks in (it for it in faces if it not in edition.deck):
        row = next((it for it in rows if sorted(it.get("marks", ())) == sorted(marks)), None)
        if row is None:
            rows.append(row := {"marks": list(marks)})
        row[shape] = 1
    return parse(Edition, {**spelt, "clouds": rows, **fields})
