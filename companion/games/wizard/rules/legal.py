"""Lists every action that a seat may take in a wizard game."""

from collections.abc import Iterator
from itertools import permutations, product

from companion.games.base.rules import Action
from companion.games.wizard.rules import sales
from companion.games.wizard.rules.actions import (
    AimedCast,
    Buy,
    Cast,
    Declare,
    End,
    HandCast,
    Move,
    Place,
    Redraw,
    Shift,
    Swap,
)
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import ROTATIONS, SHEETS, may_stack
from companion.games.wizard.rules.edition import BUILT_IN_SPELLS
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.state import State


def legal(state: State, seat: int) -> list[Action]:
    if state.over:
        return []
    if state.open_sale:
        return [*sales.legal(state, seat)]
    actions: list[Action] = [Declare(seat=seat)] if may_declare(state, seat) else []
    if seat == state.turn.seat:
        actions += placements(state, seat)
        actions += (Buy(seat=seat, spell=spell) for spell in affordable(state))
        actions += (cast for spell in castable(state) for cast in casts(state.board, seat, spell))
        actions += [Redraw(seat=seat), End(seat=seat)] if state.turn.untouched else [End(seat=seat)]
    return actions


def affordable(state: State) -> list[str]:
    """Returns the spells that the player on turn may buy now. The pages and the bots go by this too."""
    for_sale = () if state.turn.bought else dict.fromkeys(state.supply.for_sale)
    return [spell for spell in for_sale if state.header.box.spells[spell].price <= state.player.mana]


def castable(state: State) -> list[str]:
    held = dict.fromkeys((*state.player.spells, *state.player.secret_spells))
    return [] if state.turn.cast or state.banned else list(held)


def may_declare(state: State, seat: int) -> bool:
    player = state.players[seat]
    in_time = state.header.house.declare == "any-time" or seat == state.turn.seat
    return in_time and not player.declared and judge(state.board, player.start).goal


def placements(state: State, seat: int) -> Iterator[Action]:
    if not state.turn.may_place:
        return
    openings = state.board.openings(state.player.start)
    for face, (square, sides) in product(state.supply.playable(seat, state.board), openings.items()):
        for roads in ROTATIONS[face.shape]:
            if set(roads) & set(sides):
                yield Place(seat=seat, at=square, roads=roads, marks=face.marks)


def casts(board: Board, seat: int, spell: str) -> Iterator[Action]:
    loose = {square: ROTATIONS[card.face.shape] for square, card in board.cards.items() if not card.sheets}

    def takes(square: str, sheet: str) -> bool:
        return may_stack((*board.cards[square].sheets, sheet))

    if spell == "move":
        return (
            Move(seat=seat, spell=spell, at=at, to=to, roads=roads)
            for at in loose
            for to, roads in product([at, *board.empty_spaces], loose[at])
        )
    if spell == "swap":
        return (
            Swap(seat=seat, spell=spell, at=at, to=to, roads=roads, back=back)
            for at, to in permutations(loose, 2)
            for roads, back in product(loose[at], loose[to])
        )
    if spell == "shift":
        return (
            Shift(seat=seat, spell=spell, at=at, to=to, sheet=sheet)
            for at, to in permutations(board.cards, 2)
            for sheet in board.cards[at].sheets
            if takes(to, sheet)
        )
    if spell == "remove":
        return (AimedCast(seat=seat, spell=spell, at=at) for at in loose)
    if spell in SHEETS:
        return (AimedCast(seat=seat, spell=spell, at=at) for at in board.cards if takes(at, spell))
    # Of the countless effects that a spell entered by hand may have, only "none" is listed.
    return iter(
        [Cast(seat=seat, spell=spell) if spell in BUILT_IN_SPELLS else HandCast(seat=seat, spell=spell)]
    )
