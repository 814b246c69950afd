"""The auction game's verbs."""

from dataclasses import replace

from companion.games.rlyeh.actions import read_action
from companion.games.rlyeh.flow import start
from companion.games.rlyeh.header import RlyehHeader
from companion.games.rlyeh.play import apply, legal, passing
from companion.games.rlyeh.state import State
from companion.games.rlyeh.view import summary, view
from companion.games.rules import Rules

RLYEH: Rules[RlyehHeader, State] = Rules(
    header=RlyehHeader,
    start=start,
    read_action=read_action,
    apply=apply,
    legal=legal,
    view=view,
    summary=summary,
    stop=lambda state: replace(state, phase="over"),
    seating_rule="R1",
    ending_rule="R9",
    open_actions=frozenset({"usurp", "refuse", "keep"}),
    passing=passing,
)
