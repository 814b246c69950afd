"""This module gives the sensors the turn that is being played, with no secret in it."""

from typing import NamedTuple

from companion.games.base.match import Match
from companion.games.wizard.rules.header import WizardHeader
from companion.games.wizard.rules.state import Player, State
from companion.games.wizard.rules.supply import Printed
from companion.hosting.snapshot import Snapshot
from companion.hosting.transcript import Line, Transcript


class EarlierTurn(NamedTuple):
    """An EarlierTurn has been ended, but can still be rewritten."""

    start: State
    lines: tuple[Line, ...]
    end: Line


class OpenTurn(NamedTuple):
    """An OpenTurn is the turn that has not been ended yet, and whose lines may still be rewritten."""

    game: str
    start: State
    lines: tuple[Line, ...]
    state: State  # after those lines
    earlier: tuple[EarlierTurn, ...] = ()  # oldest first

    @classmethod
    def of(cls, game: str, transcript: Transcript) -> "OpenTurn":
        earlier: list[EarlierTurn] = []
        for before, end in transcript.earlier:
            earlier.append(EarlierTurn(public_state(before.base), before.played, end))
            if needs_a_press(public_state(before.match)):
                earlier.clear()  # a round that has been judged stays as it was
        start, state = public_state(transcript.base), public_state(transcript.match)
        return cls(game, start, transcript.played, state, tuple(earlier))

    @property
    def key(self) -> tuple[str, int]:
        return self.game, self.number

    @property
    def number(self) -> int:
        """Returns a number that rises by one from each turn to the next."""
        state = self.state
        return state.round * len(state.players) + state.turn_order.index(state.turn.seat)

    def follows(self, other: "OpenTurn") -> bool:
        return self.game == other.game and self.number == other.number + 1

    def start_of(self, back: int) -> State:
        """Returns the state in which the turn began that is `back` turns before this one."""
        return self.earlier[-back].start if back else self.start

    def last(self, count: int) -> tuple[EarlierTurn, ...]:
        return self.earlier[-count:] if count else ()


def needs_a_press(state: State) -> bool:
    """True if ending this turn would judge a declaration or open an auction, which no sensor may do."""
    is_last = state.turn.seat == state.turn_order[-1]
    return is_last and (state.header.spell_auction or any(player.declared for player in state.players))


def has_open_turn(snapshot: Snapshot) -> bool:
    """True for a wizard game, except in its lobby, during a spell auction, and after its end."""
    state = snapshot.match.state
    return isinstance(state, State) and snapshot.started and not (state.over or state.open_sale)


def open_turn(snapshot: Snapshot) -> OpenTurn | None:
    return OpenTurn.of(snapshot.listing.id, snapshot.transcript) if has_open_turn(snapshot) else None


def public_state(match: Match) -> State:
    """Builds up a state from what everyone can see, so that no notice can give a secret away.

    A spell that is bought in it is not replaced in the market, since nobody can see the next one.
    """
    state = match.state
    assert isinstance(state, State)
    header, edition = state.header, state.header.box
    return State(
        WizardHeader.model_construct(
            format=header.format,
            game=header.game,
            players=header.players,
            house=header.house,
            spell_auction=header.spell_auction,
            edition=edition,
        ),
        state.board,
        tuple(Player(it.name, it.start, it.mana, it.spells, it.boosted, it.declared) for it in state.players),
        Printed(edition, state.supply.for_sale),
        state.round,
        state.turn,
        state.banned,
    )
