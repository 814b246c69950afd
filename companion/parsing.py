"""Turns bytes from outside into JSON or TOML data, whichever editor saved them, or says what is wrong."""

import io
import json
import re
import tomllib
import unicodedata
from collections import Counter
from contextlib import suppress
from typing import Any

from companion.games.base.errors import BadInput
from companion.games.base.message import Message, quoted
from companion.games.base.schema import narrowed

MAX_DEPTH = 16
MAX_DIGITS = 100
MAX_BOX_BYTES = 10_000_000
MAX_TOML_BYTES = 32_000
MAX_TOML_LINE = 1000

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOML_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_TOML_TOKEN = re.compile(
    r"""(?P<text>#[^\n]*|"{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\n])*+"?|'[^'\n]*'?)|[^#"']+""",
    re.DOTALL,
)
# The parsers' reasons are in English, so each is told by its opening words and said from the catalogue.
_REASONS = {
    "value": ("Invalid value", "Invalid date", "Expecting value"),
    "statement": ("Invalid statement", "Invalid initial character", "Expecting property name"),
    "equals": ("Expected '='",),
    "colon": ("Expecting ':'",),
    "comma": ("Expecting ','", "Unclosed", "Expected ']"),
    "extra": ("Expected newline",),
    "repeat": ("Cannot", "Duplicate"),
    "quote": (
        "Unterminated",
        "Illegal character",
        "Found invalid character",
        'Expected "',
        "Invalid control",
    ),
    "escape": ("Unescaped", "Escaped", "Invalid hex", "Invalid \\"),
}
# A parser stops at a character that it does not know, or at the start of the word or number that holds it.
_FOREIGN_CHARACTER = re.compile(r"[A-Za-z0-9_.+-]*+([^\0-\x7f])")
_PASTED_MARK = re.compile(r"```|//|/\*")
# What a word processor or a Japanese keyboard gives for a plain sign, where Unicode does not say so.
_LOOKALIKES = str.maketrans("“”‘’「」、。ー−–", '""\'\'"",.---')  # noqa: RUF001 (they are the point)


class _RepeatedKey(Exception):
    def __init__(self, key: str) -> None:
        self.key = key


def _decode(data: bytes) -> str:
    """Returns text saved as UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, with LF line ends."""
    encoding = json.detect_encoding(data)
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        raise BadInput("input.encoding").at(Message("input.line", line=line)) from None


def read_json(data: bytes) -> Any:
    """Returns the one JSON value that the bytes hold."""
    if not (text := _decode(data)).strip():
        raise BadInput("input.empty")
    return _parse(text, first_line=1)


def read_json_lines(data: bytes) -> list[tuple[int, Any]]:
    """Returns the JSON value of each line that is not blank, with its number as an editor shows it."""
    lines = enumerate(_decode(data).split("\n"), 1)
    return [(number, _parse(line, first_line=number)) for number, line in lines if line.strip()]


def read_toml(data: bytes, narrow: bool = False) -> dict[str, Any]:
    """Returns the TOML document that the bytes hold. With `narrow`, all but its texts may be full-width."""
    text = _decode(data)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_TOML_LINE:  # the parser's memory grows with the square of a dotted key's length
            raise BadInput("input.long-line", limit=MAX_TOML_LINE).at(Message("input.line", line=number))
    if narrow:
        text = _TOML_TOKEN.sub(lambda token: token["text"] or narrowed(token[0]), text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = Message("syntax.end")
        if found := _TOML_PLACE.search(str(error)):
            number, column = map(int, found.groups())
            _refuse_stray_character(text.split("\n")[number - 1], number, column)
            place = Message("input.line-column", line=number, column=column)
        raise BadInput("input.toml", reason=_reason(str(error)), place=place) from None
    except RecursionError:
        raise BadInput("input.too-deep", limit=MAX_DEPTH) from None


def _parse(text: str, first_line: int) -> Any:
    def place(offset: int) -> Message:
        line, column = first_line + text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset)
        return Message("input.line-column", line=line, column=column)

    try:
        return _load(text)
    except BadInput as problem:  # the parser gives no place, so this names where the value begins
        raise problem.at(place(len(text) - len(text.lstrip()))) from None
    except _RepeatedKey as repeat:
        refusal = BadInput("input.repeated-key", key=quoted(repeat.key))
        raise refusal.at(place(_offset_of_repeat(repeat.key, text))) from None
    except json.JSONDecodeError as error:
        _refuse_stray_character(
            text.split("\n")[error.lineno - 1], first_line + error.lineno - 1, error.colno
        )
        raise _syntax_problem(error).at(place(min(error.pos, len(text.rstrip())))) from None


def _load(text: str) -> Any:
    with suppress(RecursionError):
        value = json.loads(text, object_pairs_hook=_object, parse_int=_integer)
        if not _is_deeper(value, MAX_DEPTH):
            return value
    raise BadInput("input.too-deep", limit=MAX_DEPTH)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return result


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise BadInput("input.long-number", limit=MAX_DIGITS)
    return int(digits)


def _is_deeper(value: Any, limit: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not limit or any(_is_deeper(item, limit - 1) for item in items)


def _offset_of_repeat(key: str, text: str) -> int:
    """Finds a repeated key by parsing the text again, with each string replaced by its own offset."""
    objects: list[list[tuple[str, Any]]] = []
    with suppress(ValueError, RecursionError):  # a fault that lies beyond the repeat
        json.loads(_JSON_STRING.sub(lambda it: f'"{it.start()}"', text), object_pairs_hook=objects.append)
    read = json.JSONDecoder().raw_decode
    uses = ([int(at) for at, _ in pairs if read(text, int(at))[0] == key] for pairs in objects)
    return next(offsets[1] for offsets in uses if len(offsets) > 1)


def _refuse_stray_character(line: str, number: int, column: int) -> None:
    """Refuses by name what a parser stopped at, if it is not what it seems or came with pasted text."""
    if mark := _PASTED_MARK.match(line, column - 1):
        place = Message("input.line-column", line=number, column=column)
        raise BadInput("input.pasted-mark", mark=mark[0]).at(place)
    if not (found := _FOREIGN_CHARACTER.match(line, column - 1)):
        return
    character, place = found[1], Message("input.line-column", line=number, column=found.end())
    code, english = f"U+{ord(character):04X}", unicodedata.name(character, "")
    name = Message("syntax.character", code=code, english=(english,)) if english else code
    plain = unicodedata.normalize("NFKC", character).translate(_LOOKALIKES)
    if plain == " ":
        raise BadInput("input.odd-space", name=name).at(place)
    if not character.isprintable():
        raise BadInput("input.unseen-character", name=name).at(place)
    if plain.isascii():
        raise BadInput("input.lookalike", character=character, name=name, plain=plain).at(place)


def _syntax_problem(error: json.JSONDecodeError) -> BadInput:
    if error.msg == "Extra data":
        return BadInput("input.several-values")
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return BadInput("input.cut-short")
    return BadInput("input.syntax", reason=_reason(error.msg))


def _reason(said: str) -> Message:
    kind = next((kind for kind, openings in _REASONS.items() if said.startswith(openings)), "other")
    return Message(f"syntax.{kind}")
