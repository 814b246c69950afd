"""Finds the action that broke a declared goal."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.wizard.disputes.history import Moment, in_round
from companion.games.wizard.rules.routes import judge


class BrokenGoal(NamedTuple):
    """A BrokenGoal is a declaration whose route no longer holds, with the moment that caused this."""

    cause: Moment
    final: bool  # until the round ends, the road may still be mended


def latest_broken_goal(past: Sequence[Moment], seat: int) -> BrokenGoal | None:
    """Returns what broke the player's latest declaration, however long ago, or None if nothing did."""
    declared = next((it for it in reversed(past) if it.state.players[seat].declared), None)
    if declared is None:
        return None
    whole_round = in_round(past, declared.round)
    last, start = whole_round[-1], declared.state.players[seat].start
    verdict = next((it for it in last.state.verdicts if it.seat == seat and last.closes_round), None)
    if verdict is None and not last.state.players[seat].declared:
        return None  # a correction withdrew it
    if judge(last.state.board, start).goal:
        overruled = verdict and not verdict.stands
        return BrokenGoal(_overruling(whole_round, seat), final=True) if overruled else None
    # The last break is the one that counts, since any before it was mended.
    for moment in reversed(whole_round):
        if moment.changed and moment.before.players[seat].declared and judge(moment.before.board, start).goal:
            return BrokenGoal(moment, final=verdict is not None and not verdict.stands)
    return None  # the table allowed a declaration that never had a road


def _overruling(whole_round: Sequence[Moment], seat: int) -> Moment:
    return next(
        moment
        for moment in reversed(whole_round)
        if any(verdict.seat == seat and verdict.stands for verdict in moment.before.verdicts)
    )
