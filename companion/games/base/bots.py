"""This module says what a game must offer so that bots can play it, at a table and in `simulate`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple, get_args

from companion.games.base.message import Json, Message, Param

OfferedKind = Literal["greedy", "strong"]
"""These kinds of bot can be seated with people. The random one is only a baseline for `simulate`."""

KINDS: tuple[str, ...] = ("random", *get_args(OfferedKind))

Bot = Callable[[Json, Random], Json | None]
"""A Bot is given its seat's view, and returns the action that it takes now, if any."""


class Strategies(NamedTuple):
    """Strategies holds a game's bots, with one for each of `KINDS`."""

    by_kind: Mapping[str, Bot]
    moment: Callable[[Json], object]
    """This picks out the part of a view that, with the bot's secret, seeds its random numbers."""


class Figures:
    """Figures counts what is particular to one game over a run of `simulate`. A game may subclass it."""

    length_unit = "actions"

    def __init__(self, header: Any) -> None:
        """Starts a run whose games all have this header's settings."""

    def length(self, record: Sequence[Json], summary: Json) -> int:
        """Returns how long one game was, in `length_unit`."""
        return len(record) - 1

    def add(self, record: Sequence[Json], summary: Json) -> None:
        """Counts one finished game."""

    def to_json(self) -> Json:
        """Returns the keys that this game adds to the output of `--json`."""
        return {}

    def sentences(self) -> list[Message]:
        """Returns the sentences that this game adds to the printed report."""
        return []

    def table(self) -> list[tuple[Param, ...]]:
        """Returns the rows, with the headings first, of a table that ends the printed report."""
        return []

    def charts(self) -> list[tuple[Message, Mapping[str, int]]]:
        """Returns a title and some totals for each added chart, which shows them as means for one game."""
        return []


@dataclass(frozen=True)
class Bots:
    """Bots describes how bots play one game."""

    load: Callable[[], Strategies]
    """This must be a module's own function, since it is sent to the worker process and called there."""
    pause: Callable[[Json], float] = lambda view: 0
    """This returns the least number of seconds for which bots wait after a public view."""
    settings: Json = field(default_factory=dict)
    """`simulate` adds these keys to every header."""
    is_blocked: Callable[[Json], bool] = lambda summary: False
    """This tells from its summary that a simulated game leads nowhere, and the bots then agree a draw."""
    figures: type[Figures] = Figures
