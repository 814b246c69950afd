"""What keeps the sensors from reading a square, or the board as a whole."""

from collections.abc import Collection, Iterator

from companion.devices.protocol import TagStatus
from companion.games.base.message import Message
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.rules.map import Map
from companion.sensing.observer import Observation, Sighting
from companion.sensing.senses import Sensed
from companion.squares import Square, column_and_row


def misfit(board: Map, readers: Observation) -> Notice | None:
    """A game's map need not be the one that the readers were laid out for."""
    readings = {**readers.at_rest, **readers.changing}
    working = [
        column_and_row(at) for at, seen in readings.items() if seen.reading.status is not TagStatus.FAULTY
    ]
    columns, rows = (max((place[axis] + 1 for place in working), default=0) for axis in (0, 1))
    if columns > board.size[0] or rows > board.size[1]:
        return Notice(None, Message("notice.board-size", columns=columns, rows=rows))
    return None


def troubles(board: Map, taken: Collection[Square], sensed: Sensed) -> Iterator[Notice]:
    """A notice has a square only if nothing can be read there."""
    readers, stood_in = sensed.readers, []
    for square in board.spaces:
        seen, read = sensed.observation.at_rest.get(square), readers and readers.at_rest.get(square)
        if seen and not seen.sure:
            if notice := _unreadable(square, seen, bool(read), square in taken):
                yield notice._replace(face=None if read else sensed.tapped)
        elif seen and read and read.reading.status is TagStatus.FAULTY:
            stood_in.append(square)
        elif seen and read and read.reading.uid and seen.face and not read.face and not read.shared:
            yield Notice(None, Message("notice.new-tag", square=square), seen.face, tag=read.reading.uid)
    if stood_in:
        yield Notice(None, Message("notice.stood-in", squares=tuple(stood_in)))
    if readers and (
        absent := [at for at in board.spaces if at not in {**readers.at_rest, **readers.changing}]
    ):
        yield Notice(None, Message("notice.no-readers", squares=tuple(absent)))


def _unreadable(square: Square, seen: Sighting, by_reader: bool, taken: bool) -> Notice | None:
    status = seen.reading.status
    if seen.shared:
        return (
            Notice(square, Message("notice.between", squares=seen.shared))
            if square == seen.shared[0]
            else None
        )
    if status is TagStatus.COLLISION:
        return Notice(square, Message("notice.two-cards", square=square))
    if status is TagStatus.TAG:
        return Notice(square, Message("notice.unknown-tag", square=square), tag=seen.reading.uid)
    if by_reader:
        return Notice(square, Message("notice.faulty", square=square))
    return None if taken else Notice(square, Message("notice.unseen", square=square))
