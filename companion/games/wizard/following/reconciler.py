"""This module keeps one game in step with the table, and remembers what has been seen and said in it."""

import math
from collections.abc import Collection, Iterable, Mapping

from companion.games.wizard.following import questions
from companion.games.wizard.following.arrivals import Arrivals
from companion.games.wizard.following.candidates import TurnEvidence
from companion.games.wizard.following.glimpses import NO_GLIMPSES
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.past_turns import PastTurns
from companion.games.wizard.following.proposals import Proposal, Proposer, TurnMemory
from companion.games.wizard.following.review import Review, turns_in_question
from companion.games.wizard.following.revisions import Revision, revision_for
from companion.games.wizard.following.seen import SeenBoard, SeenCard, differing, in_the_air, seen_board
from companion.games.wizard.following.sequences import Hypothesis
from companion.games.wizard.following.unsynced import UnsyncedSquares
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.squares import Square
from companion.tracking.observation import NOTHING, Observation
from companion.tracking.status import TableStatus

# A card that has left the board is most often on its way somewhere, so nothing is made of it at first.
GRACE_SECONDS = 2.0


class Reconciler:
    """A Reconciler explains the table afresh whenever it or the game changes."""

    def __init__(self, disputed: Iterable[Square] = ()) -> None:
        """Starts to follow a game. `disputed` are the squares about which its screens already complain."""
        self._unsynced, self._arrivals, self._past = UnsyncedSquares(), Arrivals(), PastTurns()
        self._unsynced.mark(disputed)
        self._memory, self._proposer = TurnMemory(), Proposer()
        self._turn: OpenTurn | None = None
        self._observation, self._photo_at, self._now = NOTHING, -math.inf, -math.inf
        self.proposal, self._up_to_date = Proposal(Revision(())), False
        self._chosen: Revision | None = None
        self._accepted = False  # whether it was the last proposal that brought the game to where it is
        self._expected: Mapping[Square, Card] | None = None  # the game's cards, unless people change them
        self._entered_at = -math.inf  # when they last did
        self._table: SeenBoard = {}
        self._glimpses = NO_GLIMPSES
        self._seen_at = -math.inf

    def answer(self, choice: str) -> None:
        """Takes the players' answer to a question. One that is no longer on offer does nothing."""
        turn, self._up_to_date = self._turn, False
        if not (turn and any(it.key == choice for notice in self.proposal.notices for it in notice.choices)):
            return
        if hypothesis := self.proposal.offered.get(choice):
            self._choose(hypothesis, turn, is_review=choice.startswith(questions.INSTEAD))
        elif choice == questions.AS_PLAYED:
            self._past.answered_until, self._past.photographed_from = turn.number, None
        elif choice == questions.THIS_TURN:
            self._unsynced.stale.clear()
        elif choice.startswith(questions.VOUCH):
            square = choice.removeprefix(questions.VOUCH)
            self._unsynced.vouched[square] = self._observation.at_rest.get(square)

    def note_accepted(self) -> None:
        """Notes that the game has been rewritten as the last proposal said."""
        turn, revision, past = self._turn, self.proposal.revision, self._past
        assert turn, "nothing is proposed without one"
        self._expected, self._accepted, self._up_to_date = revision.cards(turn), True, False
        first = turn.number - revision.back
        past.photographed_from = min(first, past.photographed_from or first)

    def offers(self, spell: str) -> bool:
        """True if the screens are asking whether this spell was cast in the open turn."""
        return any(it.first.spell == spell and not it.back for it in self.proposal.offered.values())

    def expect(self, spell: str) -> None:
        """Notes that the player on turn has said that they cast this spell."""
        if self._turn:
            self._past.agreed[self._turn.number].add(spell)
        self._up_to_date = False

    def reconcile(self, turn: OpenTurn | None, status: TableStatus, hurry: bool = False) -> Proposal:
        """Returns the end of the record as it should stand. `turn` must have been read after `status`."""
        observation = status.squares
        self._now = status.at
        self._arrivals.update(observation, status.seen_until, status.at)
        if status.by_photo and status.seen_until != self._photo_at:
            self._photo_at, self._past.photographed_from, self._up_to_date = status.seen_until, None, False
        if turn is None:
            self.proposal = Proposal(Revision(()))
        elif not (self._up_to_date and (turn, observation) == (self._turn, self._observation)):
            self._note_changes(turn, status)
            self._explain(turn, status, hurry or status.by_photo)
        self._turn, self._observation, self._accepted = turn, observation, False
        return self.proposal

    def _choose(self, hypothesis: Hypothesis, turn: OpenTurn, is_review: bool) -> None:
        """Takes a hypothesis for true. Of a review's, only some turns were put to the players."""
        told = turns_in_question(hypothesis) if is_review else hypothesis.turns
        self._past.note_answer(turn.number - hypothesis.back, told, self._now)
        self._chosen = revision_for(hypothesis, turn)

    def _note_changes(self, turn: OpenTurn, status: TableStatus) -> None:
        """Marks the table as behind wherever the game has moved without it."""
        before, cards = self._turn, turn.state.board.cards
        if self._expected is None:
            self._take_up(turn, status)
        elif changed := [at for at in {*cards, *self._expected} if cards.get(at) != self._expected.get(at)]:
            self._unsynced.mark(changed)
            self._entered_at = status.at
        self._expected = cards
        if before is None or before.key != turn.key:
            self._begin_turn(before, turn, status)
        elif before.start.board != turn.start.board:
            self._memory.homes.clear()
        if turn != before:  # the hypotheses lack whatever has been entered since
            self._chosen, self.proposal = None, self.proposal._replace(offered={})

    def _take_up(self, turn: OpenTurn, status: TableStatus) -> None:
        """Begins with a game that may have been under way. Its last turns may have ended out of sight."""
        self._unsynced.mark(turn.state.board.cards)
        for back, earlier in enumerate(reversed(turn.earlier), 1):
            if earlier.lines:
                break
            self._past.ended_at[turn.number - back] = status.at

    def _begin_turn(self, before: OpenTurn | None, turn: OpenTurn, status: TableStatus) -> None:
        board = turn.state.board
        observation = self._observation if before else status.squares
        changed = set(differing(seen_board(observation.at_rest, {}, board), board))
        early: Collection[Square] = self.proposal.early if before and turn.follows(before) else ()
        self._unsynced.mark(() if self._accepted else changed.difference(early))
        if before and before.number > turn.number and not self._accepted:  # a turn was taken back
            self._past = PastTurns(answered_until=turn.number)
        elif before:
            self._past.note_move(before.number, turn.number, status.at)
        self._arrivals.forget_the_past()
        self._memory, self.proposal = TurnMemory(frozenset(changed)), Proposal(Revision(turn.lines))

    def _explain(self, turn: OpenTurn, status: TableStatus, hurry: bool) -> None:
        memory, unsynced, board, observation = self._memory, self._unsynced, turn.state.board, status.squares
        self._note_homes(turn.start.board, observation)
        memory.handled |= any(square not in board.cards for square in observation.changing)
        seen = seen_board(observation.at_rest, memory.homes, board, turn.start.board)
        unsynced.release(observation, seen, board)
        seen = {square: it for square, it in seen.items() if square not in unsynced.vouched}
        table = {
            square: seen[square]
            if square in seen and square not in unsynced.stale
            else SeenCard.of(board.cards.get(square))
            for square in board.map.spaces
        }
        has_caught_up = self._accepted and not differing(table, board)
        self._glimpses = (NO_GLIMPSES if has_caught_up else self._glimpses).after(table, board)
        if hurry or table != self._table:
            self._table, self._seen_at = table, -math.inf if hurry else status.at
        self._up_to_date = status.at - self._seen_at >= GRACE_SECONDS or not in_the_air(table, board)
        if self._chosen and self._chosen != Revision(turn.lines):
            self.proposal = self.proposal._replace(revision=self._chosen)
        elif self._up_to_date:
            is_outdated = status.by_photo and status.seen_until <= self._entered_at
            behind = {
                at: seen[at] for at in differing(seen, board) if at in unsynced.stale and not is_outdated
            }
            self.proposal = self._propose(turn, status, behind)
        else:
            # The questions were about the table as it was.
            standing = tuple(it for it in self.proposal.notices if not it.seats)
            self.proposal = self.proposal._replace(
                revision=Revision(turn.lines), notices=standing, offered={}
            )

    def _note_homes(self, start: Board, observation: Observation) -> None:
        homes = self._memory.homes
        for square in start.cards.keys() - homes.values():
            state = observation.at_rest.get(square)
            if state and state.tag and state.face == start.cards[square].face.name:
                homes.setdefault(state.tag, square)

    def _propose(self, turn: OpenTurn, status: TableStatus, behind: SeenBoard) -> Proposal:
        memory, past, cards = self._memory, self._past, turn.state.board.cards
        memory.is_over, self._chosen = past.answered_until > turn.number, None
        astray = (
            cards[at].face
            for at, seen in behind.items()
            if at in cards and not (seen and seen.face == cards[at].face)
        )
        evidence = TurnEvidence(
            turn,
            self._table,
            self._arrivals,
            status.by_photo,
            past.closed(turn),
            frozenset(past.agreed[turn.number]),
            past.seen[turn.number],
            self._glimpses,
            frozenset(astray),
            memory.inherited,
        )
        seen = past.to_review(turn, status.by_photo)
        review = Review(turn, self._table, self._arrivals, seen, status.by_photo) if seen else None
        proposal = self._proposer.propose(evidence, review, behind, memory, status)
        past.note_seen(turn.number, self._proposer.last_seen)
        return proposal
