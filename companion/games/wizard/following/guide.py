"""Puts a disagreement between table and game into words: the question, the rule, and what to put back."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.wizard.following.explanations import Explanation, explanations
from companion.games.wizard.following.notices import Choice, Notice
from companion.games.wizard.following.picture import Picture, Seen, in_the_air
from companion.games.wizard.following.weighing import Reading
from companion.games.wizard.rules.actions import AimedCast, Place
from companion.games.wizard.rules.cards import Card, roads_in_words
from companion.games.wizard.rules.play import apply
from companion.squares import Square

VOUCH, OWN_UP = "vouch:", "this-turn"


def question(believed: Explanation, readings: Sequence[Reading], picture: Picture) -> Notice:
    unturned = [square for square, seen in picture.items() if seen and seen.roads is None]
    choices = tuple(_choice(believed, reading, unturned) for reading in readings)
    if any(choice.cards for choice in choices):
        square = unturned[0]
        seen = picture[square]
        return Notice(
            square, Message("notice.which-turn", squares=tuple(unturned)), seen and seen.face, choices=choices
        )
    if all(reading.explanation.buys and not reading.next_player for reading in readings):
        message = Message("notice.bought-and-cast", player=believed.state.player.name)
    else:
        message = Message("notice.which")
    return Notice(None, message, choices=choices)


def _choice(believed: Explanation, reading: Reading, unturned: Sequence[Square]) -> Choice:
    explanation = reading.explanation
    label = [event for event in explanation.state.log if event not in believed.state.log]
    if reading.next_player:
        label.append(
            Message("choice.next-began", player=reading.next_player, squares=explanation.unexplained)
        )
    cards = explanation.state.board.cards
    turned = (
        cards[square] for square in unturned if square in cards and square not in explanation.unexplained
    )
    return Choice(reading.key, tuple(label), tuple(turned))


def refusal(believed: Explanation, picture: Picture, quietly: bool) -> Notice:
    """The first rule that is broken by the simplest way to come to what is on the table."""
    state = believed.state
    lenient = explanations(replace(state, waiving=True), picture, depth=2)
    simplest = min(lenient, key=lambda it: (len(it.unexplained), len(it.lines), it.spell == "remove"))
    for action in simplest.sensed:
        assert isinstance(action, Place | AimedCast)
        try:
            state = apply(state, action)
        except Illegal as illegal:
            square, why = action.at, illegal.explanation
            if quietly or in_the_air(picture, believed.state.board):
                message = Message("notice.amiss", square=square, rule=illegal.rule, why=why)
            else:
                message = Message("notice.refused", square=square, rule=illegal.rule, why=why)
            # The table cannot be asked to allow a turn that nothing has seen.
            guessed = any(seen and seen.roads is None for seen in picture.values())
            return Notice(square, message, refused=None if guessed else action)
    square = believed.unexplained[0]
    return Notice(
        square, Message("notice.amiss", square=square, rule="W2", why=Message("notice.no-such-turn"))
    )


def put_right(square: Square, seen: Seen | None, card: Card | None, from_before: bool) -> Notice:
    choices = [Choice(VOUCH + square, (Message("choice.vouch"),))]
    if from_before and seen:
        choices.insert(0, Choice(OWN_UP, (Message("choice.this-turn"),)))
    return Notice(square, _cure(square, seen, card), card=card, choices=tuple(choices))


def _cure(square: Square, seen: Seen | None, card: Card | None) -> Message:
    if card is None:
        return Message("notice.take-off", square=square)
    sides = roads_in_words(card.roads)
    if seen is None or seen.face != card.face:
        return Message("notice.put-back", square=square, card=card.face.in_words(), sides=sides)
    if card.roads not in seen.turns:
        return Message("notice.turn-back", square=square, sides=sides)
    if not card.sheets:
        return Message("notice.no-sheets", square=square)
    return Message("notice.sheets", square=square, sheets=tuple(Message(f"sheet.{it}") for it in card.sheets))
