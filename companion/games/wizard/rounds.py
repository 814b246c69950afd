"""Declaring a goal, and the end of a turn, a round and the game (W8, W12 to W14)."""

from dataclasses import replace

from companion.games.errors import Illegal
from companion.games.message import Message
from companion.games.wizard.routes import judge
from companion.games.wizard.state import State, Turn, Verdict


def declare(state: State, seat: int) -> State:
    player = state.players[seat]
    if state.header.house.declare == "own-turn" and seat != state.turn.seat:
        raise Illegal("W12", "wizard.declare-on-own-turn", assumed=True, player=player.name)
    if player.declared:
        raise Illegal("W12", "wizard.declared-already", assumed=True, player=player.name)
    ruling = judge(state.board, player.start)
    if not ruling.goal:
        raise Illegal(
            "W12", "wizard.no-goal", assumed=ruling.assumed, player=player.name, why=ruling.in_words()
        )
    return state.with_player(seat, declared=True).noting(Message("log.declared", player=player.name))


def end_turn(state: State) -> State:
    if state.turn.seat != state.turn_order[-1]:
        return replace(state, turn=Turn((state.turn.seat + 1) % len(state.players)))
    state = _judge_declarations(state)
    if state.winners or not state.board.empty_spaces:
        return replace(state, over=True)
    return _next_round(state)


def _judge_declarations(state: State) -> State:
    verdicts = tuple(
        Verdict(seat, judge(state.board, player.start, state.header.house.length))
        for seat, player in enumerate(state.players)
        if player.declared
    )
    for seat, ruling in verdicts:
        key = "log.stands" if ruling.goal else "log.lapsed"
        state = state.noting(Message(key, player=state.players[seat].name, why=ruling.in_words()))
    # The house rule picks which of a player's routes is measured. Between players, longer always wins.
    lengths = {seat: ruling.length for seat, ruling in verdicts if ruling.goal}
    winners = tuple(seat for seat, length in lengths.items() if length == max(lengths.values()))
    return replace(state, verdicts=verdicts, winners=winners)


def _next_round(state: State) -> State:
    players = tuple(
        replace(player, mana=player.mana + (2 if player.boosted else 1), declared=False)
        for player in state.players
    )
    supply = state.supply.refill(state.turn_order)
    state = replace(state, players=players, supply=supply, round=state.round + 1, banned=False)
    state = replace(state, turn=Turn(state.turn_order[0]))
    return state.noting(Message("log.round", round=state.round, player=state.player.name))
