"""This module has the errors: input that cannot be understood, and an action that the rules forbid."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from companion.games.base.message import Json, Message, Param


class BadInput(ValueError):
    """BadInput says that a file or a request cannot be understood. `key` names the text that says why."""

    def __init__(self, key: str, /, **params: Param) -> None:
        super().__init__(key, params)
        self.message = Message(key, **params)

    def __reduce__(self) -> tuple[partial["BadInput"], tuple[()]]:
        """Lets a worker process send it to the server."""
        return partial(BadInput, self.message.key, **self.message.params), ()

    def at(self, place: Param) -> "BadInput":
        """Returns the same error with the place where it was found, such as a file, a line or a key."""
        return BadInput("input.at", place=place, problem=self.message)


class Mistake(NamedTuple):
    """A Mistake is what is wrong with one field, for a page to show beside it."""

    path: tuple[str | int, ...]  # the keys and indexes that lead to the field; none for the whole
    message: Message

    def to_json(self) -> Json:
        return {"path": self.path, **self.message.to_json()}


class BadFields(BadInput):
    """BadFields lists every mistake that was found. As a `BadInput`, it tells of the first."""

    def __init__(self, first: BadInput, mistakes: Sequence[Mistake]) -> None:
        super().__init__(first.message.key, **first.message.params)
        self.mistakes = mistakes


@contextmanager
def located(place: Param) -> Iterator[None]:
    """Adds a place to any `BadInput` that is raised in the block."""
    try:
        yield
    except BadInput as error:
        raise error.at(place) from None


class Illegal(Exception):
    """Illegal says that the rules forbid a well-formed action, and names the rule.

    `assumed` marks a refusal that rests on our reading of a point that the published rules leave open.
    """

    def __init__(self, rule: str, key: str, /, *, assumed: bool = False, **params: Param) -> None:
        super().__init__(rule, key, params)
        self.rule = rule
        self.assumed = assumed
        self.message = Message(key, **params)

    @property
    def explanation(self) -> Message:
        return Message("rules.assumed", ruling=self.message) if self.assumed else self.message

    def to_json(self) -> Json:
        return {"rule": self.rule, "assumed": self.assumed, **self.message.to_json()}
