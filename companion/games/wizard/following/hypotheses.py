"""This module decides which sequence of turns to believe, and when to ask instead."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from companion.games.base.rules import Action
from companion.games.wizard.following.candidates import TurnEvidence, candidates
from companion.games.wizard.following.explanations import Explanation, explanations
from companion.games.wizard.following.seen import lies_as, pushed_cards
from companion.games.wizard.following.sequences import Hypothesis, by_first_difference, shared_turns
from companion.games.wizard.rules.actions import AimedCast, Move, Place

MOST_CHOICES = 16  # two cards swapped, with no camera to see their rotations


class Ranking(NamedTuple):
    """A Ranking is what to believe for now, and what to put to the players."""

    believed: Explanation  # of the open turn
    choices: tuple[Hypothesis, ...] = ()
    certain: Hypothesis | None = None  # a turn that is over, and that needs no question
    in_doubt: bool = False  # whether the choices need an answer, and are not just on offer


def rank_hypotheses(evidence: TurnEvidence) -> Ranking:
    standing = evidence.standing
    if not standing.unexplained and standing.spell in (None, *evidence.named):
        return Ranking(standing)
    hypotheses = candidates(evidence)
    if not hypotheses:
        return Ranking(_safest(evidence))
    if likeliest := _likeliest_turn(evidence, hypotheses):
        rivals = _choices(evidence, [it for it in hypotheses if not it.is_one_turn])
        return Ranking(likeliest.first, (likeliest, *rivals) if rivals else ())
    first = hypotheses[0]
    is_certain = bool(shared_turns(hypotheses).turns) and _may_end_unasked(evidence, first)
    certain = first._replace(turns=first.turns[:1]) if is_certain else None
    believed = first.first if certain and not first.back else _safest(evidence)
    return Ranking(believed, _choices(evidence, hypotheses), certain, in_doubt=True)


def _choices(evidence: TurnEvidence, hypotheses: Sequence[Hypothesis]) -> tuple[Hypothesis, ...]:
    """Returns one choice for each way to play the first turn that is in doubt, with all that it settles."""
    if not hypotheses:
        return ()
    groups = sorted(by_first_difference(hypotheses), key=lambda it: (it[0].cost.guesses, it[0].first.effort))
    choices = []
    for shared in map(shared_turns, groups[:MOST_CHOICES]):
        later = takewhile(lambda turn: not evidence.guesses_a_rotation(turn), shared.turns[1:])
        choices.append(shared._replace(turns=(shared.first, *later)))
    return tuple(choices)


def _likeliest_turn(evidence: TurnEvidence, hypotheses: Sequence[Hypothesis]) -> Hypothesis | None:
    """Returns the one way to play the open turn that can be shown without asking, if there is one."""
    natural = [it for it in hypotheses if it.is_one_turn and _is_natural(evidence, it.first)]
    if len(natural) != 1 or _needs_owning_to(evidence, (likeliest := natural[0]).first):
        return None
    return likeliest if all(_is_likelier(likeliest, it) for it in hypotheses if it is not likeliest) else None


def _is_natural(evidence: TurnEvidence, explanation: Explanation) -> bool:
    """True unless it supposes a rotation, a purchase, or a spell that undoes the player's own card."""
    if evidence.guesses_a_rotation(explanation):
        return False
    is_known = explanation.spell in evidence.named or evidence.cast_stands(explanation)
    return is_known or not (explanation.buys or explanation.undoes_its_own)


def _needs_owning_to(evidence: TurnEvidence, explanation: Explanation) -> bool:
    """True for a spell that a sleeve could have cast, or that was on the table before the turn began."""
    neighbours = explanation.state.board.map.neighbours
    return explanation.spell not in evidence.named and any(
        it.spell == "remove"
        or (isinstance(it, Move) and it.to in (it.at, *neighbours[it.at].values()))
        or it.at in evidence.inherited
        for it in explanation.sensed
        if isinstance(it, AimedCast)
    )


def _is_likelier(hypothesis: Hypothesis, rival: Hypothesis) -> bool:
    if rival.is_one_turn:
        return hypothesis.first.effort < rival.first.effort
    if not hypothesis.cost.guesses:  # it would have no rival unless that were a real doubt
        return False
    return rival.cost.guesses > hypothesis.cost.guesses or any(turn.buys for turn in rival.turns)


def _may_end_unasked(evidence: TurnEvidence, hypothesis: Hypothesis) -> bool:
    """True if the first turn is as shown, and plain cards in later ones show that it is over."""
    first, *later = hypothesis.turns
    if not (later and first.state.turn.placed) or evidence.guesses_a_rotation(first):
        return False
    if hypothesis.back:
        return not hypothesis.cost.guesses
    is_plain_after = all(turn.laid and not turn.spell for turn in later)
    return is_plain_after and (first.spell is None or evidence.cast_stands(first))


def _safest(evidence: TurnEvidence) -> Explanation:
    """Returns what to believe while something is amiss: a card may be laid, but no new spell is cast."""
    table, known = evidence.table, evidence.open_turn

    def new(explanation: Explanation) -> list[Action]:
        return [action for action in explanation.sensed if not evidence.stands(action)]

    def rank(explanation: Explanation) -> tuple[int, int, int, int]:
        cards, squares = explanation.state.board.cards, explanation.unexplained
        misplaced = sum(not lies_as(table[at], cards.get(at)) for at in squares)
        return len(squares), misplaced, explanation.effort, len(new(explanation))

    found = explanations(evidence.turn.start, table, known.lines, known.remembered)
    safe = sorted((it for it in found if _only_lays_cards(evidence, it, new(it))), key=rank)
    if len(safe) > 1 and rank(safe[0]) == rank(safe[1]):
        safe = [it for it in safe if not new(it)]
    return safe[0] if safe else evidence.standing


def _only_lays_cards(evidence: TurnEvidence, explanation: Explanation, new: Sequence[Action]) -> bool:
    """True if all that is new is cards which were surely laid in this turn, and not just pushed."""
    laid = {action.at for action in new if isinstance(action, Place)}
    if len(laid) < len(new) or evidence.guesses_a_rotation(explanation) or evidence.lays_a_stray(explanation):
        return False
    board = explanation.state.board
    before = replace(board, cards={at: card for at, card in board.cards.items() if at not in laid})
    return laid.isdisjoint(pushed_cards(evidence.table, before)) and not evidence.turns_unseen(laid)
