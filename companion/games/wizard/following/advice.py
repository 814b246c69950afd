"""This module puts a disagreement between table and game into words: a question, a rule, or a cure."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message
from companion.games.wizard.following.explanations import Explanation, explanations
from companion.games.wizard.following.hypotheses import Hypothesis
from companion.games.wizard.following.notices import Notice, NoticeChoice
from companion.games.wizard.following.seen import SeenBoard, SeenCard, in_the_air
from companion.games.wizard.rules.actions import AimedCast, Place
from companion.games.wizard.rules.cards import Card, roads_in_words
from companion.games.wizard.rules.play import apply
from companion.squares import Square

VOUCH, THIS_TURN = "vouch:", "this-turn"


def question(believed: Explanation, hypotheses: Sequence[Hypothesis], table: SeenBoard) -> Notice:
    """Returns the notice that asks the players which hypothesis is right."""
    unknown_rotations = [square for square, seen in table.items() if seen and seen.roads is None]
    choices = tuple(_choice(believed, hypothesis, unknown_rotations) for hypothesis in hypotheses)
    if any(choice.cards for choice in choices):
        square = unknown_rotations[0]
        seen = table[square]
        return Notice(
            square,
            Message("notice.which-turn", squares=tuple(unknown_rotations)),
            seen and seen.face,
            choices=choices,
        )
    if all(hypothesis.explanation.buys and not hypothesis.next_player for hypothesis in hypotheses):
        message = Message("notice.bought-and-cast", player=believed.state.player.name)
    else:
        message = Message("notice.which")
    return Notice(None, message, choices=choices)


def _choice(
    believed: Explanation, hypothesis: Hypothesis, unknown_rotations: Sequence[Square]
) -> NoticeChoice:
    explanation = hypothesis.explanation
    label = [event for event in explanation.state.log if event not in believed.state.log]
    if hypothesis.next_player:
        label.append(
            Message("choice.next-began", player=hypothesis.next_player, squares=explanation.unexplained)
        )
    cards = explanation.state.board.cards
    turned = (
        cards[square]
        for square in unknown_rotations
        if square in cards and square not in explanation.unexplained
    )
    return NoticeChoice(hypothesis.key, tuple(label), tuple(turned))


def refusal(believed: Explanation, table: SeenBoard, quietly: bool) -> Notice:
    """Names the first rule that is broken by the simplest way to come to what is on the table."""
    state = believed.state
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
            if quietly or in_the_air(table, believed.state.board):
                message = Message("notice.amiss", square=square, rule=illegal.rule, why=why)
            else:
                message = Message("notice.refused", square=square, rule=illegal.rule, why=why)
            # The table cannot be asked to allow a rotation that nothing has seen.
            guessed = any(seen and seen.roads is None for seen in table.values())
            return Notice(square, message, refused=None if guessed else action)
    square = believed.unexplained[0]
    return Notice(
        square, Message("notice.amiss", square=square, rule="W2", why=Message("notice.no-such-turn"))
    )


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
