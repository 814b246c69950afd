"""Compares rival claims to the castle: who wins, and whether another house rule would change that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.disputes.history import Moment, in_round
from companion.games.wizard.rules.routes import Length, Ruling, judge
from companion.games.wizard.rules.state import Player, Verdict

# "open": nobody has declared, so all who reach the castle are compared.
Stage = Literal["open", "declared", "judged"]


class Alternative(NamedTuple):
    """An Alternative tells what a house rule's other setting would give, and whether the winners differ."""

    matters: bool
    text: Message


@dataclass(frozen=True)
class Standings:
    """Standings are the claims to the castle on one board, from which the winners follow."""

    players: Sequence[Player]
    claims: Sequence[Verdict]
    stage: Stage

    @property
    def winners(self) -> list[int]:
        return winners_among(self.claims)

    def by_other_length(self, length: Length) -> Alternative:
        """Judges the same claims by the other setting of the `length` house rule."""
        other: Length = "shortest" if length == "longest" else "longest"
        claims = [
            claim._replace(ruling=judge(claim.ruling.board, self.players[claim.seat].start, other))
            for claim in self.claims
            if claim.stands
        ]
        lengths = tuple(
            Message("desk.house.length", player=self.players[claim.seat].name, cards=claim.length)
            for claim in claims
        )
        setting = Message(f"desk.house.{other}", lengths=lengths or Message("desk.house.no-routes"))
        return self._compared(setting, self.claims, claims)

    def by_other_declare(self, past: Sequence[Moment], rulings: Sequence[Ruling]) -> Alternative:
        """Judges the round by the other setting of the `declare` house rule.

        Everyone is taken to declare when the rule lets them, unless they let such a chance go by.
        """
        made = [] if self.stage == "open" else self.claims
        if past[-1].state.header.house.declare == "any-time":
            in_time = [claim for claim in made if _could_declare_on_own_turn(past, claim.seat)]
            return self._compared(Message("desk.house.own-turn"), made, in_time)
        shut_out = [
            Verdict(seat, ruling)
            for seat, ruling in enumerate(rulings)
            if all(claim.seat != seat for claim in made) and not _could_declare_on_own_turn(past, seat)
        ]
        return self._compared(Message("desk.house.any-time"), made, [*made, *shut_out])

    def _compared(self, setting: Message, actual: Sequence[Verdict], other: Sequence[Verdict]) -> Alternative:
        if winners_among(other) == winners_among(actual):
            return Alternative(False, Message("desk.house.same", setting=setting))
        return Alternative(True, Message("desk.house.differs", setting=setting, result=self._result(other)))

    def _result(self, claims: Sequence[Verdict]) -> Message:
        if not (names := tuple(self.players[seat].name for seat in winners_among(claims))):
            return Message("desk.result.nobody")
        return Message("desk.result.wins" if len(names) == 1 else "desk.result.share", players=names)

    def _status(self, claim: Verdict) -> Message:
        stage = "overruled" if claim.overruled else self.stage
        if claim.stands:
            return Message(f"desk.claim.{stage}-stands", cards=claim.length)
        return Message(f"desk.claim.{stage}-fails")

    def to_json(self) -> Json:
        return {
            "stage": self.stage,
            "outcome": Message(f"desk.outcome.{self.stage}", result=self._result(self.claims)).to_json(),
            "claims": [
                {"seat": it.seat, "wins": it.seat in self.winners, "status": self._status(it).to_json()}
                for it in self.claims
            ],
        }


def standings_of(players: Sequence[Player], rulings: Sequence[Ruling], declared: Sequence[int]) -> Standings:
    """Returns the standings if the round ended on this board."""
    seats = declared or [seat for seat, ruling in enumerate(rulings) if ruling.goal]
    return Standings(
        players, [Verdict(seat, rulings[seat]) for seat in seats], "declared" if declared else "open"
    )


def winners_among(claims: Sequence[Verdict]) -> list[int]:
    lengths = {claim.seat: claim.length for claim in claims if claim.stands}
    return sorted(seat for seat, length in lengths.items() if length == max(lengths.values()))


def _could_declare_on_own_turn(past: Sequence[Moment], seat: int) -> bool:
    """Returns whether the player declared or had a goal in their turn of this round, or it is not over."""
    now = past[-1]
    order = now.state.turn_order
    if not now.closes_round and order.index(seat) >= order.index(now.state.turn.seat):
        return True
    start = now.state.players[seat].start
    return any(
        judge(moment.before.board, start).goal or _declares(moment, seat)
        for moment in in_round(past, now.round)
        if (moment.before.round, moment.before.turn.seat) == (now.round, seat)
    )


def _declares(moment: Moment, seat: int) -> bool:
    return moment.state.players[seat].declared and not moment.before.players[seat].declared
