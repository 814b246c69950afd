"""Bots play one another. A game depends only on the run's seed and its own number."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.bots.choice import Choice, asking_order
from companion.games.base.game import Game
from companion.games.base.match import Match, Vote
from companion.games.base.message import Json
from companion.games.base.rules import Action
from companion.games.base.tuples import clockwise

MOST_ROUNDS = 60  # then the bots agree a draw, as people would in a blocked game


class Played(NamedTuple):
    record: list[Json]
    entrants: tuple[int, ...]  # by seat: its bot's place in the list that was given
    summary: Json

    def spells(self, do: str) -> Counter[str]:
        return Counter(line["spell"] for line in self.record[1:] if line["do"] == do)


@dataclass(frozen=True)
class Simulation:
    settings: Json  # the header, but for its players
    bots: tuple[str, ...]
    seed: int

    def header(self, game: Game, number: int) -> Json:
        """Seats rotate from one game to the next."""
        players = [f"{self.bots[entrant]} {entrant + 1}" for entrant in self._entrants(number)]
        asked = game.read_header({"format": 1, **self.settings, "mode": "dealt", "players": players})
        return asked.dealt(Random(f"deal {self.seed} {number}"))

    def play(self, game: Game, number: int) -> Played:
        record = [self.header(game, number)]
        match = Match.begin(game, record[0])
        while not match.over:
            action = next(self._wishes(match, number))
            match = match.apply(action)
            record.append(action.to_json())
        return Played(record, self._entrants(number), match.summary())

    def _entrants(self, number: int) -> tuple[int, ...]:
        return clockwise(number, len(self.bots))

    def _wishes(self, match: Match, number: int) -> Iterator[Action]:
        summary, entrants = match.summary(), self._entrants(number)
        if summary.get("round", 0) > MOST_ROUNDS:
            yield Vote(seat=match.votes.index(None), choice="draw")
        for seat in asking_order(range(len(entrants)), summary.get("turn")):
            view = {**match.view(seat), "seat": seat}
            if line := Choice(self.bots[entrants[seat]], view, f"bot {self.seed} {number} {seat}").run():
                yield match.read_line(line)
