"""One decision of one bot. It can be sent to another process, and is the same wherever it is made."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from companion.games.base.message import Json

Kind = Literal["random", "greedy", "strong"]
KINDS: tuple[Kind, ...] = get_args(Kind)

Bot = Callable[[Json, Random], Json | None]


def asking_order(seats: Iterable[int], turn: int | None) -> list[int]:
    """Whoever is not on turn comes first, so that a declaration is made before the round can end."""
    return sorted(seats, key=lambda seat: seat == turn)


@dataclass(frozen=True)
class Choice:
    kind: str
    view: Json
    seed: str

    def run(self) -> Json | None:
        """The action that the bot takes now, if any."""
        if self.view["over"]:
            return None
        # Imported here, so that only the process that thinks loads NumPy.
        from companion.games.rlyeh.bots import players as rlyeh
        from companion.games.wizard.bots import players as wizard

        game = wizard if self.view["game"] == "wizard" else rlyeh
        bot: Bot = game.BOTS[self.kind]
        return bot(self.view, Random(f"{self.seed} {game.moment(self.view)}"))
