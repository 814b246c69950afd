"""Runs the spell auction (W22). No refusal here depends on the spell, or on a sealed bid."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Json, Message, quoted
from companion.games.wizard.rules.actions import Bid
from companion.games.wizard.rules.state import Sale, State
from companion.games.wizard.rules.supply import face_down


def begin(state: State) -> State:
    """Opens the auction before a round, if the game has auctions, a spell is left and someone has mana."""
    deck = face_down(state.supply)
    if not (state.header.spell_auction and deck and any(player.mana for player in state.players)):
        return replace(state, sale=None)
    supply = replace(state.supply, spells=(*state.supply.for_sale, *deck[1:]))
    return replace(
        state, supply=supply, sale=Sale(state.turn_order[0], (None,) * len(state.players), deck[0])
    )


def legal(state: State, seat: int) -> list[Bid]:
    awaited = state.open_sale.awaited if state.open_sale else ()
    return [Bid(seat=seat, mana=mana) for mana in range(state.players[seat].mana + 1) if seat in awaited]


def check_closed(state: State) -> None:
    if sale := state.open_sale:
        raise Illegal("W22", "sale.open", players=tuple(state.players[seat].name for seat in sale.awaited))


def bid(state: State, action: Bid) -> State:
    sale, player = state.open_sale, state.players[action.seat]
    if sale is None:
        raise Illegal("W22", "sale.none")
    if sale.has_bid[action.seat]:
        raise Illegal("W22", "sale.bid-already")
    if action.seat not in sale.awaited:
        raise Illegal("W22", "sale.leader-first", player=state.players[sale.dealer].name)
    if not 0 <= action.mana <= player.mana:
        raise Illegal("W22", "sale.beyond-means", bid=quoted(action.mana), mana=player.mana)
    sale = sale.with_bid(action.seat, action.mana)
    # Until the spell is sold, the last round's ruling can still be overruled. The sale then starts afresh.
    state = replace(state.stepping(), sale=sale, unjudged=None if sale.all_in else state.unjudged)
    if action.seat == sale.dealer:
        return state.noting(Message("log.opened", player=player.name, mana=action.mana))
    return _settle(state, sale) if sale.all_in else state


def _settle(state: State, sale: Sale) -> State:
    if sale.winner is None:
        return state.noting(Message("log.unsold"))
    buyer, price = state.players[sale.winner], sale.bids[sale.winner] or 0
    return state.with_player(
        sale.winner, mana=buyer.mana - price, secret_spells=(*buyer.secret_spells, sale.spell)
    ).noting(Message("log.sold", player=buyer.name, mana=price))


def view(state: State, seat: int | None) -> Json:
    sale = state.sale
    if sale is None:
        return {"sale": None, "last_sale": None}
    sees_spell = state.revealed or (seat is not None and seat in (sale.dealer, sale.winner))
    seen = {
        "dealer": sale.dealer,
        "awaited": sale.awaited,
        "spell": sale.spell if sees_spell else None,
        "has_bid": sale.has_bid,
        "bids": [
            amount if state.revealed or bidder == sale.winner or sale.lies_open(bidder, seat) else None
            for bidder, amount in enumerate(sale.bids)
        ],
        "winner": sale.winner,
    }
    return {"sale": seen, "last_sale": None} if state.open_sale else {"sale": None, "last_sale": seen}
