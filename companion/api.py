"""This module is the public Python interface. Every other module may change between releases."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from companion.games.base import record
from companion.games.base.errors import BadInput
from companion.games.registry import GAMES
from companion.games.wizard.rules.position import answer, read_position
from companion.text import words

__all__ = ["InputError", "judge", "replay"]


class InputError(ValueError):
    """InputError says why a position or record cannot be understood, where, and how to mend it."""


def judge(position: dict[str, Any]) -> dict[str, Any]:
    """Rules on a position, and returns what `cloudtable judge --json` prints."""
    with _in_words():
        return answer(read_position(position).rulings())


def replay(lines: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Checks a header and its actions, and returns what `cloudtable replay --json` prints."""
    with _in_words():
        return record.replay(list(enumerate(lines, 1)), GAMES).answer(words)


@contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise InputError(words(error.message)) from None
