"""This package puts messages into words. The pages fetch the same catalogue and fill it in the same way.

A text has gaps, in the syntax of ICU's messages. `{player}` is replaced by that parameter.
`{cards, plural, one {# card} other {# cards}}` takes the form that the language's CLDR rules choose for a
number, or for the length of a list, and puts the parameter in place of `#`.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale

from companion.games.base.message import Message, Param
from companion.games.registry import GAMES

LANGUAGES = ("en", "ja")
_SHARED = Path(__file__).parent

GAP = re.compile(r"\{(?P<name>\w+)(?:, plural,(?P<forms>(?: \w+ \{[^{}]*\})+))?\}")
PLURAL_FORM = re.compile(r"(\w+) \{([^{}]*)\}")


def folders() -> tuple[Path, ...]:
    """Returns the folders of texts: the shared one, and each game's. Each has a folder for each language."""
    return (_SHARED, *(game.folder / "text" for game in GAMES.values()))


def catalogue(language: str = "en") -> dict[str, str]:
    """Returns every text that the language has, by its dotted key."""
    return _catalogue(language, folders())


def texts_in(file: Path) -> Iterator[tuple[str, str]]:
    """Yields the dotted key and the text of each entry in one TOML file."""
    return _flattened(tomllib.loads(file.read_text(encoding="utf-8")))


def words(value: Param, language: str = "en") -> str:
    """Returns a message, a list or a plain value in the words of the language."""
    if isinstance(value, Message):
        text = catalogue(language)[value.key]
        return GAP.sub(lambda gap: _filled(value.params[gap["name"]], gap["forms"], language), text)
    if isinstance(value, tuple):
        return catalogue(language)["list.separator"].join(words(item, language) for item in value)
    return str(value)


def say(key: str, /, **params: Param) -> str:
    """Returns the English text under a key, with its gaps filled."""
    return words(Message(key, **params))


@cache
def _catalogue(language: str, folders: tuple[Path, ...]) -> dict[str, str]:
    files = (file for folder in folders for file in sorted((folder / language).glob("*.toml")))
    return {key: text for file in files for key, text in texts_in(file)}


def _filled(value: Param, forms: str | None, language: str) -> str:
    if forms is None:
        return words(value, language)
    count = len(value) if isinstance(value, tuple) else int(words(value))
    form: str = dict(PLURAL_FORM.findall(forms))[Locale(language).plural_form(count)]
    return form.replace("#", words(value, language))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
