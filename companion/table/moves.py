"""Moving a seat to another device in mid-game, which takes every other player's consent."""

from companion.table.journal import Entry
from companion.table.lobby import check_seat, check_unused
from companion.table.room import Conflict
from companion.table.snapshot import Snapshot


def ask(game: Snapshot, seat: int, device: str) -> Entry | None:
    check_seat(game, seat)
    move = game.seating.move
    if game.seating.seat_of(device) == seat or (move and (move.seat, move.device) == (seat, device)):
        return None  # the first answer was lost
    if not game.started:
        raise Conflict("http.ask-the-host")  # with seats still empty, too few people could object
    if game.seating.seats[seat].device is None:
        raise Conflict("http.seat-free")
    if move:
        raise Conflict("http.move-open")
    check_unused(game, device)
    return Entry("move", {"seat": seat, "device": device})


def answer(game: Snapshot, seat: int, number: int, agree: bool) -> Entry | None:
    """An answer to a request that has ended does nothing, so it is safe to send again."""
    check_seat(game, seat)
    move = game.seating.move
    if move is None or move.number != number or (agree and seat not in move.awaited):
        return None
    return Entry("move-answer", {"seat": seat, "agree": agree})
