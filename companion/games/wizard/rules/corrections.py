"""Applies a correction, in which the players say what is true.

Whatever it does not mention stays as it is.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, quoted
from companion.games.base.rules import Amendment
from companion.games.base.schema import Model, Word
from companion.games.base.tuples import without
from companion.games.wizard.rules import by_hand
from companion.games.wizard.rules.actions import EnteredCard
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.map import by_square
from companion.games.wizard.rules.spells import name_of
from companion.games.wizard.rules.state import State, Turn
from companion.squares import MAX_SIDE

MAX_ROUND = 999


class SpellChange(Model):
    """A SpellChange says that a player did or did not buy or cast one spell."""

    seat: StrictInt
    spell: Word
    was: Literal["bought", "not-bought", "cast", "not-cast"]

    @property
    def gains(self) -> bool:
        return self.was in ("bought", "not-cast")


class PlayerChange(Model):
    """A PlayerChange corrects one player's standing. A field that is None is left alone."""

    seat: StrictInt
    boosted: StrictBool | None = None
    declared: StrictBool | None = None
    laid: Annotated[StrictInt, Field(ge=0, le=MAX_SIDE**2)] | None = None  # cards, in this round


class TurnChange(Model):
    """A TurnChange corrects whose turn it is, and what they have done. A field that is None is left alone."""

    seat: StrictInt | None = None
    bought: StrictBool | None = None
    cast: StrictBool | None = None
    doubled: StrictBool | None = None


class Retrieval(Model):
    """A Retrieval returns to a hand a dealt card that went from the board to the discards."""

    seat: StrictInt
    face: Word


class Correct(Amendment):
    """A Correct is the amendment that lists everything to be put right.

    `mana` is each seat's gain. `spells` sets what each seat holds, and leaves the market alone.
    `round` also decides who leads (W8).
    """

    do: Literal["correct"] = "correct"
    cards: Annotated[dict[StrictStr, EnteredCard | None], AfterValidator(by_square)] = Field(
        default_factory=dict
    )
    mana: tuple[StrictInt, ...] = ()
    spells: tuple[tuple[Word, ...], ...] | None = None
    spell_changes: tuple[SpellChange, ...] | None = None
    retrieved: tuple[Retrieval, ...] | None = None
    players: tuple[PlayerChange, ...] | None = None
    round: Annotated[StrictInt, Field(ge=1, le=MAX_ROUND)] | None = None
    turn: TurnChange | None = None
    banned: StrictBool | None = None


def correct(state: State, asked: Correct) -> State:
    """Applies a correction and logs every change, since the log is what the others are asked to agree to."""
    spell_changes, retrieved, players = asked.spell_changes or (), asked.retrieved or (), asked.players or ()
    turn = asked.turn or TurnChange()
    for seat in [it.seat for changes in (spell_changes, retrieved, players, [turn]) for it in changes]:
        if seat is not None and seat not in range(len(state.players)):
            raise Illegal("W1", "rules.no-seat", seat=quoted(seat), last=len(state.players) - 1)
    begun = state.stepping().noting(Message("log.corrected"))
    faces = [(it.seat, Face.named(it.face)) for it in retrieved]
    state = by_hand.apply(begun, asked.seat, asked.cards, asked.mana, faces)
    if asked.spells is not None:
        state = _hand_out(state, asked.spells)
    state = _change_market(_change_holdings(state, spell_changes), spell_changes)
    state = _move_play(state, asked.round or state.round, turn.seat)
    for change in players:
        state = _change_player(state, change)
    state = _change_turn(state, turn)
    state = _change_ban(state, asked.banned)
    if state == begun:
        raise Illegal("W19", "amend.no-change")
    return state


def _hand_out(state: State, held: tuple[tuple[str, ...], ...]) -> State:
    if len(held) != len(state.players):
        raise Illegal("W7", "amend.spells", players=len(state.players))
    for seat, (player, own) in enumerate(zip(state.players, held, strict=True)):
        if sorted(own) != sorted(player.spells):
            names = tuple(name_of(state, spell) for spell in own) or Message("log.no-spells")
            event = Message("log.spells-changed", player=player.name, spells=names)
            state = state.with_player(seat, spells=own).noting(event)
    return state


def _change_holdings(state: State, changes: Sequence[SpellChange]) -> State:
    for change in changes:
        player, spell, name = state.players[change.seat], change.spell, name_of(state, change.spell)
        if change.gains:
            _check_one_more(state, spell, player.spells, "amend.holds-every-copy")
        elif spell not in player.spells:
            raise Illegal("W7", "amend.not-held", player=player.name, spell=name)
        held = (*player.spells, spell) if change.gains else without(player.spells, spell)
        event = Message(f"log.spell.{change.was}", player=player.name, spell=name)
        state = state.with_player(change.seat, spells=held).noting(event)
    return state


def _change_market(state: State, changes: Sequence[SpellChange]) -> State:
    supply = state.supply
    for spell in (it.spell for it in changes if it.was == "not-bought"):
        _check_one_more(state, spell, supply.for_sale, "amend.market-has-every-copy")
        supply = supply.put_back(spell)
    bought = Counter(it.spell for it in changes if it.was == "bought")
    # Check all before taking any, or a refusal would tell which spell is turned up next.
    for spell in bought - Counter(supply.for_sale):
        raise supply.lacking(spell)
    for spell in bought.elements():
        supply = supply.take_spell(spell)
    return replace(state, supply=supply)


def _check_one_more(state: State, spell: str, among: Sequence[str], refusal: str) -> None:
    if among.count(spell) >= state.header.box.spell_deck[spell]:
        raise Illegal("W20", refusal, spell=name_of(state, spell))


def _move_play(state: State, round_: int, seat: int | None) -> State:
    """Gives the turn to a seat in this round or a later one. With no seat, a later round's leader has it."""
    if round_ == state.round and seat in (None, state.turn.seat):
        return state
    if state.header.deals_everything:  # the hands would miss their draws
        raise Illegal("W21", "amend.dealt-in-order")
    if round_ < state.round:
        raise Illegal("W8", "amend.round-is-past", round=state.round)
    if round_ > state.round:
        state = _skip_to_round(state, round_)
    seat = state.turn_order[0] if seat is None else seat
    state = replace(state, turn=Turn(seat, placed=state.players[seat].laid), payouts=())
    return state.noting(Message("log.now.turn", player=state.player.name))


def _skip_to_round(state: State, round_: int) -> State:
    """Drops all that lasts for one round. Nothing is judged, paid or auctioned for the rounds between."""
    state = replace(state, round=round_, verdicts=(), sale=None)
    leader = state.players[state.turn_order[0]]
    state = state.noting(Message("log.now.round", round=round_, player=leader.name))
    for seat in range(len(state.players)):
        state = _change_player(state, PlayerChange(seat=seat, declared=False)).with_player(seat, laid=0)
    return _change_ban(state, banned=False)


def _change_ban(state: State, banned: bool | None) -> State:
    if banned is None or banned == state.banned:
        return state
    return replace(state, banned=banned).noting(_now("banned", banned))


def _change_player(state: State, change: PlayerChange) -> State:
    seat, player = change.seat, state.players[change.seat]
    for fact, value in (("boosted", change.boosted), ("declared", change.declared)):
        if value is not None and value != getattr(player, fact):
            state = state.with_player(seat, **{fact: value}).noting(_now(fact, value, player=player.name))
    if change.laid is not None and change.laid != player.laid:
        event = Message("log.laid-changed", player=player.name, before=player.laid, after=change.laid)
        state = state.with_player(seat, laid=change.laid).noting(event)
        if seat == state.turn.seat:
            state = state.with_turn(placed=change.laid)
    return state


def _change_turn(state: State, change: TurnChange) -> State:
    for fact, value in change.model_dump(exclude={"seat"}, exclude_none=True).items():
        after = state.with_turn(**({"placements_allowed": 1 + value} if fact == "doubled" else {fact: value}))
        if after.turn != state.turn:
            state = after.noting(_now(fact, value, player=state.player.name))
    return state


def _now(fact: str, holds: bool, **params: str) -> Message:
    return Message(f"log.now.{fact}" if holds else f"log.now.not-{fact}", **params)
