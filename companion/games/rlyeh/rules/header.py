"""This module reads the first line of an auction game's record."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Self

from pydantic import StrictInt, StrictStr, model_validator

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Json, quoted
from companion.games.base.rules import Header
from companion.games.base.schema import Model, one_of
from companion.games.rlyeh.rules.cards import (
    AUCTIONED_PER_TIER,
    AUCTIONS,
    TIERS,
    TRUMPS,
    Treasure,
    Trump,
    flaw_in,
)


class House(Model):
    """House holds the house rules. Each default must be how records that leave it out were played."""

    reveal: Literal["winner", "all"] = "winner"


class RlyehHeader(Header):
    """A RlyehHeader holds an auction game's settings and its deal."""

    treasures: tuple[tuple[StrictStr, StrictInt], ...] | None = None
    trumps: tuple[Trump, ...] | None = None
    house: House = House()
    mode: Literal["dealt", "printed"] = "dealt"

    per_seat_keys = ("trumps",)

    @property
    def sets_deal(self) -> bool:
        return self.mode == "dealt" and (self.treasures is not None or self.trumps is not None)

    @property
    def deals_everything(self) -> bool:
        return self.mode == "dealt"

    def dealt(self, chance: Random) -> Json:
        header = self.to_json()
        if self.treasures is None and self.mode == "dealt":
            pile = [
                [tier, value] for tier in TIERS for value in chance.sample(TIERS[tier], AUCTIONED_PER_TIER)
            ]
            header["treasures"] = chance.sample(pile, len(pile))
        if self.trumps is None:
            others = [trump for trump in TRUMPS if trump != "text"]
            trumps = ["text", *chance.sample(others, len(self.players) - 1)]
            header["trumps"] = chance.sample(trumps, len(trumps))
        return header

    def undealt(self) -> Json:
        shuffled = ("treasures", "trumps") if self.mode == "dealt" else ()
        return {key: value for key, value in self.to_json().items() if key not in shuffled}

    def reseated(self, former_seats: Sequence[int | None]) -> Json:
        """Lets each player keep a printed trump. Newcomers get the rest, and someone must take the Text."""
        if self.mode == "dealt" or self.trumps is None:
            return {}
        kept = [None if seat is None else self.trumps[seat] for seat in former_seats]
        if kept and "text" not in kept and None not in kept:
            kept[0] = None
        spare = (trump for trump in sorted(TRUMPS, key=lambda it: it != "text") if trump not in kept)
        return {"trumps": [trump or next(spare, "text") for trump in kept]}

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.check_player_count("R1", least=3, most=5)
        if self.trumps is not None:
            one_each = len(set(self.trumps)) == len(self.trumps) == len(self.players)
            if not one_each or "text" not in self.trumps:
                raise BadInput("input.trumps", players=len(self.players)).at("trumps")
        if self.treasures is not None:
            if self.mode == "printed":
                raise BadInput("input.deal.printed").at("treasures")
            _check_treasures([Treasure(*treasure) for treasure in self.treasures])
        return self


def _check_treasures(treasures: list[Treasure]) -> None:
    for index, (tier, value) in enumerate(treasures):
        with located(f"treasures[{index}]"):
            if value not in TIERS[one_of(tier, TIERS)]:
                raise BadInput("input.treasures.value", tier=tier, value=quoted(value), values=TIERS[tier])
    with located("treasures"):
        if len(treasures) != AUCTIONS:
            raise BadInput("input.treasures.count", count=len(treasures))
        if flaw := flaw_in(treasures):
            raise BadInput("input.treasures.flaw", flaw=flaw)
