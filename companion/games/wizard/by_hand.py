"""An edition's own spell, or a correction. The rules check only that the result can exist."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.errors import Illegal
from companion.games.message import Message
from companion.games.wizard.actions import EnteredCard
from companion.games.wizard.cards import Card, may_stack
from companion.games.wizard.map import Square
from companion.games.wizard.state import State
from companion.games.wizard.targets import check_space, real_card

MAX_MANA_CHANGE = 99


def apply(
    state: State, seat: int, cards: Mapping[Square, EnteredCard | None], mana: tuple[int, ...]
) -> State:
    state = _change_cards(state, seat, cards)
    for square in cards:
        card = state.board.cards.get(square)
        holds = card.in_words() if card else Message("log.nothing")
        state = state.noting(Message("log.square-changed", square=square, card=holds))
    return _change_mana(state, mana)


def _change_cards(state: State, seat: int, cards: Mapping[Square, EnteredCard | None]) -> State:
    board, supply = state.board, state.supply
    for square in cards:
        check_space(board, square, "W19")
    entered = {square: _card(square, card) for square, card in cards.items() if card}
    lifted = {square: board.cards[square] for square in cards if square in board.cards}
    for square in lifted:
        board = board.without_card(square)

    def stays(square: Square) -> bool:
        return square in lifted and lifted[square].face == entered[square].face

    # A card is the one that lay there, or else one lifted elsewhere, or else a new one from the hand.
    new = {}
    for square in sorted(entered, key=stays, reverse=True):
        card = entered[square]
        origin = next((at for at in (square, *lifted) if at in lifted and lifted[at].face == card.face), None)
        if origin is None:
            new[square] = card
        else:
            opened = lifted.pop(origin).chest_opened or card.chest_opened
            board = board.with_card(square, replace(card, chest_opened=opened))
    for square, card in new.items():
        supply = supply.take_card(seat, card.face, board)
        board = board.with_card(square, card)
    for card in lifted.values():
        supply = supply.discard(card.face)
    return replace(state, board=board, supply=supply)


def _card(square: Square, entered: EnteredCard) -> Card:
    card = replace(real_card(entered.roads, entered.marks, "W19"), sheets=entered.sheets)
    if not may_stack(card.sheets):
        raise Illegal("W16", "wizard.by-hand-stack", square=square)
    return replace(card, chest_opened=card.sealed and "mimic" in card.marks)


def _change_mana(state: State, gains: tuple[int, ...]) -> State:
    pairs = list(zip(state.players, gains, strict=False))
    possible = all(-player.mana <= gain <= MAX_MANA_CHANGE for player, gain in pairs)
    if not possible or len(gains) not in (0, len(state.players)):
        raise Illegal("W19", "wizard.by-hand-mana", players=len(state.players), limit=MAX_MANA_CHANGE)
    for seat, (player, gain) in enumerate(pairs):
        if gain:
            event = Message(
                "log.mana-changed", player=player.name, before=player.mana, after=player.mana + gain
            )
            state = state.with_player(seat, mana=player.mana + gain).noting(event)
    return state
