"""Applies an action to an auction game, or refuses it. No refusal depends on another seat's secret."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, quoted
from companion.games.base.rules import Action
from companion.games.rlyeh.rules import flow, tally
from companion.games.rlyeh.rules.actions import Bid, Confirm, Enter, Keep, Rebid, Refuse, Usurp
from companion.games.rlyeh.rules.cards import BOX, POWERS, SEVENTEEN, Trump
from companion.games.rlyeh.rules.state import State, Withdrawn

_TRUMP_RULES = {"usurp": "R12", "rebid": "R14", "refuse": "R15"}
_PHASE_RULES = {**_TRUMP_RULES, "open": "R4", "sealed": "R5", "tally": "R16"}


def legal(state: State, seat: int) -> list[Action]:
    entries: list[Action] = [
        Enter(seat=seat, auction=auction, tier=tier, value=value)
        for auction in tally.enterable(state, seat)
        for tier, value in BOX
    ]
    return _answers(state, seat) + entries if seat in state.awaited else entries


def passing(state: State, seat: int) -> Action | None:
    return Keep(seat=seat) if state.phase in _TRUMP_RULES and seat in state.awaited else None


def _answers(state: State, seat: int) -> list[Action]:
    match state.phase:
        case "usurp":
            return [Usurp(seat=seat), Keep(seat=seat)]
        case "rebid":
            return [*(Rebid(seat=seat, power=power) for power in state.hand(seat)), Keep(seat=seat)]
        case "refuse":
            return [Refuse(seat=seat), Keep(seat=seat)]
        case "tally":
            return [] if tally.flaw(state) else [Confirm(seat=seat)]
    return [Bid(seat=seat, power=power) for power in state.hand(seat)]


def apply(state: State, action: Action) -> State:
    match action:
        case Bid():
            return _bid(state, action)
        case Usurp():
            _check_asked(state, action.seat, "usurp")
            return replace(state, phase="open").with_auction(dealer=action.seat, usurped=True)
        case Rebid():
            return _rebid(state, action)
        case Refuse():
            _check_asked(state, action.seat, "refuse")
            return flow.settle(state.with_auction(refused_by=action.seat))
        case Enter():
            return tally.enter(state, action)
        case Confirm():
            return tally.confirm(state, action.seat)
    return _keep(state, action.seat)


def _bid(state: State, action: Bid) -> State:
    seat = action.seat
    if state.phase == "sealed" and seat not in state.awaited:
        raise Illegal("R5", "rlyeh.bid-already")
    if state.phase not in ("open", "sealed") or seat not in state.awaited:
        rule, about_a_trump = _PHASE_RULES[state.phase], state.phase in _TRUMP_RULES
        raise Illegal(rule, "rlyeh.cannot-bid-now", assumed=about_a_trump, waiting=state.waiting)
    _check_in_hand(state, seat, action.power, "R5")
    state = state.with_auction(bids=state.auction.with_bid(seat, action.power).bids)
    return flow.offer_rebid(state) if state.auction.all_in else replace(state, phase="sealed")


def _rebid(state: State, action: Rebid) -> State:
    seat, auction = action.seat, state.auction
    _check_asked(state, seat, "rebid")
    first = auction.bids[seat] or 0
    if action.power == first:
        raise Illegal("R14", "rlyeh.same-bid", assumed=True, power=first)
    _check_in_hand(state, seat, action.power, "R14")
    return flow.offer_refusal(
        state.with_auction(
            bids=auction.with_bid(seat, action.power).bids,
            withdrawn=Withdrawn(seat, first, was_shown=seat in auction.shown),
            shown=auction.shown - {seat},
        )
    )


def _keep(state: State, seat: int) -> State:
    if not passing(state, seat):
        raise Illegal(_PHASE_RULES[state.phase], "rlyeh.nothing-to-keep", waiting=state.waiting)
    if state.phase == "usurp":
        return replace(state, phase="open")
    return flow.offer_refusal(state) if state.phase == "rebid" else flow.settle(state)


def _check_asked(state: State, seat: int, trump: Trump) -> None:
    rule, name = _TRUMP_RULES[trump], Message(f"trump.{trump}")
    if state.trumps[seat] != trump:
        raise Illegal(rule, "rlyeh.trump-not-held", trump=name)
    if state.spent(trump):
        raise Illegal("R10", "rlyeh.trump-spent", assumed=True, trump=name)
    if state.phase != trump:
        raise Illegal(rule, "rlyeh.trump-not-now", assumed=True, trump=name, waiting=state.waiting)


def _check_in_hand(state: State, seat: int, power: int, rule: str) -> None:
    if power in state.hand(seat):
        return
    if power == SEVENTEEN:
        key = "rlyeh.trump-spent" if state.trumps[seat] == "seventeen" else "rlyeh.trump-not-held"
        raise Illegal("R13", key, trump=Message("trump.seventeen"))
    if power not in POWERS:
        raise Illegal("R1", "rlyeh.no-such-power", power=quoted(power))
    raise Illegal(rule, "rlyeh.power-spent", power=power)
