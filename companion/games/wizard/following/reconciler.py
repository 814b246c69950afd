"""Follows one turn after another, and remembers what the table and its players have said in each."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.base.message import Message
from companion.games.base.rules import Action
from companion.games.wizard.following import guide
from companion.games.wizard.following.explanations import Explanation
from companion.games.wizard.following.leftovers import Leftovers
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.following.picture import Picture, Seen, differing, in_the_air, known
from companion.games.wizard.following.weighing import Reading, Scales
from companion.games.wizard.rules.actions import Buy, Move, Place
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line
from companion.sensing.fusion import NOTHING
from companion.sensing.observer import Observation
from companion.squares import Square

# A card that has left the board is most often on its way somewhere, so nothing is made of it at first.
GRACE_SECONDS = 2.0


class OpenTurn(NamedTuple):
    """Both states are imagined from public views."""

    game: str
    start: State
    lines: tuple[Line, ...]
    state: State  # after those lines

    @property
    def key(self) -> tuple[str, int, int]:
        return self.game, self.state.round, self.state.turn.seat

    @property
    def next_seat(self) -> int:
        order, seat = self.state.turn_order, self.state.turn.seat
        return order[1] if seat == order[-1] else (seat + 1) % len(order)

    def follows(self, other: "OpenTurn") -> bool:
        return self.game == other.game and self._number == other._number + 1

    @property
    def _number(self) -> int:
        state = self.state
        return state.round * len(state.players) + state.turn_order.index(state.turn.seat)


class Findings(NamedTuple):
    lines: tuple[Line, ...]  # the open turn as it should stand
    notices: tuple[Notice, ...] = ()
    objection: Message | None = None  # to ending the turn like this
    early: tuple[Square, ...] = ()  # where the next player has begun


@dataclass
class _Memory:
    """Of one turn."""

    began: float
    homes: dict[bytes, Square] = field(default_factory=dict)
    agreed: set[str] = field(default_factory=set)
    laid: list[Place] = field(default_factory=list)
    chosen: str | None = None
    offered: dict[str, Reading] = field(default_factory=dict)
    most_laid: int = 0
    handled: bool = False  # whether a hand or a card has been over an empty space

    def suspicion(self, believed: Explanation, next_began: bool) -> Message | None:
        """A sleeve can push a card or take it off the board, and that looks just like a choice."""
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
    def __init__(self) -> None:
        self._leftovers, self._memory = Leftovers(), _Memory(-math.inf)
        self._turn: OpenTurn | None = None
        self._game: str | None = None
        self._observation, self._last_gap = NOTHING, -math.inf
        self._findings, self._up_to_date = Findings(()), False
        # The game's cards as the last findings would have them, and as they are unless people change them.
        self._believed: Mapping[Square, Card] = {}
        self._expected: Mapping[Square, Card] = {}
        self._picture: Picture = {}
        self._pictured_at = -math.inf

    def answer(self, choice: str) -> None:
        """One that is no longer on offer does nothing."""
        memory, self._up_to_date = self._memory, False
        if not any(it.key == choice for notice in self._findings.notices for it in notice.choices):
            return
        if reading := memory.offered.get(choice):
            memory.chosen = choice
            memory.agreed.update(filter(None, [reading.explanation.spell]))
        elif choice == guide.OWN_UP:
            self._leftovers.stale.clear()
        else:
            square = choice.removeprefix(guide.VOUCH)
            self._leftovers.vouched[square] = self._observation.at_rest.get(square)

    def was_taken(self) -> None:
        """The game has been rewritten as the last findings said."""
        self._expected, self._up_to_date = self._believed, False

    def offers(self, spell: str) -> bool:
        """Whether the screens are asking if this was cast."""
        return any(reading.explanation.spell == spell for reading in self._memory.offered.values())

    def expect(self, spell: str) -> None:
        """The player on turn has said that they cast this."""
        self._memory.agreed.add(spell)
        self._up_to_date = False

    def reconcile(
        self,
        turn: OpenTurn | None,
        observation: Observation,
        now: float,
        last_gap: float,
        hurry: bool = False,
    ) -> Findings:
        """`turn` must be read after `observation`, and is None while no game follows the table."""
        if turn is None:
            self._findings = Findings(())
        elif not (
            self._up_to_date
            and (turn, observation, last_gap) == (self._turn, self._observation, self._last_gap)
        ):
            self._note_changes(turn, observation, now, last_gap)
            self._look(turn, observation, now, hurry)
        self._turn, self._observation, self._last_gap = turn, observation, last_gap
        return self._findings

    def _note_changes(self, turn: OpenTurn, observation: Observation, now: float, last_gap: float) -> None:
        """Wherever the game has moved without the table, the table is behind."""
        before, board = self._turn, turn.state.board
        if turn.game != self._game:  # not after a mere pause, such as a spell auction
            self._game, self._leftovers = turn.game, Leftovers()
        if before is None or before.key != turn.key:
            early = self._findings.early if before and turn.follows(before) else ()
            self._leftovers.mark_unsettled(self._observation, board, but=early)
            self._memory, self._findings = _Memory(now), Findings(turn.lines)
        elif before.start.board != turn.start.board:
            self._memory.homes.clear()
        if before and before.game == turn.game:
            self._leftovers.mark(
                at for at in board.map.spaces if board.cards.get(at) != self._expected.get(at)
            )
        self._expected = board.cards
        # What arrived unseen, in a gap that a turn ended in, could be either player's.
        if last_gap != self._last_gap and self._memory.began > last_gap:
            self._leftovers.mark_unsettled(NOTHING, board, but=())

    def _look(self, turn: OpenTurn, observation: Observation, now: float, hurry: bool) -> None:
        memory, leftovers, board = self._memory, self._leftovers, turn.state.board
        self._note_homes(turn.start.board, observation)
        memory.handled |= any(square not in board.cards for square in observation.changing)
        seen = known(observation.at_rest, memory.homes, board, turn.start.board)
        leftovers.clear(observation, seen, board)
        seen = {square: it for square, it in seen.items() if square not in leftovers.vouched}
        picture = {
            square: seen[square]
            if square in seen and square not in leftovers.stale
            else Seen.of(board.cards.get(square))
            for square in board.map.spaces
        }
        if picture != self._picture:
            self._picture, self._pictured_at = picture, now
        self._up_to_date = hurry or now - self._pictured_at >= GRACE_SECONDS or not in_the_air(picture, board)
        if self._up_to_date:
            behind = {square: seen[square] for square in differing(seen, board) if square in leftovers.stale}
            self._findings = self._found(turn, picture, behind)
        else:
            self._findings, self._believed = self._findings._replace(lines=turn.lines), board.cards

    def _note_homes(self, start: Board, observation: Observation) -> None:
        homes = self._memory.homes
        for square in start.cards.keys() - homes.values():
            sighting = observation.at_rest.get(square)
            if sighting and sighting.reading.uid and sighting.face == start.cards[square].face:
                homes.setdefault(sighting.reading.uid, square)

    def _found(self, turn: OpenTurn, picture: Picture, behind: Picture) -> Findings:
        memory, cards = self._memory, turn.state.board.cards
        astray = {
            cards[at].face
            for at, seen in behind.items()
            if at in cards and not (seen and seen.face == cards[at].face)
        }
        agreed = memory.agreed | {line.action.spell for line in turn.lines if isinstance(line.action, Buy)}
        scales = Scales(turn.start, turn.lines, picture, agreed, memory.chosen, memory.laid, astray)
        (believed, next_player), choices = scales.weigh()
        self._believed, memory.offered = (
            believed.state.board.cards,
            {reading.key: reading for reading in choices},
        )
        memory.most_laid = max(memory.most_laid, believed.state.turn.placed)
        memory.laid += [it for it in believed.sensed if isinstance(it, Place) and it not in memory.laid]

        notices: list[Notice] = [guide.question(believed, choices, picture)] if choices else []
        if next_player:
            began = Message("notice.next-began", player=next_player, before=turn.state.player.name)
            notices.append(Notice(None, began))
        elif believed.unexplained and not any(scales.guesses(it.explanation) for it in choices):
            notices.append(
                guide.refusal(believed, picture, quietly=any(not it.next_player for it in choices))
            )
            cards = believed.state.board.cards
            notices += (
                guide.put_right(at, picture[at], cards.get(at), from_before=False)
                for at in believed.unexplained
            )
        notices += (guide.put_right(at, seen, cards.get(at), from_before=True) for at, seen in behind.items())

        if choices and not next_player:
            objection: Message | None = Message("objection.question")
        elif behind or (believed.unexplained and not next_player):
            objection = Message("objection.amiss")
        else:
            objection = memory.suspicion(believed, next_began=bool(next_player))
        early = believed.unexplained if next_player else ()
        return Findings(believed.lines, tuple(notices), objection, early)
