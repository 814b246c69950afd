"""This module runs a sale with one open bid, and then a sealed bid from everyone else."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.base.tuples import clockwise, replaced


@dataclass(frozen=True)
class SealedBids:
    """SealedBids holds each seat's bid in one sale, with None for a seat that has yet to bid."""

    dealer: int  # who has seen what is on sale, and bids first
    bids: tuple[int | None, ...]

    @property
    def awaited(self) -> list[int]:
        if self.bids[self.dealer] is None:
            return [self.dealer]
        return [seat for seat, bid in enumerate(self.bids) if bid is None]

    @property
    def all_in(self) -> bool:
        return None not in self.bids

    @property
    def has_bid(self) -> list[bool]:
        return [bid is not None for bid in self.bids]

    def with_bid(self, seat: int, bid: int) -> Self:
        return replace(self, bids=replaced(self.bids, seat, bid))

    def highest(self, but: int | None = None) -> int:
        """Returns the highest bidder other than `but`. A tie goes to the dealer, and then clockwise."""
        seats = [seat for seat in clockwise(self.dealer, len(self.bids)) if seat != but]
        return max(seats, key=lambda seat: self.bids[seat] or 0)

    def lies_open(self, bidder: int, viewer: int | None) -> bool:
        """Tells whether the viewer may see this bidder's bid while the sale is on."""
        return bidder in (viewer, self.dealer)
