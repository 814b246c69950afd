"""This module gives the sensors the turn that is being played, with no secret in it."""

from typing import NamedTuple

from companion.games.wizard.rules.header import WizardHeader
from companion.games.wizard.rules.state import Player, State
from companion.games.wizard.rules.supply import Printed
from companion.hosting.snapshot import Snapshot
from companion.hosting.transcript import Line, Transcript


class OpenTurn(NamedTuple):
    """An OpenTurn is the turn that has not been ended yet, and whose lines may still be rewritten."""

    game: str
    start: State
    lines: tuple[Line, ...]
    state: State  # after those lines

    @classmethod
    def of(cls, game: str, transcript: Transcript) -> "OpenTurn":
        start, state = transcript.base.state, transcript.match.state
        assert isinstance(start, State)
        assert isinstance(state, State)
        return cls(game, public_state(start), transcript.played, public_state(state))

    @property
    def key(self) -> tuple[str, int, int]:
        return self.game, self.state.round, self.state.turn.seat

    @property
    def next_seat(self) -> int:
        order, seat = self.state.turn_order, self.state.turn.seat
        return order[1] if seat == order[-1] else (seat + 1) % len(order)

    def follows(self, other: "OpenTurn") -> bool:
        return self.game == other.game and self._number == other._number + 1

    @property
    def _number(self) -> int:
        state = self.state
        return state.round * len(state.players) + state.turn_order.index(state.turn.seat)


def has_open_turn(snapshot: Snapshot) -> bool:
    """True for a wizard game, except in its lobby, during a spell auction, and after its end."""
    state = snapshot.match.state
    return isinstance(state, State) and snapshot.started and not (state.over or state.open_sale)


def open_turn(snapshot: Snapshot) -> OpenTurn | None:
    return OpenTurn.of(snapshot.listing.id, snapshot.transcript) if has_open_turn(snapshot) else None


def public_state(state: State) -> State:
    """Builds up a state from what everyone can see, so that no notice can give a secret away.

    A spell that is bought in it is not replaced in the market, since nobody can see the next one.
    """
    header, edition = state.header, state.header.box
    return State(
        WizardHeader.model_construct(
            format=header.format,
            game=header.game,
            players=header.players,
            house=header.house,
            edition=edition,
        ),
        state.board,
        tuple(Player(it.name, it.start, it.mana, it.spells, it.boosted, it.declared) for it in state.players),
        Printed(edition, tuple(dict.fromkeys(state.supply.for_sale))),
        state.round,
        state.turn,
        state.banned,
    )
