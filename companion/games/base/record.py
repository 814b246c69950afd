"""This module replays a record, which is a header and the actions that followed it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.base.errors import BadInput, Illegal, located
from companion.games.base.game import Games, game_named_in
from companion.games.base.match import Match
from companion.games.base.message import Json, Message


@dataclass(frozen=True)
class Replay:
    """A Replay says how far a record got. If an action was forbidden, `match` is the game just before it."""

    match: Match
    refusal: Illegal | None = None
    illegal_line: int | None = None

    def answer(self, words: Callable[[Message], str]) -> Json:
        """Returns what `replay --json` prints."""
        if not self.refusal:
            return self.match.summary()
        message = words(self.refusal.explanation)
        return {"illegal_line": self.illegal_line, "rule": self.refusal.rule, "message": message}


def replay(lines: Sequence[tuple[int, Any]], games: Games) -> Replay:
    """Plays numbered lines. All are read before any is played, so a broken record is never half ruled on."""
    if not lines:
        raise BadInput("input.empty-record")
    (number, header), *rest = lines
    with located(Message("input.line", line=number)):
        match = Match.begin(game_named_in(header, games), header)
    actions = []
    for number, line in rest:
        with located(Message("input.line", line=number)):
            actions.append((number, match.read_line(line)))
    for number, action in actions:
        try:
            match = match.apply(action)
        except Illegal as refusal:
            return Replay(match, refusal, number)
    return Replay(match)
