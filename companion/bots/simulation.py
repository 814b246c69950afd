"""This module has bots play one another. A game depends only on the run's seed and its own number."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.bots.decision import Decision, asking_order
from companion.games.base.bots import Bots
from companion.games.base.errors import BadInput
from companion.games.base.game import Game
from companion.games.base.match import Match, Vote
from companion.games.base.message import Json
from companion.games.base.rules import Action, Header
from companion.games.base.schema import FORMAT
from companion.games.base.tuples import clockwise


class SimulatedGame(NamedTuple):
    """A SimulatedGame is one finished game of a run."""

    record: list[Json]
    entrants: tuple[int, ...]  # by seat: its bot's place in the list that was given
    summary: Json


def bots_of(game: Game) -> Bots:
    """Returns the game's bots, or raises `BadInput` if it has none."""
    if game.bots is None:
        raise BadInput("simulate.no-bots", game=game.name)
    return game.bots


@dataclass(frozen=True)
class Simulation:
    """A Simulation is the plan of a run. It holds only data, so that it can be sent to other processes."""

    settings: Json  # the keys of the header that were asked for, `game` among them
    kinds: tuple[str, ...]  # one bot for each seat
    seed: int

    def header(self, game: Game, number: int) -> Header:
        """Returns a game's header before the deal. The bots move one seat on with each game."""
        players = [f"{self.kinds[entrant]} {entrant + 1}" for entrant in self._entrants(number)]
        settings = {**self.settings, **bots_of(game).settings}
        return game.read_header({"format": FORMAT, **settings, "players": players})

    def play(self, game: Game, number: int) -> SimulatedGame:
        record = [self.header(game, number).dealt(Random(f"deal {self.seed} {number}"))]
        match = Match.begin(game, record[0])
        while not match.over:
            action = next(self._wanted_actions(match, number))
            match = match.apply(action)
            record.append(action.to_json())
        return SimulatedGame(record, self._entrants(number), match.summary())

    def _entrants(self, number: int) -> tuple[int, ...]:
        return clockwise(number, len(self.kinds))

    def _wanted_actions(self, match: Match, number: int) -> Iterator[Action]:
        bots, summary, entrants = bots_of(match.game), match.summary(), self._entrants(number)
        if bots.is_blocked(summary):
            yield Vote(seat=match.votes.index(None), choice="draw")
        for seat in asking_order(range(len(entrants)), summary.get("turn")):
            view, seed = {**match.view(seat), "seat": seat}, f"bot {self.seed} {number} {seat}"
            if line := Decision(bots.load, self.kinds[entrants[seat]], view, seed).run():
                yield match.read_line(line)
