"""This module defines what the table's outputs are asked to show and play."""

from enum import Enum, auto
from typing import NamedTuple


class Sound(Enum):
    """A Sound is one of the table's few signals."""

    ACCEPTED = auto()
    REFUSED = auto()
    GOAL = auto()
    FAREWELL = auto()


class Cues(NamedTuple):
    """Cues say what the lights should show now, and which sound, if any, should start. They are public.

    They are worked out afresh each round, also once the game is over. While the tracker is failing, they
    ask for attention and show nothing else.
    """

    seats: frozenset[int] = frozenset()  # the one on turn, or the winners
    needs_attention: bool = False  # the table screen has something to say
    sound: Sound | None = None
