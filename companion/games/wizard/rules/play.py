"""Applies an action to a wizard game, or refuses it."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.base.rules import Action
from companion.games.wizard.rules import rounds, sales, spells
from companion.games.wizard.rules.actions import Bid, Buy, Cast, Declare, Place, Redraw
from companion.games.wizard.rules.cards import roads_in_words
from companion.games.wizard.rules.state import State
from companion.games.wizard.rules.targets import check_empty_space, real_card


def apply(state: State, action: Action) -> State:
    if isinstance(action, Bid):
        return sales.bid(state, action)
    state = state.stepping()
    sales.check_closed(state)
    if isinstance(action, Declare):
        return rounds.declare(state, action.seat)
    if action.seat != state.turn.seat:
        raise Illegal("W2", "wizard.not-your-turn", player=state.player.name)
    match action:
        case Place():
            return _place(state, action)
        case Buy():
            return spells.buy(state, action.spell)
        case Cast():
            return spells.cast(state, action)
        case Redraw():
            return rounds.end_turn(_redraw(state))
    passed = Message("log.passed", player=state.player.name)
    return rounds.end_turn(state.noting(passed) if state.turn.untouched else state)


def _place(state: State, action: Place) -> State:
    if not (state.turn.may_place or state.waiving):
        raise Illegal("W2", "wizard.placed-already", player=state.player.name)
    check_empty_space(state.board, action.at, "W5")
    card = real_card(action.roads, action.marks, "W5")
    with state.waivable():
        state = replace(state, supply=state.supply.take_card(action.seat, card.face, state.board))
        _check_joins(state, action)
    return (
        replace(state, board=state.board.with_card(action.at, card))
        .with_player(action.seat, laid=state.player.laid + 1)
        .gaining(card.marks.count("star"))
        .with_turn(placed=state.turn.placed + 1)
        .noting(Message("log.placed", player=state.player.name, card=card.face.in_words(), square=action.at))
    )


def _check_joins(state: State, action: Place) -> None:
    board, player = state.board, state.player
    sides = board.openings(player.start).get(action.at, "")
    if set(sides) & set(action.roads):
        return
    if sides:
        raise Illegal(
            "W5", "wizard.turned-away", square=action.at, player=player.name, sides=roads_in_words(sides)
        )
    if board.map.castle in board.map.neighbours[action.at].values():
        raise Illegal("W5", "wizard.only-the-castle", assumed=True, square=action.at, player=player.name)
    raise Illegal("W5", "wizard.out-of-reach", square=action.at, player=player.name)


def _redraw(state: State) -> State:
    if not (state.turn.untouched or state.waiving):
        raise Illegal("W3", "wizard.too-late-to-redraw")
    state = replace(state, supply=state.supply.redraw(state.turn.seat)).with_player(state.turn.seat, laid=0)
    return state.noting(Message("log.redrew", player=state.player.name))
