"""This module compares the table with the game, and remembers what has been seen and said in each turn."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.base.message import Message
from companion.games.base.rules import Action
from companion.games.wizard.following import advice
from companion.games.wizard.following.explanations import Explanation
from companion.games.wizard.following.hypotheses import Hypothesis, TurnEvidence
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.seen import SeenBoard, SeenCard, differing, in_the_air, seen_board
from companion.games.wizard.following.unsynced import UnsyncedSquares
from companion.games.wizard.rules.actions import Buy, Move, Place
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.hosting.transcript import Line
from companion.squares import Square
from companion.tracking.observation import NOTHING, Observation

# A card that has left the board is most often on its way somewhere, so nothing is made of it at first.
GRACE_SECONDS = 2.0


class Proposal(NamedTuple):
    """A Proposal is what the reconciler makes of the table."""

    lines: tuple[Line, ...]  # the open turn as it should stand
    notices: tuple[Notice, ...] = ()
    objection: Message | None = None  # to ending the turn like this
    early: tuple[Square, ...] = ()  # where the next player has begun


@dataclass
class _Memory:
    """A memory holds what has been seen and said in one turn."""

    began: float
    homes: dict[bytes, Square] = field(default_factory=dict)
    agreed: set[str] = field(default_factory=set)
    laid: list[Place] = field(default_factory=list)
    chosen: str | None = None
    offered: dict[str, Hypothesis] = field(default_factory=dict)
    most_laid: int = 0
    handled: bool = False  # whether a hand or a card has been over an empty space

    def suspicion(self, believed: Explanation, next_began: bool) -> Message | None:
        """Returns an objection if a sleeve could have done what looks like a choice."""
        state = believed.state
        if believed.spell == "remove" and "remove" not in self.agreed:
            return Message("objection.remove")
        if "move" not in self.agreed and any(_could_be_a_nudge(it, state.board) for it in believed.sensed):
            return Message("objection.nudge")
        if state.turn.placed < self.most_laid and not next_began:
            return Message("objection.card-gone")
        could_lay = state.turn.untouched and state.board.openings(state.player.start)
        return Message("objection.no-card") if self.handled and could_lay and not next_began else None


def _could_be_a_nudge(action: Action, board: Board) -> bool:
    return isinstance(action, Move) and action.to in (action.at, *board.map.neighbours[action.at].values())


class Reconciler:
    """A Reconciler explains the whole open turn afresh whenever the table or the game changes."""

    def __init__(self) -> None:
        self._unsynced, self._memory = UnsyncedSquares(), _Memory(-math.inf)
        self._turn: OpenTurn | None = None
        self._game: str | None = None
        self._observation, self._last_gap = NOTHING, -math.inf
        self._proposal, self._up_to_date = Proposal(()), False
        # The game's cards as the last proposal would have them, and as they are unless people change them.
        self._believed: Mapping[Square, Card] = {}
        self._expected: Mapping[Square, Card] = {}
        self._table: SeenBoard = {}
        self._seen_at = -math.inf

    def answer(self, choice: str) -> None:
        """Takes the players' answer to a question. One that is no longer on offer does nothing."""
        memory, self._up_to_date = self._memory, False
        if not any(it.key == choice for notice in self._proposal.notices for it in notice.choices):
            return
        if hypothesis := memory.offered.get(choice):
            memory.chosen = choice
            memory.agreed.update(filter(None, [hypothesis.explanation.spell]))
        elif choice == advice.THIS_TURN:
            self._unsynced.stale.clear()
        else:
            square = choice.removeprefix(advice.VOUCH)
            self._unsynced.vouched[square] = self._observation.at_rest.get(square)

    def note_accepted(self) -> None:
        """Notes that the game has been rewritten as the last proposal said."""
        self._expected, self._up_to_date = self._believed, False

    def offers(self, spell: str) -> bool:
        """True if the screens are asking whether this spell was cast."""
        return any(hypothesis.explanation.spell == spell for hypothesis in self._memory.offered.values())

    def expect(self, spell: str) -> None:
        """Notes that the player on turn has said that they cast this spell."""
        self._memory.agreed.add(spell)
        self._up_to_date = False

    def reconcile(
        self,
        turn: OpenTurn | None,
        observation: Observation,
        now: float,
        last_gap: float,
        hurry: bool = False,
    ) -> Proposal:
        """Returns the open turn as it should stand. `turn` must have been read after `observation`."""
        if turn is None:
            self._proposal = Proposal(())
        elif not (
            self._up_to_date
            and (turn, observation, last_gap) == (self._turn, self._observation, self._last_gap)
        ):
            self._note_changes(turn, observation, now, last_gap)
            self._explain(turn, observation, now, hurry)
        self._turn, self._observation, self._last_gap = turn, observation, last_gap
        return self._proposal

    def _note_changes(self, turn: OpenTurn, observation: Observation, now: float, last_gap: float) -> None:
        """Marks the table as behind wherever the game has moved without it."""
        before, board = self._turn, turn.state.board
        if turn.game != self._game:  # not after a mere pause, such as a spell auction
            self._game, self._unsynced = turn.game, UnsyncedSquares()
        if before is None or before.key != turn.key:
            early = self._proposal.early if before and turn.follows(before) else ()
            self._unsynced.mark_unsettled(self._observation, board, but=early)
            self._memory, self._proposal = _Memory(now), Proposal(turn.lines)
        elif before.start.board != turn.start.board:
            self._memory.homes.clear()
        if before and before.game == turn.game:
            self._unsynced.mark(
                at for at in board.map.spaces if board.cards.get(at) != self._expected.get(at)
            )
        self._expected = board.cards
        # What arrived unseen, in a gap that a turn ended in, could be either player's.
        if last_gap != self._last_gap and self._memory.began > last_gap:
            self._unsynced.mark_unsettled(NOTHING, board, but=())

    def _explain(self, turn: OpenTurn, observation: Observation, now: float, hurry: bool) -> None:
        memory, unsynced, board = self._memory, self._unsynced, turn.state.board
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
        if table != self._table:
            self._table, self._seen_at = table, now
        self._up_to_date = hurry or now - self._seen_at >= GRACE_SECONDS or not in_the_air(table, board)
        if self._up_to_date:
            behind = {square: seen[square] for square in differing(seen, board) if square in unsynced.stale}
            self._proposal = self._propose(turn, table, behind)
        else:
            self._proposal, self._believed = self._proposal._replace(lines=turn.lines), board.cards

    def _note_homes(self, start: Board, observation: Observation) -> None:
        homes = self._memory.homes
        for square in start.cards.keys() - homes.values():
            state = observation.at_rest.get(square)
            if state and state.tag and state.face == start.cards[square].face.name:
                homes.setdefault(state.tag, square)

    def _propose(self, turn: OpenTurn, table: SeenBoard, behind: SeenBoard) -> Proposal:
        memory, cards = self._memory, turn.state.board.cards
        astray = {
            cards[at].face
            for at, seen in behind.items()
            if at in cards and not (seen and seen.face == cards[at].face)
        }
        agreed = memory.agreed | {line.action.spell for line in turn.lines if isinstance(line.action, Buy)}
        evidence = TurnEvidence(turn.start, turn.lines, table, agreed, memory.chosen, memory.laid, astray)
        (believed, next_player), choices = evidence.rank_hypotheses()
        self._believed, memory.offered = (
            believed.state.board.cards,
            {hypothesis.key: hypothesis for hypothesis in choices},
        )
        memory.most_laid = max(memory.most_laid, believed.state.turn.placed)
        memory.laid += [it for it in believed.sensed if isinstance(it, Place) and it not in memory.laid]

        notices: list[Notice] = [advice.question(believed, choices, table)] if choices else []
        if next_player:
            began = Message("notice.next-began", player=next_player, before=turn.state.player.name)
            notices.append(Notice(None, began))
        elif believed.unexplained and not any(evidence.guesses(it.explanation) for it in choices):
            notices.append(advice.refusal(believed, table, quietly=any(not it.next_player for it in choices)))
            cards = believed.state.board.cards
            notices += (
                advice.put_right(at, table[at], cards.get(at), from_before=False)
                for at in believed.unexplained
            )
        notices += (
            advice.put_right(at, seen, cards.get(at), from_before=True) for at, seen in behind.items()
        )

        if choices and not next_player:
            objection: Message | None = Message("objection.question")
        elif behind or (believed.unexplained and not next_player):
            objection = Message("objection.amiss")
        else:
            objection = memory.suspicion(believed, next_began=bool(next_player))
        early = believed.unexplained if next_player else ()
        return Proposal(believed.lines, tuple(notices), objection, early)
