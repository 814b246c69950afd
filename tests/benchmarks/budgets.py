"""Holds the budgets that the benchmarks are judged by."""

from typing import NamedTuple


class Budget(NamedTuple):
    limit: int
    unit: str

    def verdict(self, measured):
        return f"{'within' if measured <= self.limit else 'OVER'} the budget of {self.limit} {self.unit}"


MEMORY_WITHOUT_A_CAMERA = Budget(100, "MB")  # the server's own process, without its workers
PHONE_PAGE = Budget(120, "kB")  # with the headers
ACTION_TO_FIVE_PHONES = Budget(10, "ms")  # the median
CARD_TO_RULING_BY_PHONE = Budget(1000, "ms")  # the median
STILL_TABLE = Budget(50, "kB/s")  # from the phone
