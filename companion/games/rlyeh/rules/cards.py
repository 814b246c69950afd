"""Defines the power cards, treasures and trumps (R1, R2, R10)."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from companion.games.base.message import Message

Trump = Literal["text", "usurp", "seventeen", "rebid", "refuse"]

TRUMPS: tuple[Trump, ...] = get_args(Trump)
POWERS = range(4, 16)
SEVENTEEN = 17
AUCTIONS = 12
TIERS = {"shallow": (7, 10, 11, 13, 14), "middle": (4, 9, 13, 16, 18), "deep": (0, 0, 15, 22, 22)}
AUCTIONED_PER_TIER = AUCTIONS // len(TIERS)


class Treasure(NamedTuple):
    """A Treasure is one card that is auctioned."""

    tier: str
    value: int


BOX = Counter(Treasure(tier, value) for tier, values in TIERS.items() for value in values)


def set_aside(auctioned: Iterable[Treasure]) -> list[Treasure]:
    return list((BOX - Counter(auctioned)).elements())


def flaw_in(treasures: Iterable[Treasure]) -> Message | None:
    """Returns why these treasures, each a real card, cannot all have come from one box, or else None."""
    counts = Counter(treasures)
    for treasure in counts - BOX:
        tier = Message(f"tier.{treasure.tier}")
        return Message("rlyeh.too-many-copies", tier=tier, value=treasure.value, copies=BOX[treasure])
    for name, count in Counter(treasure.tier for treasure in counts.elements()).items():
        if count > AUCTIONED_PER_TIER:
            return Message("rlyeh.whole-tier", tier=Message(f"tier.{name}"))
    return None
