"""Says what a player may still enter for a turn that has passed by itself."""

from companion.games.base.message import Json
from companion.games.base.rules import Action, LateEntry
from companion.games.wizard.rules.actions import Buy, Cast
from companion.games.wizard.rules.legal import affordable, castable
from companion.games.wizard.rules.state import State

_LEAVE_THE_BOARD_ALONE = ("boost", "ban")


def _accepts(action: Action) -> bool:
    return isinstance(action, Buy) or (isinstance(action, Cast) and action.spell in _LEAVE_THE_BOARD_ALONE)


def _offers(state: State) -> Json:
    seat = state.turn.seat
    buys = [Buy(seat=seat, spell=spell) for spell in affordable(state)]
    casts = [Cast(seat=seat, spell=spell) for spell in castable(state) if spell in state.player.spells]
    actions = [action.to_json() for action in (*buys, *casts) if _accepts(action)]
    return {"seat": seat, "round": state.round, "actions": actions}


LATE_ENTRY: LateEntry[State] = LateEntry(_accepts, _offers)
