"""This module counts wins, draws and lengths over a run of simulated games."""

import math
from collections import Counter
from statistics import fmean

from companion.bots.simulation import SimulatedGame, Simulation, bots_of
from companion.games.base.game import Game
from companion.games.base.message import Json

_Z = 1.96  # for 95%


class Statistics:
    """Statistics takes one game at a time, so that a long run needs no more memory than a short one."""

    def __init__(self, game: Game, simulation: Simulation) -> None:
        self.figures = bots_of(game).figures(simulation.header(game, 0))
        self._name, self._kinds = game.name, simulation.kinds
        self._by_seat, self._by_bot = [0.0] * len(self._kinds), [0.0] * len(self._kinds)
        self._draws = self._shared_wins = 0
        self._lengths: Counter[int] = Counter()

    def add(self, played: SimulatedGame) -> None:
        """Counts one game. A win that n players share counts as 1/n for each."""
        winners = played.summary["winners"]
        for seat in winners:
            self._by_seat[seat] += 1 / len(winners)
            self._by_bot[played.entrants[seat]] += 1 / len(winners)
        self._draws += not winners
        self._shared_wins += len(winners) > 1
        self._lengths[self.figures.length(played.record, played.summary)] += 1
        self.figures.add(played.record, played.summary)

    def to_json(self) -> Json:
        games = self._lengths.total()
        return {
            "game": self._name,
            "games": games,
            "bots": [
                {"bot": kind, **_share(wins, games)}
                for kind, wins in zip(self._kinds, self._by_bot, strict=True)
            ],
            "seats": [{"seat": seat, **_share(wins, games)} for seat, wins in enumerate(self._by_seat)],
            "draws": self._draws,
            "shared_wins": self._shared_wins,
            "length": {
                "unit": self.figures.length_unit,
                "mean": round(fmean(self._lengths.elements()), 2),
                "games": {str(length): count for length, count in sorted(self._lengths.items())},
            },
            **self.figures.to_json(),
        }


def _share(wins: float, games: int) -> Json:
    """Returns a share of the wins with Wilson's 95% interval, which stays within 0 and 1."""
    share, weight = wins / games, _Z**2 / games
    middle = (share + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt(max(share * (1 - share), 0) / games + weight / games / 4) / (1 + weight)
    interval = [round(max(middle - reach, 0), 4), round(min(middle + reach, 1), 4)]
    return {"wins": round(wins, 2), "share": round(share, 4), "interval": interval}
