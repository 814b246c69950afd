"""A game's record as it is written. What the sensors saw in the open turn may still be rewritten."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from companion.games.match import Match, Vote
from companion.games.message import Json
from companion.games.rules import Action


class Line(NamedTuple):
    action: Action
    sensed: bool = False  # as opposed to entered by a person

    def to_json(self) -> Json:
        return {"action": self.action.to_json(), "sensed": self.sensed}


@dataclass(frozen=True)
class Transcript:
    settled: tuple[Action, ...]
    base: Match  # the game after those
    open: tuple[Line, ...]
    match: Match

    @classmethod
    def begin(cls, match: Match) -> "Transcript":
        return cls((), match, (), match)

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.settled, *(line.action for line in self.open))

    @property
    def played(self) -> tuple[Line, ...]:
        """The open lines that stand: no votes, no motions, and nothing that was taken back."""
        steps = self.match.steps[len(self.base.steps) :]
        return tuple(line for line in self.open if any(step.action is line.action for step in steps))

    def after(self, line: Line) -> "Transcript":
        """A turn is settled by its end, and so far by an amendment carried or a secret shown."""
        match = self.match.apply(line.action)
        if match.plays_on_from(self.base):
            return replace(self, open=(*self.open, line), match=match)
        return Transcript((*self.actions, line.action), match, (), match)

    def revised(self, played: Iterable[Line]) -> "Transcript":
        votes = [line for line in self.open if isinstance(line.action, Vote)]
        return reduce(Transcript.after, (*votes, *played), replace(self, open=(), match=self.base))
