"""This module asks one bot for one action."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from companion.games.base.bots import Strategies
from companion.games.base.message import Json


def asking_order(seats: Iterable[int], turn: int | None) -> list[int]:
    """Puts the seat whose turn it is last, so that the others can act before it ends the turn."""
    return sorted(seats, key=lambda seat: seat == turn)


@dataclass(frozen=True)
class Decision:
    """A Decision is a job for a worker process. It comes out the same wherever it is run."""

    load: Callable[[], Strategies]
    kind: str
    view: Json
    seed: str

    def run(self) -> Json | None:
        """Returns the action that the bot takes now, if any."""
        if self.view["over"]:
            return None
        strategies = self.load()
        chance = Random(f"{self.seed} {strategies.moment(self.view)}")
        return strategies.by_kind[self.kind](self.view, chance)
