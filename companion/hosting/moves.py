"""Moving a seat to another device or to a bot in mid-game. Each function decides a journal entry.

A move awaits every other person, and the seat's own device while that has a live stream. Unless that
device agrees, the move also waits for a time in which anyone can refuse: see `move_timer`.
"""

from collections.abc import Set

from companion.hosting.journal import Entry
from companion.hosting.lobby import bot_seat, check_seat, check_unused
from companion.hosting.room import Conflict
from companion.hosting.seating import Seat
from companion.hosting.snapshot import Snapshot


def to_device(game: Snapshot, seat: int, device: str, live: Set[int]) -> Entry | None:
    check_seat(game, seat)
    move = game.seating.move
    if game.seating.seat_of(device) == seat or (move and (move.seat, move.to.device) == (seat, device)):
        return None  # the first answer was lost
    if game.started and not game.seating.seats[seat].taken:
        raise Conflict("http.seat-free")
    check_unused(game, device)
    return _ask(game, seat, Seat(device, game.seating.seats[seat].no_phone), live)


def to_bot(game: Snapshot, seat: int, kind: str, asker: int | None, live: Set[int]) -> Entry | None:
    """Asks for a bot. Whoever asks for one in their own seat has thereby agreed."""
    check_seat(game, seat)
    move = game.seating.move
    if game.seating.seats[seat].bot == kind or (move and (move.seat, move.to.bot) == (seat, kind)):
        return None
    bot = bot_seat(game, kind, game.seating.seats[seat].no_phone)
    return _ask(game, seat, bot, live, agreed=asker == seat)


def _ask(game: Snapshot, seat: int, to: Seat, live: Set[int], agreed: bool = False) -> Entry:
    if not game.started:
        raise Conflict("http.ask-the-host")  # with seats still empty, too few people could object
    if game.seating.move:
        raise Conflict("http.move-open")
    body = {
        "seat": seat,
        "to": to._asdict(),
        "voters": game.seating.other_people(than=seat),
        "agreed": [seat] if agreed else [],
        "live": sorted(live),
    }
    return Entry("move", body)


def agree(game: Snapshot, seat: int, number: int) -> Entry | None:
    """An answer to a request that has ended does nothing, so it is safe to send again."""
    move = game.seating.move
    if move is None or move.number != number or seat not in (move.voters | {move.seat}) - move.agreed:
        return None
    return Entry("move-answer", {"seat": seat, "agree": True, "completes": move.agreed_by(seat).unanimous})


def refuse(game: Snapshot, seat: int | None, number: int) -> Entry | None:
    """Ends the request. `seat` is None for the table screen, and for the device that asked."""
    move = game.seating.move
    return Entry("move-answer", {"seat": seat, "agree": False}) if move and move.number == number else None


def withdraw(game: Snapshot, device: str) -> Entry | None:
    move = game.seating.move
    return refuse(game, None, move.number) if move and move.to.device == device else None


def advance(game: Snapshot, number: int, live: Set[int], waited: bool) -> Entry | None:
    """Notes which devices have come or gone, or else completes the move if nothing holds it back."""
    move = game.seating.move
    if move is None or move.number != number:
        return None
    if live != move.live:
        return Entry("move-live", {"live": sorted(live)})
    return Entry("moved", {}) if move.unanimous or (waited and not move.awaited) else None
