"""Handles declaring a goal, and the end of a turn, a round and the game (W8, W12 to W14)."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.wizard.rules import sales
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.state import Payout, State, Turn, Verdict


def declare(state: State, seat: int) -> State:
    player = state.players[seat]
    if state.header.house.declare == "own-turn" and seat != state.turn.seat and not state.waiving:
        raise Illegal("W12", "wizard.declare-on-own-turn", assumed=True, player=player.name)
    if player.declared:
        raise Illegal("W12", "wizard.declared-already", assumed=True, player=player.name)
    ruling = judge(state.board, player.start)
    if not (ruling.goal or state.waiving):
        raise Illegal(
            "W12", "wizard.no-goal", assumed=ruling.assumed, player=player.name, why=ruling.in_words()
        )
    return state.with_player(seat, declared=True).noting(Message("log.declared", player=player.name))


def wants_last_call(state: State, seat: int) -> bool:
    """Returns whether ending this turn would judge a declaration while someone else might still make one."""
    if state.over or not seat == state.turn.seat == state.turn_order[-1]:
        return False
    in_time = state.players if state.header.house.declare == "any-time" else (state.player,)
    return any(it.declared for it in state.players) and not all(it.declared for it in in_time)


def end_turn(state: State) -> State:
    state = replace(state, payouts=())
    if state.turn.seat != state.turn_order[-1]:
        return replace(state, turn=Turn((state.turn.seat + 1) % len(state.players)))
    verdicts = tuple(
        Verdict(seat, judge(state.board, player.start, state.header.house.length))
        for seat, player in enumerate(state.players)
        if player.declared
    )
    for verdict in verdicts:
        key, name = "log.stands" if verdict.stands else "log.lapsed", state.players[verdict.seat].name
        state = state.noting(Message(key, player=name, why=verdict.ruling.in_words()))
    return close_round(state, verdicts)


def close_round(state: State, verdicts: tuple[Verdict, ...]) -> State:
    # The house rule picks which of a player's routes is measured. Between players, longer always wins.
    lengths = {verdict.seat: verdict.length for verdict in verdicts if verdict.stands}
    winners = tuple(seat for seat, length in lengths.items() if length == max(lengths.values()))
    state = replace(state, verdicts=verdicts, winners=winners, unjudged=state if verdicts else None)
    return replace(state, over=True) if winners or not state.board.empty_spaces else _next_round(state)


def _next_round(state: State) -> State:
    supply = state.supply.refill(state.turn_order)
    payouts = tuple(
        Payout(supply.drawn_since(state.supply, seat, player.laid), 2 if player.boosted else 1)
        for seat, player in enumerate(state.players)
    )
    players = tuple(
        replace(player, mana=player.mana + payout.income, declared=False, laid=0)
        for player, payout in zip(state.players, payouts, strict=True)
    )
    state = replace(
        state, players=players, supply=supply, round=state.round + 1, banned=False, payouts=payouts
    )
    state = replace(state, turn=Turn(state.turn_order[0]))
    return sales.begin(state.noting(Message("log.round", round=state.round, player=state.player.name)))
