"""Moving a seat to another device or to a bot in mid-game, which takes every other player's consent."""

from companion.table.journal import Entry
from companion.table.lobby import bot_seat, check_seat, check_unused
from companion.table.room import Conflict
from companion.table.seating import Seat
from companion.table.snapshot import Snapshot


def to_device(game: Snapshot, seat: int, device: str) -> Entry | None:
    check_seat(game, seat)
    move = game.seating.move
    if game.seating.seat_of(device) == seat or (move and (move.seat, move.to.device) == (seat, device)):
        return None  # the first answer was lost
    if game.started and not game.seating.seats[seat].taken:
        raise Conflict("http.seat-free")
    check_unused(game, device)
    return _ask(game, seat, Seat(device, game.seating.seats[seat].no_phone))


def to_bot(game: Snapshot, seat: int, kind: str) -> Entry | None:
    check_seat(game, seat)
    move = game.seating.move
    if game.seating.seats[seat].bot == kind or (move and (move.seat, move.to.bot) == (seat, kind)):
        return None
    return _ask(game, seat, bot_seat(game, kind))


def _ask(game: Snapshot, seat: int, to: Seat) -> Entry:
    if not game.started:
        raise Conflict("http.ask-the-host")  # with seats still empty, too few people could object
    if game.seating.move:
        raise Conflict("http.move-open")
    return Entry("move", {"seat": seat, "to": to._asdict()})


def answer(game: Snapshot, seat: int, number: int, agree: bool) -> Entry | None:
    """An answer to a request that has ended does nothing, so it is safe to send again."""
    check_seat(game, seat)
    move = game.seating.move
    if move is None or move.number != number or (agree and seat not in move.awaited):
        return None
    return Entry("move-answer", {"seat": seat, "agree": agree})
