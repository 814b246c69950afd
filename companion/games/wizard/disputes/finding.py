"""Explains whether one start reaches the castle, in words and as squares to highlight on the board."""

from dataclasses import dataclass

from companion.games.base.message import Json, Message
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import roads_in_words
from companion.games.wizard.rules.road_faults import Fault, barring_monsters, least_faulty_route, safe_reach
from companion.games.wizard.rules.routes import Length, Ruling, judge
from companion.squares import Square


@dataclass(frozen=True)
class Finding:
    """A Finding is a ruling for one start, with its explanation."""

    ruling: Ruling
    remarks: tuple[Message, ...]
    route: tuple[Square, ...]  # as far as the road holds
    beyond: tuple[Square, ...] = ()  # how it would go on from there
    faults: tuple[Fault, ...] = ()
    reach: tuple[Square, ...] = ()  # with no whole route: every square that the player gets to

    @property
    def whole(self) -> bool:
        """Returns whether there is a route whose cards, hearts and thorns can be counted."""
        return self.ruling.reason in (None, "thorns")

    def to_json(self) -> Json:
        ruling = self.ruling
        tally = {"cards": ruling.length, "hearts": ruling.hearts, "thorns": ruling.thorns}
        counted = ruling.cards if self.whole else {}
        return {
            "goal": ruling.goal,
            "reason": ruling.reason,
            "remarks": [remark.to_json() for remark in self.remarks],
            "tally": tally if self.whole else None,
            "route": list(self.route),
            "beyond": list(self.beyond),
            "reach": list(self.reach),
            "faults": {fault.square: fault.kind for fault in self.faults},
            "counted": [
                {"square": at, "hearts": card.hearts, "thorns": card.thorns} for at, card in counted.items()
            ],
        }


def find(board: Board, start: Square, length: Length) -> Finding:
    ruling = judge(board, start, length)
    if ruling.goal:
        return Finding(ruling, (Message(f"desk.counts.{length}"), *_asides(ruling)), ruling.route)
    if ruling.reason == "thorns":
        short = Message("desk.no.thorns", short=ruling.thorns - ruling.hearts)
        return Finding(ruling, (short, *_asides(ruling)), ruling.route)
    return _failure(ruling, start)


def _asides(ruling: Ruling) -> list[Message]:
    """Returns remarks on what someone who counts along the route might get wrong."""
    asides = [Message("desk.aside.start", square=at) for at in ruling.route[1:-1] if at not in ruling.cards]
    for square, card in ruling.cards.items():
        cancelled = [it for it in (*card.marks, *card.sheets) if it not in ("star", "seal")]
        if card.sealed and cancelled:
            marks = tuple(Message(f"mark.{mark}") for mark in cancelled)
            asides.append(Message("desk.aside.sealed", square=square, marks=marks))
    return asides


def _failure(ruling: Ruling, start: Square) -> Finding:
    board = ruling.board
    by_monster = ruling.reason == "monster"
    reach = tuple(safe_reach(board, start) if by_monster else board.network(start))
    if (candidate := least_faulty_route(board, start)) is None:
        return Finding(ruling, (Message("desk.no.walled-in"),), (start,), reach=reach)
    faults = tuple(fault for fault in candidate.faults if by_monster or fault.kind != "monster")
    stop = candidate.squares.index(faults[0].square)
    if _runs_onto(board, candidate.squares[stop - 1], faults[0]):
        stop += 1
    route, beyond = candidate.squares[:stop], candidate.squares[stop - 1 :]
    if by_monster:
        others = (Fault(at, "monster") for at in barring_monsters(board, start))
        faults = tuple(dict.fromkeys((*faults, *others)))
    remarks = [_monsters(board, faults)] if by_monster else _breaks(faults)
    return Finding(ruling, (_progress(route), *remarks), route, beyond, faults, reach)


def _runs_onto(board: Board, last: Square, fault: Fault) -> bool:
    """Returns whether the road enters the faulty card, which only fails to lead it on."""
    return fault.kind == "blank" and fault.square in board.joined(last)


def _progress(route: tuple[Square, ...]) -> Message:
    if len(route) == 1:
        return Message("desk.no.from-start", square=route[0])
    return Message("desk.no.as-far-as", square=route[-1])


def _monsters(board: Board, faults: tuple[Fault, ...]) -> Message:
    monsters = tuple(
        Message("desk.no.monster", monster=Message(f"mark.{board.cards[at].monster}"), square=at)
        for at, _, _ in faults
    )
    return Message("desk.no.one-monster" if len(monsters) == 1 else "desk.no.monsters", monsters=monsters)


def _breaks(faults: tuple[Fault, ...]) -> list[Message]:
    """Describes the faults in their order along the route. All the gaps are told where the first one is."""
    gaps = tuple(fault.square for fault in faults if fault.kind == "gap")
    remarks = []
    for square, kind, sides in faults:
        if kind == "magic":
            remarks.append(Message("desk.no.magic", square=square))
        elif kind == "blank":
            remarks.append(Message("desk.no.blank", square=square, sides=roads_in_words(sides)))
        elif square == gaps[0]:
            remarks.append(Message("desk.no.gap" if len(gaps) == 1 else "desk.no.gaps", squares=gaps))
    return remarks
