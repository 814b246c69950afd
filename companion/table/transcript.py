"""A game's record as it is written. What the sensors saw in the open turn may still be rewritten."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.games.match import Match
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

    def after(self, line: Line) -> "Transcript":
        """A turn is settled by its end, and by whatever the table decides about it."""
        match = self.match.apply(line.action)
        if match.goes_on_from(self.match, line.action):
            return replace(self, open=(*self.open, line), match=match)
        return Transcript((*self.actions, line.action), match, (), match)

    def revised(self, lines: Iterable[Line]) -> "Transcript":
        transcript = replace(self, open=(), match=self.base)
        for line in lines:
            transcript = transcript.after(line)
        return transcript
