"""The wizard game's verbs."""

from dataclasses import replace

from companion.games.rules import Rules
from companion.games.wizard.actions import read_action
from companion.games.wizard.amendments import AMENDING
from companion.games.wizard.header import WizardHeader
from companion.games.wizard.legal import legal
from companion.games.wizard.play import apply
from companion.games.wizard.rounds import wants_last_call
from companion.games.wizard.state import State, start
from companion.games.wizard.view import summary, view

WIZARD: Rules[WizardHeader, State] = Rules(
    header=WizardHeader,
    start=start,
    read_action=read_action,
    apply=apply,
    legal=legal,
    view=view,
    summary=summary,
    stop=lambda state: replace(state, over=True, verdicts=(), unjudged=None, dues=()),
    seating_rule="W1",
    ending_rule="W13",
    open_actions=frozenset({"declare", "end"}),
    amending=AMENDING,
    wants_last_call=wants_last_call,
)
