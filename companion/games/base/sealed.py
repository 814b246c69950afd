"""One open bid, then a sealed bid from everyone else. Both games sell things this way."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.base.tuples import clockwise, replaced


@dataclass(frozen=True)
class SealedBids:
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
        """R6. `max` keeps the first of equals, so a tie goes to the dealer and then clockwise."""
        seats = [seat for seat in clockwise(self.dealer, len(self.bids)) if seat != but]
        return max(seats, key=lambda seat: self.bids[seat] or 0)

    def lies_open(self, bidder: int, viewer: int | None) -> bool:
        return bidder in (viewer, self.dealer)
