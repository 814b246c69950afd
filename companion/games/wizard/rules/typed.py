"""This module understands an edition's marks and numbers as a Japanese keyboard gives them."""

import re
from difflib import get_close_matches
from typing import Any

from pydantic import BeforeValidator, ValidationInfo

from companion.games.base.errors import BadInput
from companion.games.base.message import Message, quoted
from companion.games.base.schema import FROM_A_FORM, narrowed, plain_name
from companion.games.wizard.rules.cards import MARKS

# The first of each is what the pages show. Hiragana is read as katakana.
_JAPANESE = {
    "dragon": ("ドラゴン", "竜", "龍"),
    "mimic": ("ミミック",),
    "magic": ("魔法の道", "マホウノミチ", "魔法"),
    "thorn": ("イバラ", "茨"),
    "heart": ("ハート",),
    "star": ("星", "ホシ", "スター"),
}
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_MARK_CALLED = {name.translate(_KATAKANA): mark for mark in MARKS for name in (mark, *_JAPANESE[mark])}
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?")


def _mark(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    if (name := plain_name(typed[:40]).translate(_KATAKANA)) in _MARK_CALLED:
        return _MARK_CALLED[name]
    cure = Message("input.choose-from", choices=tuple(Message(f"mark.{mark}") for mark in MARKS))
    if near := get_close_matches(name, _MARK_CALLED, n=1):
        meant = _MARK_CALLED[near[0]]
        cure = Message("input.did-you-mean", choice=quoted(meant if name.isascii() else _JAPANESE[meant][0]))
    raise BadInput("input.unknown-value", value=quoted(typed), cure=cure)


def _number(typed: Any, info: ValidationInfo) -> Any:
    if not isinstance(typed, str) or (typed.isascii() and info.context != FROM_A_FORM):
        return typed
    if not (number := _NUMBER.fullmatch(narrowed(typed).strip())):
        raise BadInput("input.not-a-number", value=quoted(typed))
    return float(number[0]) if number[1] else int(number[0])


ANY_MARK = BeforeValidator(_mark)
"""This reads a mark by its English or Japanese name."""

ANY_DIGITS = BeforeValidator(_number)
"""This reads a number from full-width digits, and from any digits in a page's field."""
