"""Moves an auction game on to the next point at which someone must act."""

from dataclasses import replace

from companion.games.base.errors import BadInput
from companion.games.rlyeh.rules.cards import AUCTIONS, Treasure
from companion.games.rlyeh.rules.header import RlyehHeader
from companion.games.rlyeh.rules.state import Auction, Phase, State


def start(header: RlyehHeader) -> State:
    if header.treasures is None and header.mode == "dealt":
        raise BadInput("input.missing").at("treasures")
    if header.trumps is None:
        raise BadInput("input.missing").at("trumps")
    treasures = (
        tuple(Treasure(*card) for card in header.treasures) if header.treasures else (None,) * AUCTIONS
    )
    return _begin_auction(State(header, header.trumps, treasures), dealer=header.trumps.index("text"))


def _begin_auction(state: State, dealer: int) -> State:
    auction = Auction(dealer, bids=(None,) * len(state.seats))
    phase: Phase = "open" if state.holder("usurp") in (None, dealer) else "usurp"
    return replace(state, auctions=(*state.auctions, auction), phase=phase)


def offer_rebid(state: State) -> State:
    holder = state.holder("rebid")
    return _ask(state, "rebid") if holder is not None and state.hand(holder) else offer_refusal(state)


def offer_refusal(state: State) -> State:
    return _ask(state, "refuse") if state.holder("refuse") == state.auction.leader else settle(state)


def _ask(state: State, phase: Phase) -> State:
    return replace(state, phase=phase).with_auction(shown=state.auction.shown | {state.auction.leader})


def settle(state: State) -> State:
    state = state.with_auction(winner=state.auction.leader)
    if state.sold < AUCTIONS:
        return _begin_auction(state, state.dealer)
    return replace(state, phase="tally") if state.printed else finish(state)


def finish(state: State) -> State:
    """Ends the game. The highest score wins, or the lowest if all are below zero (R9)."""
    scores = [state.score(seat) or 0 for seat in state.seats]
    best = min(scores) if max(scores) < 0 else max(scores)
    return replace(state, phase="over", winners=tuple(seat for seat in state.seats if scores[seat] == best))
