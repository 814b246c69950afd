"""Puts messages into words. The pages fetch the same catalogue and fill it in the same way."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from companion.games.base.message import Message, Param

LANGUAGES = ("en", "ja")


@cache
def catalogue(language: str = "en") -> dict[str, str]:
    """Every text that the language has, by its dotted key."""
    parts = (file for file in (files(__package__) / language).iterdir() if file.name.endswith(".toml"))
    tables = (tomllib.loads(part.read_text(encoding="utf-8")) for part in parts)
    return {key: text for table in tables for key, text in _flattened(table)}


def words(value: Param, language: str = "en") -> str:
    if isinstance(value, Message):
        gaps = {name: words(param, language) for name, param in value.params.items()}
        return catalogue(language)[value.key].format_map(gaps)
    if isinstance(value, tuple):
        return catalogue(language)["list.separator"].join(words(item, language) for item in value)
    return str(value)


def say(key: str, /, **params: Param) -> str:
    return words(Message(key, **params))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
