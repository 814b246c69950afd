"""This module keeps a game's record as it is written, in which the last few turns may still be rewritten."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from companion.games.base.chain import Chain
from companion.games.base.match import Match, Vote
from companion.games.base.message import Json
from companion.games.base.rules import Action

TURNS_KEPT_OPEN = 12


class Line(NamedTuple):
    """A Line is an action that may still be rewritten, with whether the sensors saw it."""

    action: Action
    sensed: bool = False  # as opposed to entered by a person

    def to_json(self) -> Json:
        return {"action": self.action.to_json(), "sensed": self.sensed}


class EndedTurn(NamedTuple):
    """An EndedTurn is the transcript as it stood just before a turn's last line, and that line."""

    before: "Transcript"
    end: Line


@dataclass(frozen=True)
class Transcript:
    """A Transcript holds the actions before the open turn, and the lines of that turn."""

    settled: Chain[Action]
    base: Match  # the game after those
    open: Chain[Line]
    match: Match
    played: tuple[Line, ...] = ()  # the open lines that stand: no votes, no motions, nothing taken back
    earlier: tuple[EndedTurn, ...] = ()  # the turns that can be opened again, oldest first

    @classmethod
    def begin(cls, match: Match) -> "Transcript":
        return cls(Chain(), match, Chain(), match)

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.settled, *(line.action for line in self.open))

    def after(self, line: Line) -> "Transcript":
        """Adds a line. A correction, a secret shown or the game's end settles every line so far for good."""
        match = self.match.apply(line.action)
        if match.plays_on_from(self.base):
            standing = len(match.steps) - len(self.base.steps)
            return replace(
                self, open=self.open.then(line), match=match, played=(*self.played, line)[:standing]
            )
        settled = self.settled.then(*(it.action for it in self.open), line.action)
        if match.over or not match.has_only_played_since(self.base):
            return Transcript(settled, match, Chain(), match)
        earlier = (*self.earlier, EndedTurn(replace(self, earlier=()), line))
        return Transcript(settled, match, Chain(), match, earlier=earlier[-TURNS_KEPT_OPEN:])

    def revised(self, played: Iterable[Line], back: int = 0) -> "Transcript":
        """Rewrites the open turn, and `back` turns before it. The lines may end turns.

        Their votes are settled, so that no later revision goes over them again.
        """
        kept = len(self.earlier) - back
        turns = [*(turn.before for turn in self.earlier[kept:]), self]
        votes = [line.action for turn in turns for line in turn.open if isinstance(line.action, Vote)]
        base = reduce(Match.apply, votes, turns[0].base)
        start = Transcript(turns[0].settled.then(*votes), base, Chain(), base, earlier=self.earlier[:kept])
        return reduce(Transcript.after, played, start)

    def passed_turns(self) -> dict[int, EndedTurn]:
        """Returns each seat's last turn, if it was the sensors that ended it."""
        last = {turn.end.action.seat: turn for turn in self.earlier}
        return {seat: turn for seat, turn in sorted(last.items()) if turn.end.sensed}

    def with_late(self, action: Action) -> "Transcript":
        """Adds an action to the end of its seat's last turn."""
        index = max(index for index, turn in enumerate(self.earlier) if turn.end.action.seat == action.seat)
        own, *later = self.earlier[index:]
        since = [line for turn in later for line in (*turn.before.played, turn.end)]
        lines = [*own.before.played, Line(action), own.end, *since, *self.played]
        return self.revised(lines, back=1 + len(later))
