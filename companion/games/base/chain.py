"""This module holds a history that grows and shrinks in constant time, where a tuple would be copied."""

from collections.abc import Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    """A Chain is an immutable linked list, which shares its items with the chains that it was made from."""

    __slots__ = ("_before", "_last", "_length")

    _before: "Chain[T]"
    _last: T

    def __init__(self) -> None:
        self._length = 0

    def then(self, *items: T) -> "Chain[T]":
        """Returns this chain with the items added at its end."""
        chain = self
        for item in items:
            longer: Chain[T] = Chain()
            longer._before, longer._last, longer._length = chain, item, chain._length + 1
            chain = longer
        return chain

    def without_last(self) -> "Chain[T]":
        return self._before

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        chain = self
        while chain._length:
            yield chain._last
            chain = chain._before

    def __iter__(self) -> Iterator[T]:
        return reversed([*reversed(self)])

    def __getitem__(self, index: int) -> T:
        """Walks back from the end, so the last item is the quickest to reach."""
        steps_back = self._length - 1 - range(self._length)[index]
        return next(islice(reversed(self), steps_back, None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and [*reversed(self)] == [*reversed(other)]

    def __hash__(self) -> int:
        return hash(tuple(self))
