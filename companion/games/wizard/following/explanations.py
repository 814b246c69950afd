"""This module lists every way in which a turn could have been played, so far as the table suggests one."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import combinations, product

from companion.games.base.errors import Illegal
from companion.games.base.rules import Action
from companion.games.wizard.following.seen import SeenBoard, SeenCard, differing
from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, End, Move, Place, Shift, Swap
from companion.games.wizard.rules.play import apply
from companion.games.wizard.rules.state import State
from companion.hosting.transcript import Line
from companion.squares import Square

# Far beyond this the board is being rebuilt, and there are too many spells to try.
MOST_DIFFERENCES = 12


@dataclass(frozen=True)
class Explanation:
    """An Explanation is a legal turn, with the squares on which the table still differs from it."""

    lines: tuple[Line, ...]
    state: State  # after those lines
    unexplained: tuple[Square, ...]
    sensed: tuple[Action, ...] = ()  # the actions that are put forward to explain the table
    end: Line | None = None  # if the turn is over

    @property
    def spell(self) -> str | None:
        return next((action.spell for action in self.sensed if isinstance(action, Cast)), None)

    @property
    def buys(self) -> bool:
        return any(isinstance(action, Buy) for action in self.sensed)

    @property
    def laid(self) -> list[Place]:
        return [action for action in self.sensed if isinstance(action, Place)]

    @property
    def passes(self) -> bool:
        return self.end is not None and isinstance(self.end.action, End) and self.state.turn.untouched

    @property
    def effort(self) -> int:
        """Returns how many times a hand went to the board."""
        return sum(isinstance(action, Place | AimedCast) for action in self.sensed)

    @property
    def undoes_its_own(self) -> bool:
        """True if it moves or removes the card that it laid, which has more likely been thought better of."""
        return self.spell in ("move", "remove") and any(
            isinstance(first, Place) and isinstance(then, AimedCast) and then.at == first.at
            for first, then in combinations(self.sensed, 2)
        )

    @cached_property
    def outcome(self) -> Hashable:
        return outcome_of(self.state)

    @cached_property
    def state_after(self) -> State:
        """Returns the state in which the next turn begins, with nothing in its log."""
        end = self.end.action if self.end else End(seat=self.state.turn.seat)
        return replace(apply(self.state, end), log=())


def replayed(start: State, lines: Sequence[Line], table: SeenBoard) -> Explanation:
    state = reduce(apply, (line.action for line in lines), start)
    sensed = tuple(line.action for line in lines if line.sensed)
    return Explanation(tuple(lines), state, tuple(differing(table, state.board)), sensed)


def explanations(
    start: State,
    table: SeenBoard,
    kept: Sequence[Line] = (),
    remembered: Sequence[Action] = (),
    depth: int = 3,
    spells: bool = True,
) -> list[Explanation]:
    """Returns turns that have all the `kept` lines, in order, and add up to `depth` things that hands did.

    What was seen earlier is tried too: a card that was laid and then moved has left no other trace.
    """
    found, reached = [], set()
    queue = deque([(Explanation((), start, ()), 0)])
    while queue:
        turn, used = queue.popleft()
        # Kept lines go first wherever the rules allow, so what is added follows them in the record.
        for it, count in reversed([*_with_kept_lines(turn, kept, used)]):
            if (key := (it.outcome, count)) in reached:
                continue
            reached.add(key)
            squares = differing(table, it.state.board)
            if count == len(kept):
                found.append(replace(it, unexplained=tuple(squares)))
            actions = _worth_trying(it.state, table, squares, remembered, spells) if it.effort < depth else ()
            queue += ((longer, count) for action in actions if (longer := _extended(it, action)))
    return found


def _with_kept_lines(turn: Explanation, kept: Sequence[Line], used: int) -> Iterator[tuple[Explanation, int]]:
    """Yields the turn, and then the turn with each further kept line, with how many of them it has."""
    yield turn, used
    with suppress(Illegal):
        for count, line in enumerate(kept[used:], used + 1):
            turn = replace(turn, lines=(*turn.lines, line), state=apply(turn.state, line.action))
            yield turn, count


def _extended(turn: Explanation, action: Action) -> Explanation | None:
    step = _with_prerequisites(turn.state, action)
    try:
        state = reduce(apply, step, turn.state)
    except Illegal:
        return None
    return Explanation(
        (*turn.lines, *(Line(it, sensed=True) for it in step)), state, (), (*turn.sensed, *step)
    )


def outcome_of(state: State) -> Hashable:
    """Returns a value that is equal for two states from which play would go on alike."""
    return frozenset(state.board.cards.items()), state.players, state.turn, state.round, state.banned


def _worth_trying(
    state: State, table: SeenBoard, squares: Sequence[Square], remembered: Sequence[Action], spells: bool
) -> Iterator[Action]:
    may_cast = spells and (state.waiving or not (state.turn.cast or state.banned))
    if may_cast or state.turn.may_place:
        yield from (action for action in remembered if may_cast or isinstance(action, Place))
        yield from _placements(state, table, squares)
    if may_cast and len(squares) <= MOST_DIFFERENCES:
        yield from _casts(state, table, squares)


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


def _placements(state: State, table: SeenBoard, squares: Sequence[Square]) -> Iterator[Action]:
    reachable = state.board.empty_spaces if state.waiving else state.board.openings(state.player.start)
    for square in squares:
        if square in reachable and (seen := table[square]) and seen.home is None:
            for roads in seen.possible_roads:
                yield Place(seat=state.turn.seat, at=square, roads=roads, marks=seen.face.marks)


def _casts(state: State, table: SeenBoard, squares: Sequence[Square]) -> Iterator[Action]:
    """Yields each spell that would bring one of the squares nearer to what is seen there."""
    seat, cards = state.turn.seat, state.board.cards
    for to in squares:
        seen, lying = table[to], cards.get(to)
        if lying and (seen is None or seen.face != lying.face):
            yield AimedCast(seat=seat, spell="remove", at=to)
        if seen is None:
            continue
        yield from _moves_and_swaps(state, table, to, seen, (*squares, seen.home))
        if lying and seen.sheets:
            for sheet in (it for it in seen.sheets if it not in lying.sheets):
                yield AimedCast(seat=seat, spell=sheet, at=to)
                for at in (at for at, card in cards.items() if sheet in card.sheets):
                    yield Shift(seat=seat, spell="shift", at=at, to=to, sheet=sheet)


def _moves_and_swaps(
    state: State, table: SeenBoard, to: Square, seen: SeenCard, origins: Collection[Square | None]
) -> Iterator[Action]:
    seat, cards = state.turn.seat, state.board.cards
    sources = [at for at, card in cards.items() if card.face == seen.face and at in origins]
    for at, roads in product(sources, seen.possible_roads):
        if to not in cards or (at == to and roads != cards[at].roads):
            yield Move(seat=seat, spell="move", at=at, to=to, roads=roads)
        elif at != to and (other := table[at]) and other.face == cards[to].face:
            yield from (
                Swap(seat=seat, spell="swap", at=at, to=to, roads=roads, back=it)
                for it in other.possible_roads
            )
