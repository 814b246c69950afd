"""This module keeps a game's record as it is written, in which the open turn may still be rewritten."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from companion.games.base.chain import Chain
from companion.games.base.match import Match, Vote
from companion.games.base.message import Json
from companion.games.base.rules import Action


class Line(NamedTuple):
    """A Line is an action in the open turn, with whether the sensors saw it."""

    action: Action
    sensed: bool = False  # as opposed to entered by a person

    def to_json(self) -> Json:
        return {"action": self.action.to_json(), "sensed": self.sensed}


@dataclass(frozen=True)
class Transcript:
    """A Transcript holds the actions that are settled, and the open ones that the sensors may revise."""

    settled: Chain[Action]
    base: Match  # the game after those
    open: Chain[Line]
    match: Match
    played: tuple[Line, ...] = ()  # the open lines that stand: no votes, no motions, nothing taken back

    @classmethod
    def begin(cls, match: Match) -> "Transcript":
        return cls(Chain(), match, Chain(), match)

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.settled, *(line.action for line in self.open))

    def after(self, line: Line) -> "Transcript":
        """Adds a line. The end of a turn, a correction or a secret shown settles every line so far."""
        match = self.match.apply(line.action)
        if not match.plays_on_from(self.base):
            return self._settling([*(it.action for it in self.open), line.action], match)
        standing = len(match.steps) - len(self.base.steps)
        return replace(self, open=self.open.then(line), match=match, played=(*self.played, line)[:standing])

    def revised(self, played: Iterable[Line]) -> "Transcript":
        """Rewrites the open turn. Its votes are settled, so that no later revision goes over them again."""
        votes = [line.action for line in self.open if isinstance(line.action, Vote)]
        return reduce(Transcript.after, played, self._settling(votes, reduce(Match.apply, votes, self.base)))

    def _settling(self, actions: Iterable[Action], match: Match) -> "Transcript":
        return Transcript(self.settled.then(*actions), match, Chain(), match)
