"""Handles buying and casting spells (W7, W15 to W19)."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, Param, quoted
from companion.games.base.tuples import without
from companion.games.wizard.rules import by_hand
from companion.games.wizard.rules.actions import AimedCast, Cast, HandCast, Move, Shift, Swap, UnknownCast
from companion.games.wizard.rules.cards import SHEETS, Card, may_stack
from companion.games.wizard.rules.state import State
from companion.games.wizard.rules.targets import card_at, check_empty_space, rotated_to
from companion.squares import Square

CHEST_MANA = 7


def buy(state: State, spell: str) -> State:
    if state.turn.bought and not state.waiving:
        raise Illegal("W2", "wizard.bought-already")
    name, player, box = name_of(state, spell), state.player, state.header.box
    with state.waivable():
        state = replace(state, supply=state.supply.take_spell(spell))
    if player.mana < (price := box.spells[spell].price) and not state.waiving:
        raise Illegal("W7", "wizard.too-dear", assumed=box.assumed, spell=name, price=price, mana=player.mana)
    return (
        state.with_player(state.turn.seat, mana=max(0, player.mana - price), spells=(*player.spells, spell))
        .with_turn(bought=True)
        .noting(Message("log.bought", player=player.name, spell=name))
    )


def cast(state: State, action: Cast) -> State:
    with state.waivable():
        if state.turn.cast:
            raise Illegal("W2", "wizard.cast-already")
        if state.banned:
            raise Illegal("W18", "wizard.banned")
    name, player = name_of(state, action.spell), state.player
    if isinstance(action, UnknownCast):
        raise Illegal("W19", "wizard.not-aimed", spell=name)
    if action.spell in player.spells:
        state = state.with_player(action.seat, spells=without(player.spells, action.spell))
    elif action.spell in player.secret_spells:
        state = state.with_player(action.seat, secret_spells=without(player.secret_spells, action.spell))
    elif not state.waiving:
        raise Illegal("W7", "wizard.spell-not-held", player=player.name, spell=name)
    state = state.with_turn(cast=True)
    if isinstance(action, HandCast):
        state = state.noting(Message("log.by-hand", player=player.name, spell=name))
        return by_hand.apply(state, action.seat, action.cards, action.mana)
    if isinstance(action, AimedCast):
        squares = (action.at, action.to) if isinstance(action, Move | Swap | Shift) else (action.at,)
        event = Message("log.cast-at", player=player.name, spell=name, squares=tuple(dict.fromkeys(squares)))
        return _change_board(state.noting(event), action)
    return _change_rules(state.noting(Message("log.cast", player=player.name, spell=name)), action.spell)


def name_of(state: State, spell: str) -> Param:
    if spell not in state.header.box.spells:
        raise Illegal("W19", "wizard.no-such-spell", spell=quoted(spell))
    return state.header.box.spell_name(spell)


def _change_rules(state: State, spell: str) -> State:
    if spell == "double":
        return state.with_turn(placements_allowed=2)
    if spell == "boost":
        return state.with_player(state.turn.seat, boosted=True)
    return replace(state, banned=True)


def _change_board(state: State, action: AimedCast) -> State:
    match action:
        case Move():
            return _move(state, action)
        case Swap():
            return _swap(state, action)
        case Shift():
            return _shift(state, action)
        case AimedCast(spell="remove"):
            supply = state.supply.discard(_loose_card_at(state, action.at).face)
            return replace(state, board=state.board.without_card(action.at), supply=supply)
    return _lay_sheet(state, action.at, sheet=action.spell)


def _loose_card_at(state: State, square: Square) -> Card:
    card = card_at(state.board, square)
    if card.sheets and not state.waiving:
        raise Illegal("W15", "wizard.card-pinned", square=square)
    return card


def _move(state: State, action: Move) -> State:
    card = _loose_card_at(state, action.at)
    board = state.board.without_card(action.at)
    check_empty_space(board, action.to, "W19")
    return replace(state, board=board.with_card(action.to, rotated_to(card, action.roads)))


def _swap(state: State, action: Swap) -> State:
    first, second = _loose_card_at(state, action.at), _loose_card_at(state, action.to)
    if action.at == action.to:
        raise Illegal("W19", "wizard.same-card")
    board = state.board.with_card(action.to, rotated_to(first, action.roads))
    return replace(state, board=board.with_card(action.at, rotated_to(second, action.back)))


def _shift(state: State, action: Shift) -> State:
    card = card_at(state.board, action.at)
    if action.sheet not in card.sheets:
        sheet = Message(f"sheet.{action.sheet}") if action.sheet in SHEETS else quoted(action.sheet)
        raise Illegal("W19", "wizard.no-sheet", square=action.at, sheet=sheet)
    if action.at == action.to:
        raise Illegal("W19", "wizard.same-card")
    board = state.board.with_card(action.at, replace(card, sheets=without(card.sheets, action.sheet)))
    return _lay_sheet(replace(state, board=board), action.to, action.sheet)


def _lay_sheet(state: State, square: Square, sheet: str) -> State:
    card = card_at(state.board, square)
    card = replace(card, sheets=(*card.sheets, sheet))
    if not may_stack(card.sheets):
        raise Illegal("W16", "wizard.bad-stack", square=square, sheet=Message(f"sheet.{sheet}"))
    if sheet == "seal" and "mimic" in card.marks and not card.chest_opened:
        card = replace(card, chest_opened=True)
        state = state.gaining(CHEST_MANA).noting(Message("log.chest", square=square, mana=CHEST_MANA))
    return replace(state, board=state.board.with_card(square, card))
