"""This module moves a seat to another device or a bot in mid-game. Its functions return journal entries.

A move awaits every other person, and the seat's own device while that has a live stream. Unless that
device agrees, the move also waits for a time in which anyone can refuse: see `move_timer`.
"""

from collections.abc import Set

from companion.hosting.journal import Entry
from companion.hosting.lobby import bot_seat, check_seat, check_unused
from companion.hosting.room import Conflict
from companion.hosting.seating import Seat
from companion.hosting.snapshot import Snapshot


def to_device(snapshot: Snapshot, seat: int, device: str, live: Set[int]) -> Entry | None:
    """Asks for a seat to move to this device."""
    check_seat(snapshot, seat)
    move = snapshot.seating.move
    if snapshot.seating.seat_of(device) == seat or (move and (move.seat, move.to.device) == (seat, device)):
        return None  # the first answer was lost
    if snapshot.started and not snapshot.seating.seats[seat].taken:
        raise Conflict("http.seat-free")
    check_unused(snapshot, device)
    return _ask(snapshot, seat, Seat(device, snapshot.seating.seats[seat].no_phone), live)


def to_bot(snapshot: Snapshot, seat: int, kind: str, asker: int | None, live: Set[int]) -> Entry | None:
    """Asks for a bot. Whoever asks for one in their own seat has thereby agreed."""
    check_seat(snapshot, seat)
    move = snapshot.seating.move
    if snapshot.seating.seats[seat].bot == kind or (move and (move.seat, move.to.bot) == (seat, kind)):
        return None
    bot = bot_seat(snapshot, kind, snapshot.seating.seats[seat].no_phone)
    return _ask(snapshot, seat, bot, live, agreed=asker == seat)


def _ask(snapshot: Snapshot, seat: int, to: Seat, live: Set[int], agreed: bool = False) -> Entry:
    if not snapshot.started:
        raise Conflict("http.ask-the-host")  # with seats still empty, too few people could object
    if snapshot.seating.move:
        raise Conflict("http.move-open")
    body = {
        "seat": seat,
        "to": to._asdict(),
        "voters": snapshot.seating.other_people(than=seat),
        "agreed": [seat] if agreed else [],
        "live": sorted(live),
    }
    return Entry("move", body)


def agree(snapshot: Snapshot, seat: int, number: int) -> Entry | None:
    """Agrees to a move. An answer to a request that has ended does nothing, so it is safe to repeat."""
    move = snapshot.seating.move
    if move is None or move.number != number or seat not in (move.voters | {move.seat}) - move.agreed:
        return None
    return Entry("move-answer", {"seat": seat, "agree": True, "completes": move.agreed_by(seat).unanimous})


def refuse(snapshot: Snapshot, seat: int | None, number: int) -> Entry | None:
    """Ends the request. `seat` is None for the table screen, and for the device that asked."""
    move = snapshot.seating.move
    return Entry("move-answer", {"seat": seat, "agree": False}) if move and move.number == number else None


def withdraw(snapshot: Snapshot, device: str) -> Entry | None:
    """Ends the request, if this device made it."""
    move = snapshot.seating.move
    return refuse(snapshot, None, move.number) if move and move.to.device == device else None


def advance(snapshot: Snapshot, number: int, live: Set[int], waited: bool) -> Entry | None:
    """Notes which devices have come or gone, or else completes the move if nothing holds it back."""
    move = snapshot.seating.move
    if move is None or move.number != number:
        return None
    if live != move.live:
        return Entry("move-live", {"live": sorted(live)})
    return Entry("moved", {}) if move.unanimous or (waited and not move.awaited) else None
