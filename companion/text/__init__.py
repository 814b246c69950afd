"""Puts messages into words. The pages fetch the same catalogue and fill it in the same way."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from companion.games.message import Message, Param


@cache
def catalogue() -> dict[str, str]:
    """Every text, by its dotted key."""
    return dict(_flattened(tomllib.loads((files(__package__) / "en.toml").read_text(encoding="utf-8"))))


def words(value: Param) -> str:
    if isinstance(value, Message):
        return catalogue()[value.key].format_map({name: words(param) for name, param in value.params.items()})
    if isinstance(value, tuple):
        return catalogue()["list.separator"].join(map(words, value))
    return str(value)


def say(key: str, /, **params: Param) -> str:
    return words(Message(key, **params))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
