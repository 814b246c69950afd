"""This module says what is wrong on the table: the rule that it breaks, and how to put it right."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.wizard.following.arrivals import Arrivals
from companion.games.wizard.following.explanations import Explanation, explanations
from companion.games.wizard.following.notices import Notice, NoticeChoice
from companion.games.wizard.following.questions import THIS_TURN, VOUCH
from companion.games.wizard.following.seen import SeenBoard, SeenCard, in_the_air, pushed_cards
from companion.games.wizard.following.sequences import Hypothesis, KnownTurn, SequenceSearch
from companion.games.wizard.rules.actions import AimedCast, Place
from companion.games.wizard.rules.cards import Card, roads_in_words
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State, Turn
from companion.squares import Square

_MOST_RULED_ON, _MOST_WAITING = 2, 6  # new cards


class Advice(NamedTuple):
    """An Advice is what to say about the squares that no turn explains."""

    notices: Sequence[Notice] = ()
    early: Sequence[Square] = ()  # those that hold later players' cards


def examine(
    believed: Explanation, table: SeenBoard, arrivals: Arrivals, offered: Sequence[Hypothesis]
) -> Advice:
    """Finds what is really amiss, so that no later player is told to take a good card off."""
    board = believed.state.board
    pushed = pushed_cards(table, board)
    new = [at for at in believed.unexplained if at not in board.cards and at not in pushed]
    if len(new) > 1 and any(not it.is_one_turn for it in offered):
        return Advice()
    later = _later_turns(believed, table, new, arrivals)
    if len(new) > _MOST_RULED_ON and not later:
        return Advice()  # there is no telling whose they are, so only a correction can help
    waiting = [*later.owners] if later else []
    amiss = [at for at in believed.unexplained if at not in waiting]
    is_one_card = len(amiss) == 1 and amiss[0] in new
    state = _as_it_was_laid(_turn_after(believed, later), amiss[0]) if is_one_card else believed.state
    reasons = _reasons(state, table, amiss, offered)
    cures = [put_right(at, table[at], board.cards.get(at), from_before=False) for at in amiss]
    if state == believed.state:
        return Advice([*reasons, *cures], waiting)
    # The table can allow a refused card only once the game has come to its turn.
    return Advice([*(it._replace(refused=None) for it in reasons), *cures], believed.unexplained)


def _turn_after(believed: Explanation, later: Hypothesis | None) -> State:
    """Returns the state in the first of the later turns that lacks a card, or else in the last of them."""
    return next((it for it in later.turns if it.passes), later.turns[-1]).state if later else believed.state


def _reasons(
    state: State, table: SeenBoard, amiss: Sequence[Square], offered: Sequence[Hypothesis]
) -> list[Notice]:
    """Says why these squares cannot be played from this state, as if nothing else differed."""
    simplified = {at: table[at] if at in amiss else SeenCard.of(state.board.cards.get(at)) for at in table}
    quietly = any(it.is_one_turn for it in offered) or in_the_air(simplified, state.board)
    if refusal := _refusal(state, simplified, quietly):
        return [refusal]
    why = Message("notice.no-such-turn")
    return [] if offered else [Notice(amiss[0], Message("notice.amiss", square=amiss[0], rule="W2", why=why))]


def _later_turns(
    believed: Explanation, table: SeenBoard, new: Sequence[Square], arrivals: Arrivals
) -> Hypothesis | None:
    """Returns the turns that the new cards would make, or all but one of them, if nothing else were amiss."""
    cards = believed.state.board.cards
    for left_out in (None, *new) if len(new) <= _MOST_WAITING else ():
        if 0 < len(rest := [at for at in new if at != left_out]) < len(believed.unexplained):
            mended = {at: table[at] if at in rest else SeenCard.of(cards.get(at)) for at in table}
            for it in SequenceSearch(believed.state, [KnownTurn()], mended, arrivals).within(1):
                if not (it.cost.spells or it.first.laid):
                    return it
    return None


def _as_it_was_laid(state: State, square: Square) -> State:
    """Returns the state in which a card is to be judged. After a player's own, it is the next player's."""
    mine, theirs = (
        state.board.openings(state.players[it].start) for it in (state.turn.seat, state.next_seat)
    )
    if state.turn.may_place or (square in mine and square not in theirs):
        return state
    return replace(state, turn=Turn(state.next_seat))


def _refusal(state: State, table: SeenBoard, quietly: bool) -> Notice | None:
    """Names the first rule that is broken by the simplest way to come to what is on the table."""
    lenient = explanations(replace(state, waiving=True), table, depth=2)
    simplest = min(lenient, key=lambda it: (len(it.unexplained), len(it.lines), it.spell == "remove"))
    for action in simplest.sensed:
        assert isinstance(action, Place | AimedCast)
        try:
            if isinstance(action, AimedCast):  # a spell that could not do this is not worth buying for it
                apply(state.with_player(action.seat, spells=(*state.player.spells, action.spell)), action)
            state = apply(state, action)
        except Illegal as illegal:
            square, why = action.at, illegal.explanation
            if quietly:
                message = Message("notice.amiss", square=square, rule=illegal.rule, why=why)
            else:
                message = Message("notice.refused", square=square, rule=illegal.rule, why=why)
            # The table cannot be asked to allow a rotation that nothing has seen.
            guessed = any(seen and seen.roads is None for seen in table.values())
            return Notice(square, message, refused=None if guessed else action)
    return None


def as_it_lies(differences: SeenBoard) -> Notice:
    """Offers to correct the game by what is seen, which also takes up a game that is under way."""
    board = {
        at: Card(seen.roads, seen.face.marks, seen.sheets) if seen and seen.roads else None
        for at, seen in differences.items()
        if seen is None or seen.roads
    }
    return Notice(None, Message("notice.as-it-lies", count=len(differences)), board=board)


def put_right(square: Square, seen: SeenCard | None, card: Card | None, from_before: bool) -> Notice:
    """Says how to make a square match the game. `from_before` is for one that differed as the turn began."""
    choices = [NoticeChoice(VOUCH + square, (Message("choice.vouch"),))]
    if from_before and seen:
        choices.insert(0, NoticeChoice(THIS_TURN, (Message("choice.this-turn"),)))
    return Notice(square, _cure(square, seen, card), card=card, choices=tuple(choices))


def _cure(square: Square, seen: SeenCard | None, card: Card | None) -> Message:
    if card is None:
        return Message("notice.take-off", square=square)
    sides = roads_in_words(card.roads)
    if seen is None or seen.face != card.face:
        return Message("notice.put-back", square=square, card=card.face.in_words(), sides=sides)
    if card.roads not in seen.possible_roads:
        return Message("notice.turn-back", square=square, sides=sides)
    if not card.sheets:
        return Message("notice.no-sheets", square=square)
    return Message("notice.sheets", square=square, sheets=tuple(Message(f"sheet.{it}") for it in card.sheets))
