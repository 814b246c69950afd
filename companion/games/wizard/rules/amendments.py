"""Applies amendments, by which the players of a wizard game agree to override the referee."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny, StrictBool, StrictInt

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, quoted
from companion.games.base.rules import Action, Amending, Amendment
from companion.games.wizard.rules import play, rounds, sales
from companion.games.wizard.rules.actions import read_action
from companion.games.wizard.rules.corrections import Correct, correct
from companion.games.wizard.rules.state import LOG_LENGTH, State
from companion.games.wizard.rules.supply import Dealt, face_down


class Allow(Amendment):
    """An Allow lets the proposer take an action of their own that the rules refuse."""

    do: Literal["allow"] = "allow"
    action: Annotated[SerializeAsAny[Action], BeforeValidator(read_action)]


class Overrule(Amendment):
    """An Overrule sets whether a declaration of the round just ended stands, and by how many cards."""

    do: Literal["overrule"] = "overrule"
    player: StrictInt
    goal: StrictBool
    length: Annotated[StrictInt, Field(ge=0, le=99)] | None = None


def amend(state: State, amendment: Amendment) -> State:
    if isinstance(amendment, Overrule):
        return _overrule(state, amendment)
    if state.over:
        raise Illegal("W13", "rules.over")
    sales.check_closed(state)
    if isinstance(amendment, Correct):
        return correct(state, amendment)
    assert isinstance(amendment, Allow)
    return _allow(state, amendment)


def _allow(state: State, allow: Allow) -> State:
    if allow.action.seat != allow.seat:
        raise Illegal("W2", "amend.not-own")
    try:
        play.apply(state, allow.action)
    except Illegal as refusal:
        event = Message("log.allowed", rule=refusal.rule, why=refusal.message)
        return replace(play.apply(replace(state.noting(event), waiving=True), allow.action), waiving=False)
    raise Illegal("W2", "amend.not-refused")


def _overrule(state: State, overrule: Overrule) -> State:
    if state.unjudged is None:
        raise Illegal("W13", "amend.too-late-to-overrule")
    verdict = next((it for it in state.verdicts if it.seat == overrule.player), None)
    if verdict is None:
        raise Illegal("W12", "amend.not-declared", seat=quoted(overrule.player))
    length = verdict.length if overrule.length is None else overrule.length
    if (overrule.goal, length) == (verdict.stands, verdict.length):
        raise Illegal("W13", "amend.no-change")
    changed = verdict._replace(overruling=(overrule.goal, length))
    event = changed.overruling_in_words(state.players[verdict.seat].name)
    verdicts = tuple(changed if it is verdict else it for it in state.verdicts)
    return rounds.close_round(replace(state.unjudged, log=state.stepping().log).noting(event), verdicts)


def _turn_of(state: State) -> Hashable:
    return state.round, state.turn.seat, state.over


def _shows_secret(before: State, after: State) -> bool:
    """Returns whether a step revealed anything that a take-back could not hide again.

    That is a card drawn, a spell turned up, bid for or cast from hiding, or the end, which opens the record.
    """

    def hidden(state: State) -> Hashable:
        deck = (state.supply.deck, state.supply.shuffles) if isinstance(state.supply, Dealt) else None
        return deck, face_down(state.supply), state.sale, tuple(it.secret_spells for it in state.players)

    return before.header.deals_spells and (after.over or hidden(before) != hidden(after))


def _events(before: State, after: State) -> tuple[Message, ...]:
    return after.events_since(before) or (Message("log.ended-turn", player=before.player.name),)


def _undone(now: State, before: State, event: Message) -> State:
    """Returns the state before a step that is taken back. Later take-backs stay in its log."""
    earlier = (it for it in now.events_since(before) if it.key == "log.taken-back")
    log = (*before.log, *earlier, Message("log.taken-back", event=event))
    return replace(before, log=log[-LOG_LENGTH:])


AMENDING: Amending[State] = Amending(
    models={"allow": Allow, "correct": Correct, "overrule": Overrule},
    apply=amend,
    turn_of=_turn_of,
    shows_secret=_shows_secret,
    events=_events,
    undone=_undone,
    rule="W21",
)
