"""These functions work on sequences without changing them, for immutable game states."""

from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Returns the items less one copy of `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def clockwise(first: int, seats: int) -> tuple[int, ...]:
    """Returns every seat in order of play, starting from `first`."""
    return tuple((first + step) % seats for step in range(seats))


def count_leading(conditions: Iterable[object]) -> int:
    """Returns how many of the conditions hold before the first that does not."""
    return sum(1 for _ in takewhile(bool, conditions))
