"""This module holds what is said to a person, before it is put into a language."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, Union

Json: TypeAlias = dict[str, Any]
Param: TypeAlias = Union[str, int, "Message", tuple["Param", ...]]

_QUOTE_LIMIT = 40


@dataclass(frozen=True, init=False)
class Message:
    """A Message is a key in the text catalogue, with values for its gaps. A tuple is worded as a list."""

    key: str
    params: Mapping[str, Param]

    def __init__(self, key: str, /, **params: Param) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "params", params)

    def to_json(self) -> Json:
        return {"key": self.key, "params": {name: to_json(value) for name, value in self.params.items()}}


def to_json(value: Param) -> Any:
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return value


def printable(text: str) -> str:
    """Returns the text with whatever could drive a terminal spelt out as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """Returns a value that someone typed, made short and safe enough to show back to them."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return printable(text if len(text) <= _QUOTE_LIMIT else text[:_QUOTE_LIMIT] + "...")
