"""This module words a position or a match of the wizard game for `judge` and `replay`."""

from collections.abc import Mapping

from companion.games.base.match import Match
from companion.games.base.message import Message, Param
from companion.games.wizard.rules.position import Position
from companion.games.wizard.rules.routes import Length, Ruling
from companion.games.wizard.rules.state import State
from companion.games.wizard.terminal_board import draw
from companion.squares import Square


def position_report(position: Position, rulings: Mapping[Square, Ruling]) -> list[Param]:
    """Returns the ruling for each start, with the board drawn once for each route."""
    lines: list[Param] = []
    if not any(ruling.route for ruling in rulings.values()):
        lines += draw(position.laid_out)
    for start, ruling in rulings.items():
        lines += ["", *_ruling_report(start, ruling, position.house.length)]
    lines += ["", Message("report.legend")]
    if any(ruling.assumed for ruling in rulings.values()):
        lines.append(Message("report.assumed"))
    return lines


def match_report(match: Match) -> list[Param]:
    """Returns the last rulings or else the board, each player's mana, and whose turn it is."""
    state = match.state
    assert isinstance(state, State)
    lines = _verdicts(state) if state.over else []
    if not (state.over and any(verdict.ruling.route for verdict in state.verdicts)):
        lines += draw(state.board)
    lines.append(Message("report.legend"))
    if state.winners:
        lines.append(Message("report.assumed"))
    lines += [Message("report.wizard", player=it.name, start=it.start, mana=it.mana) for it in state.players]
    if not state.over:
        lines.append(Message("report.turn", round=state.round, player=state.player.name))
    elif not (state.winners or match.ended_by):
        lines.append(Message("outcome.full"))
    return lines


def _verdicts(state: State) -> list[Param]:
    lines: list[Param] = []
    for verdict in state.verdicts:
        name = state.players[verdict.seat].name
        ruling = _ruling_report(name, verdict.ruling, state.header.house.length)
        if verdict.overruled:
            ruling = [verdict.overruling_in_words(name), *ruling, Message("report.overruled")]
        lines += ruling
    return lines


def _ruling_report(start: str, ruling: Ruling, length: Length) -> list[Param]:
    headline = Message("report.goal" if ruling.goal else "report.no-goal", start=start, why=ruling.in_words())
    if not ruling.route:
        return [headline]
    route = " ".join(ruling.route)
    if ruling.goal:
        caption = Message("report.route", length=Message(f"report.{length}"), route=route)
    else:
        caption = Message("report.nearest", route=route)
    return [headline, caption, *draw(ruling.board, ruling.route)]
