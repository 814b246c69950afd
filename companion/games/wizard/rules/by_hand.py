"""Applies changes that players enter by hand: an edition's own spell, or a correction.

The rules check only that the result can exist.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.wizard.rules.actions import EnteredCard
from companion.games.wizard.rules.cards import Card, Face, may_stack
from companion.games.wizard.rules.state import State
from companion.games.wizard.rules.supply import Dealt, Printed
from companion.games.wizard.rules.targets import check_space, real_card
from companion.squares import Square

MAX_MANA_CHANGE = 99


def apply(
    state: State,
    seat: int,
    cards: Mapping[Square, EnteredCard | None],
    mana: tuple[int, ...],
    retrieved: Sequence[tuple[int, Face]] = (),
) -> State:
    """Changes these squares, and each seat's mana by its gain.

    The `retrieved` cards go from the discards to hands, once cards have left the board and before any join
    it.
    """
    state, gone, new = _change_squares(state, cards)
    for face in gone:
        state = _moved(state, state.supply.discard(face), Message("log.discarded", card=face.in_words()))
    for holder, face in retrieved:
        supply = state.supply.retrieve(holder, face)
        event = Message("log.retrieved", player=state.players[holder].name, card=face.in_words())
        state = _moved(state, supply, event)
    for square, card in new.items():
        event = Message("log.from-hand", player=state.players[seat].name, card=card.face.in_words())
        state = _moved(state, state.supply.take_card(seat, card.face, state.board), event)
        state = replace(state, board=state.board.with_card(square, card))
    return _change_mana(state, mana)


def _moved(state: State, supply: Printed | Dealt, event: Message) -> State:
    """Logs that a card changed piles. Printed cards are not followed off the board, so they log nothing."""
    return state if supply is state.supply else replace(state, supply=supply).noting(event)


def _change_squares(
    state: State, cards: Mapping[Square, EnteredCard | None]
) -> tuple[State, list[Face], dict[Square, Card]]:
    """Returns the new state, the cards that left the board, and those still to come from the hand."""
    board = state.board
    for square in cards:
        check_space(board, square, "W19")
    entered = {square: _card(square, card) for square, card in cards.items() if card}
    opened = {square: card.opened for square, card in cards.items() if card and "mimic" in card.marks}
    lifted = {square: board.cards[square] for square in cards if square in board.cards}
    for square in cards:
        holds = entered[square].in_words() if square in entered else Message("log.nothing")
        state = state.noting(Message("log.square-changed", square=square, card=holds))
        board = board.without_card(square)

    def stays(square: Square) -> bool:
        return square in lifted and lifted[square].face == entered[square].face

    # A card is the one that lay there, or else one lifted elsewhere, or else a new one from the hand.
    new = {}
    for square in sorted(entered, key=stays, reverse=True):
        card = entered[square]
        origin = next((at for at in (square, *lifted) if at in lifted and lifted[at].face == card.face), None)
        had_paid = origin is not None and lifted.pop(origin).chest_opened
        said = opened.get(square)
        card = replace(card, chest_opened=had_paid or card.chest_opened if said is None else said)
        if card.chest_opened != had_paid:
            state = state.noting(Message("log.chest-shut" if had_paid else "log.chest-opened", square=square))
        if origin is None:
            new[square] = card
        else:
            board = board.with_card(square, card)
    return replace(state, board=board), [card.face for card in lifted.values()], new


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
