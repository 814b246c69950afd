"""This module lists every way in which a turn could have been played, so far as the table suggests one."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product

from companion.games.base.errors import Illegal
from companion.games.base.rules import Action
from companion.games.wizard.following.seen import SeenBoard, SeenCard, differing
from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, Move, Place, Shift, Swap
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line
from companion.squares import Square

# No turn changes more than four squares. Far beyond that the board is being rebuilt, not played on.
MOST_DIFFERENCES = 8


@dataclass(frozen=True)
class Explanation:
    """An Explanation is a legal turn, with the squares on which the table still differs from it."""

    lines: tuple[Line, ...]
    state: State
    unexplained: tuple[Square, ...]

    @cached_property
    def sensed(self) -> tuple[Action, ...]:
        return tuple(line.action for line in self.lines if line.sensed)

    @property
    def spell(self) -> str | None:
        return next((action.spell for action in self.sensed if isinstance(action, Cast)), None)

    @property
    def buys(self) -> bool:
        return any(isinstance(action, Buy) for action in self.sensed)

    @property
    def effort(self) -> int:
        """Returns how many times a hand went to the board."""
        return sum(isinstance(action, Place | AimedCast) for action in self.sensed)

    @cached_property
    def outcome(self) -> Hashable:
        return _outcome(self.state)


def replayed(start: State, lines: Sequence[Line], table: SeenBoard) -> Explanation:
    state = reduce(apply, (line.action for line in lines), start)
    return Explanation(tuple(lines), state, tuple(differing(table, state.board)))


def explanations(
    start: State,
    table: SeenBoard,
    entered: Sequence[Line] = (),
    remembered: Sequence[Action] = (),
    depth: int = 3,
) -> list[Explanation]:
    """Returns turns that keep all that people entered, in order, and add up to `depth` things that hands did.

    What was seen earlier is tried too: a card that was laid and then moved has left no other trace.
    """
    found, reached = [], set()
    queue: deque[tuple[tuple[Line, ...], State, int, int]] = deque([((), start, 0, 0)])
    while queue:
        lines, state, used, steps = queue.popleft()
        if (key := (_outcome(state), used)) in reached:
            continue
        reached.add(key)
        squares = differing(table, state.board)
        if used == len(entered):
            found.append(Explanation(lines, state, tuple(squares)))
        else:
            with suppress(Illegal):
                after = apply(state, entered[used].action)
                queue.appendleft(((*lines, entered[used]), after, used + 1, steps))
        suggested = _suggested(state, table, squares) if len(squares) <= MOST_DIFFERENCES else ()
        for action in (*remembered, *suggested) if steps < depth else ():
            step = _with_prerequisites(state, action)
            with suppress(Illegal):
                after = reduce(apply, step, state)
                queue.append(((*lines, *(Line(it, sensed=True) for it in step)), after, used, steps + 1))
    return found


def _outcome(state: State) -> Hashable:
    return frozenset(state.board.cards.items()), state.players, state.turn


def _with_prerequisites(state: State, action: Action) -> list[Action]:
    """Returns the action after what it needs: Double for a second card, or a purchase for a spell."""
    if state.waiving:
        return [action]
    step = [action]
    if isinstance(action, Place) and not state.turn.may_place:
        step.insert(0, Cast(seat=action.seat, spell="double"))
    if isinstance(cast := step[0], Cast) and cast.spell not in state.player.spells:
        step.insert(0, Buy(seat=action.seat, spell=cast.spell))
    return step


def _suggested(state: State, table: SeenBoard, squares: Sequence[Square]) -> Iterator[Action]:
    """Yields whatever would bring one of the squares nearer to what is seen there."""
    seat, cards = state.turn.seat, state.board.cards
    for to in squares:
        seen, lying = table[to], cards.get(to)
        if lying and (seen is None or seen.face != lying.face):
            yield AimedCast(seat=seat, spell="remove", at=to)
        if seen is None:
            continue
        if lying is None and seen.home is None:
            yield from (
                Place(seat=seat, at=to, roads=roads, marks=seen.face.marks) for roads in seen.possible_roads
            )
        yield from _moves_and_swaps(state, table, to, seen, (*squares, seen.home))
        if lying and seen.sheets:
            sheet = seen.sheets[-1]
            yield AimedCast(seat=seat, spell=sheet, at=to)
            for at in (at for at, card in cards.items() if sheet in card.sheets):
                yield Shift(seat=seat, spell="shift", at=at, to=to, sheet=sheet)


def _moves_and_swaps(
    state: State, table: SeenBoard, to: Square, seen: SeenCard, origins: Collection[Square | None]
) -> Iterator[Action]:
    seat, cards = state.turn.seat, state.board.cards
    sources = [at for at, card in cards.items() if card.face == seen.face and at in origins]
    for at, roads in product(sources, seen.possible_roads):
        if to not in cards or at == to:
            yield Move(seat=seat, spell="move", at=at, to=to, roads=roads)
        elif (other := table[at]) and other.face == cards[to].face:
            yield from (
                Swap(seat=seat, spell="swap", at=at, to=to, roads=roads, back=it)
                for it in other.possible_roads
            )
