"""This module tells the set-up page what the table has been taught so far."""

from collections import Counter

from companion.games.base.message import Json
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.storage.calibration import BoxCalibration
from companion.tracking.status import TableStatus


def overview(status: TableStatus, box: BoxCalibration, edition: Edition) -> Json:
    enrolled = Counter(map(Face.named, box.tags.values()))
    pictured = box.taught_names("face")
    spells = Counter(box.spell_tags.values())
    return {
        "board": status.board is not None,
        "pad": status.devices.pad is not None,
        "camera": bool(status.camera and status.camera.grid),
        "taught": box.count_pictures(),
        "cards": [
            {
                "face": it.name,
                "copies": edition.deck[it],
                "tags": enrolled[it],
                "pictured": it.name in pictured,
            }
            for it in edition.deck | enrolled
        ],
        "spells": {"enrolled": (edition.spell_deck & spells).total(), "total": edition.spell_deck.total()},
        "crossed": [square for square in status.socket_map.crossed if square in edition.map.spaces],
        "in_hand": _tags_read_now(status, box),
    }


def _tags_read_now(status: TableStatus, box: BoxCalibration) -> list[Json]:
    """Returns what the tags on the pad and the board are enrolled as, so that the host can check them."""
    pad, reports = status.devices.pad, status.tags.newest
    on_board = [(square, reports[square].tag) for square in status.socket_map.sockets if square in reports]
    return [
        {"square": square, "face": box.tags.get(tag)}
        for square, tag in [(None, pad.reading.uid if pad and pad.reading else b""), *on_board]
        if tag and tag not in box.spell_tags
    ]
