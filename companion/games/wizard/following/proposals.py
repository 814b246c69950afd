"""This module works out what to do about the table as it is: what to record, to ask, and to object to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.base.message import Message
from companion.games.base.rules import Action
from companion.games.wizard.following import advice, questions
from companion.games.wizard.following.candidates import TurnEvidence
from companion.games.wizard.following.explanations import Explanation
from companion.games.wizard.following.hypotheses import Ranking, rank_hypotheses
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.following.open_turn import needs_a_press
from companion.games.wizard.following.review import Review
from companion.games.wizard.following.revisions import Revision, revision_for
from companion.games.wizard.following.seen import SeenBoard
from companion.games.wizard.following.sequences import Hypothesis
from companion.games.wizard.rules.actions import AimedCast, Place
from companion.games.wizard.rules.cards import SHEETS
from companion.squares import Square
from companion.tracking.status import TableStatus

# More new cards than this before a live camera are more likely the last game's.
_MOST_CAUGHT_UP = 8
# With more squares amiss than this, it may be less work to correct the game than the table.
_MOST_PUT_RIGHT, _MOST_ASKED_ABOUT = 2, 4


class Proposal(NamedTuple):
    """A Proposal is what the reconciler makes of the table."""

    revision: Revision
    notices: tuple[Notice, ...] = ()
    objection: Message | None = None  # to ending the turn like this
    early: tuple[Square, ...] = ()  # where later players have begun
    offered: Mapping[str, Hypothesis] = {}  # by the key of its choice in a notice


@dataclass
class TurnMemory:
    """A TurnMemory holds what has been seen in one turn."""

    inherited: frozenset[Square] = frozenset()  # the squares that had changed before it began
    homes: dict[bytes, Square] = field(default_factory=dict)
    most_laid: int = 0
    handled: bool = False  # whether a hand or a card has been over an empty space
    is_over: bool = False  # by the players' word, though it awaits a press

    def suspicion(self, believed: Explanation) -> Message | None:
        """Returns an objection if the turn seems to have lost a card, or to have one that was missed."""
        state = believed.state
        if state.turn.placed < self.most_laid:
            return Message("objection.card-gone")
        could_lay = state.turn.untouched and state.board.openings(state.player.start)
        return Message("objection.no-card") if self.handled and could_lay else None


class Proposer:
    """A Proposer makes proposals. It searches again only if the evidence has changed."""

    def __init__(self) -> None:
        self._ranked: tuple[TurnEvidence, Ranking] | None = None
        self._review: Review | None = None

    @property
    def last_seen(self) -> list[Action]:
        """Returns what the last proposal took hands to have done in the open turn, and any new sheet."""
        if self._ranked is None:
            return []
        evidence, ranking = self._ranked
        shown = (it for it in ranking.believed.sensed if isinstance(it, Place | AimedCast))
        return [*shown, *evidence.new_sheets()]

    def propose(
        self,
        evidence: TurnEvidence,
        review: Review | None,
        behind: SeenBoard,
        memory: TurnMemory,
        status: TableStatus,
    ) -> Proposal:
        """Returns the proposal. `behind` holds the squares that have differed since before this turn."""
        if self._ranked is None or self._ranked[0] != evidence:
            self._ranked = evidence, rank_hypotheses(evidence)
        _, ranking = self._ranked
        self._review = review = self._review if self._review == review else review
        memory.most_laid = max(memory.most_laid, ranking.believed.state.turn.placed)
        if _is_premature(evidence, ranking, status):
            return Proposal(
                Revision.of(ranking.believed, evidence.turn), objection=Message("objection.amiss")
            )
        proposal = _passing(evidence, ranking, memory, status) or _staying(
            evidence, ranking, behind, memory, status
        )
        if review and proposal.revision == Revision(evidence.turn.lines) and review.rivals:
            offered = {questions.INSTEAD + it.key: it for it in review.rivals}
            check = questions.check(evidence.turn, offered)
            return proposal._replace(
                notices=(*proposal.notices, check), offered={**proposal.offered, **offered}
            )
        return proposal


def _is_premature(evidence: TurnEvidence, ranking: Ranking, status: TableStatus) -> bool:
    """True if a hand covers a card that would end the turn, or a square that could hold an earlier one."""
    believed, arrivals = ranking.believed, evidence.arrivals
    if ranking.certain and any(at in status.squares.changing for at in believed.unexplained):
        return True
    new = [at for at in believed.unexplained if at not in believed.state.board.cards]
    first = min((arrivals.of(at, evidence.table[at], None).by for at in new), default=None)
    return first is not None and any(arrivals.hides(at, first) for at in status.squares.changing)


def _passing(
    evidence: TurnEvidence, ranking: Ranking, memory: TurnMemory, status: TableStatus
) -> Proposal | None:
    """Returns the proposal to record a turn that is over, if that takes no guess."""
    turn = evidence.turn
    believed, certain = ranking.believed, ranking.certain
    if certain and not _is_doubted(evidence, ranking, memory, status):
        if certain.back or not needs_a_press(believed.state):
            return Proposal(revision) if (revision := revision_for(certain, turn)) else None
    elif not (memory.is_over and any(it.first.outcome == believed.outcome for it in ranking.choices)):
        return None
    before = believed.state.player.name
    waits = Message("notice.next-began", player=believed.state_after.player.name, before=before)
    return Proposal(Revision.of(believed, evidence.turn), (Notice(None, waits),), early=believed.unexplained)


def _is_doubted(evidence: TurnEvidence, ranking: Ranking, memory: TurnMemory, status: TableStatus) -> bool:
    """True if a card may be missing or astray, which would put the others in the wrong turns."""
    believed = ranking.believed
    state, changing = believed.state, status.squares.changing
    seats = [state.next_seat, *[state.turn.seat] * state.turn.may_place]
    openings = (at for seat in seats for at in state.board.openings(state.players[seat].start))
    return (
        state.turn.placed < memory.most_laid
        or _is_on_its_way(evidence, believed)
        or any(at not in changing and evidence.arrivals.hides(at, status.at) for at in openings)
        or (len(believed.unexplained) > _MOST_CAUGHT_UP and not (status.by_photo or memory.inherited))
    )


def _is_on_its_way(evidence: TurnEvidence, believed: Explanation) -> bool:
    """True if a sheet of this turn has been lifted, or its first card now looks like a later player's."""
    undone = [it for it in evidence.seen if it not in believed.sensed]
    lifted = {*[it.face for it in evidence.seen if isinstance(it, Place)][:1]} - {
        it.face for it in believed.laid
    }
    new = {seen.face for at in believed.unexplained if (seen := evidence.table[at])}
    return bool(lifted & new) or (believed.spell is None and any(map(_lays_a_sheet, undone)))


def _lays_a_sheet(action: Action) -> bool:
    return isinstance(action, AimedCast) and action.spell in SHEETS


def _staying(
    evidence: TurnEvidence, ranking: Ranking, behind: SeenBoard, memory: TurnMemory, status: TableStatus
) -> Proposal:
    """Returns the proposal for a turn that stays open."""
    table = evidence.table
    believed, cards = ranking.believed, ranking.believed.state.board.cards
    offered = {it.key: it for it in ranking.choices if revision_for(it, evidence.turn)}
    notices = [questions.which(believed, offered, table)] if offered else []
    early: Sequence[Square] = ()
    if believed.unexplained and not any(evidence.guesses_a_rotation(it.first) for it in offered.values()):
        amiss = advice.examine(believed, table, evidence.arrivals, list(offered.values()))
        notices, early = [*notices, *amiss.notices], amiss.early
    notices += (advice.put_right(at, seen, cards.get(at), from_before=True) for at, seen in behind.items())

    differences = {**{at: table[at] for at in believed.unexplained}, **behind}
    most_amiss = 0 if status.by_photo else _MOST_ASKED_ABOUT if offered else _MOST_PUT_RIGHT
    if len(differences) > most_amiss:
        notices.append(advice.as_it_lies(differences))
    objection = _objection(ranking, bool(differences)) or memory.suspicion(believed)
    return Proposal(Revision.of(believed, evidence.turn), tuple(notices), objection, tuple(early), offered)


def _objection(ranking: Ranking, differs: bool) -> Message | None:
    if ranking.in_doubt:
        return Message("objection.question")
    return Message("objection.amiss") if differs else None
