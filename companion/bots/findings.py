"""What a run of simulated games shows."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from companion.bots.simulation import Played
from companion.games.base.message import Json

_Z = 1.96  # for 95%


class Findings:
    """Takes one game at a time, so that a long run needs no more memory than a short one."""

    def __init__(self, game: str, bots: Sequence[str], spells: Sequence[str] = ()) -> None:
        self._game, self._bots, self._spells = game, bots, spells
        self._by_seat, self._by_bot = [0.0] * len(bots), [0.0] * len(bots)
        self._counts: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._bought: Counter[str] = Counter()
        self._cast: Counter[str] = Counter()

    def add(self, played: Played) -> None:
        winners, scores = played.summary["winners"], played.summary.get("scores")
        for seat in winners:
            self._by_seat[seat] += 1 / len(winners)
            self._by_bot[played.entrants[seat]] += 1 / len(winners)
        self._counts.update(
            draws=not winners, shared=len(winners) > 1, reversed=bool(scores and max(scores) < 0)
        )
        self._lengths[played.summary.get("round", len(played.record) - 1)] += 1
        self._bought += played.spells("buy")
        self._cast += played.spells("cast")

    def to_json(self) -> Json:
        games, wizard = self._lengths.total(), self._game == "wizard"
        return {
            "game": self._game,
            "games": games,
            "bots": [
                {"bot": bot, **_share(wins, games)}
                for bot, wins in zip(self._bots, self._by_bot, strict=True)
            ],
            "seats": [{"seat": seat, **_share(wins, games)} for seat, wins in enumerate(self._by_seat)],
            "draws": int(self._counts["draws"]),
            "shared_wins": int(self._counts["shared"]),
            **({} if wizard else {"reversed": int(self._counts["reversed"])}),
            "length": {
                "unit": "rounds" if wizard else "actions",
                "mean": round(fmean(self._lengths.elements()), 2),
                "games": {str(length): count for length, count in sorted(self._lengths.items())},
            },
            "spells": {
                spell: {"bought": self._bought[spell], "cast": self._cast[spell]} for spell in self._spells
            },
        }


def _share(wins: float, games: int) -> Json:
    """With Wilson's 95% interval, which stays within 0 and 1. A win shared by n counts as 1/n."""
    share, weight = wins / games, _Z**2 / games
    middle = (share + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt(max(share * (1 - share), 0) / games + weight / games / 4) / (1 + weight)
    interval = [round(max(middle - reach, 0), 4), round(min(middle + reach, 1), 4)]
    return {"wins": round(wins, 2), "share": round(share, 4), "interval": interval}
