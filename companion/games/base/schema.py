"""This module checks the shape of decoded JSON, and words each fault so that a person can mend it."""

import re
import string
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StrictInt,
    StrictStr,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from companion.games.base.errors import BadFields, BadInput, Mistake, located
from companion.games.base.message import Json, Message, quoted

FORMAT = 1
FROM_A_FORM = "form"
"""This is the context in which a page's fields are checked. They hold text, even for a number."""

# Characters that draw nothing: zero-width spaces, fillers, and the controls that reorder or break a line.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\u2800\u3164\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e001f]"
)
# Joiners, variation selectors and tags draw nothing alone, but emoji, kanji and Persian are spelt with them.
_SHAPING = re.compile("[\u180b-\u180d\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e0fff]")

_NARROW = {ord(it) + 0xFEE0: it for it in string.ascii_letters + string.digits + "._-="}
_NARROW |= dict.fromkeys(map(ord, "\N{IDEOGRAPHIC SPACE}\N{NO-BREAK SPACE}"), " ")

_EXPECTED_TYPES = {
    "int_type": "integer",
    "float_type": "number",
    "finite_number": "number",
    "string_type": "string",
    "string_unicode": "string",
    "bool_type": "boolean",
    "tuple_type": "list",
    "dict_type": "object",
    "model_type": "object",
}


class Model(BaseModel):
    """A Model is an immutable value that refuses unknown keys, so that a typo never changes a ruling."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and cls.model_config.get("extra") != "ignore":
            for key in data:
                if key not in cls.model_fields:
                    raise BadInput("input.unknown-key", key=quoted(key), cure=cure_for(key, cls.model_fields))
        return data

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_unset=True)


M = TypeVar("M", bound=Model)
T = TypeVar("T")


def parse(model: type[M], data: Any) -> M:
    """Returns the data as a model, or raises `BadInput` for its first fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise _located(error.errors()[0]) from None


def parse_fields(model: type[M], data: Any, context: str | None = None) -> M:
    """Returns the data as a model, or raises `BadFields` with each of its faults."""
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        details = error.errors()
    raise BadFields(_located(details[0]), [it for detail in details for it in _mistakes(detail)])


def _located(detail: ErrorDetails) -> BadInput:
    problem, path = _problem(detail), _path(detail["loc"])
    return problem.at(path) if path else problem


def _mistakes(detail: ErrorDetails) -> list[Mistake]:
    problem, path = _problem(detail), tuple(step for step in detail["loc"] if step != "[key]")
    within = problem.mistakes if isinstance(problem, BadFields) else [Mistake((), problem.message)]
    return [Mistake((*path, *it.path), it.message) for it in within]


def select(data: Any, key: str, choices: Mapping[str, T]) -> T:
    """Returns the choice that `data[key]` names."""
    if not isinstance(data, dict):
        raise BadInput("input.type.object", value=quoted(data))
    with located(key):
        if key not in data:
            raise BadInput("input.missing")
        return choices[one_of(data[key], choices)]


def one_of(value: Any, choices: Iterable[str]) -> str:
    """Returns the value if it is among the choices, and raises `BadInput` if not."""
    if not isinstance(value, str) or value not in choices:
        raise BadInput("input.unknown-value", value=quoted(value), cure=cure_for(value, choices))
    return value


def cure_for(typed: object, choices: Iterable[str]) -> Message:
    if near := get_close_matches(plain_name(str(typed)[:40]), list(choices), n=1):
        return Message("input.did-you-mean", choice=quoted(near[0]))
    return Message("input.choose-from", choices=tuple(choices))


def _problem(detail: ErrorDetails) -> BadInput:
    kind, context, value = detail["type"], detail.get("ctx", {}), detail["input"]
    if isinstance(own := context.get("error"), BadInput):
        return own
    if kind in _EXPECTED_TYPES:
        return BadInput(f"input.type.{_EXPECTED_TYPES[kind]}", value=quoted(value))
    match kind:
        case "missing":
            return BadInput("input.missing")
        case "literal_error":
            choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            return BadInput("input.unknown-value", value=quoted(value), cure=cure_for(value, choices))
        case "too_long":
            return BadInput("input.too-many", count=len(value), limit=context["max_length"])
        case "greater_than_equal":
            return BadInput("input.too-small", value=quoted(value), limit=context["ge"])
        case "less_than_equal":
            return BadInput("input.too-great", value=quoted(value), limit=context["le"])
    return BadInput("input.invalid", value=quoted(value))


def _path(steps: tuple[int | str, ...]) -> str:
    def spelt(step: int | str) -> str:
        if isinstance(step, int):
            return f"[{step}]"
        return "." + (step if step.replace("_", "").isalnum() and len(step) < 20 else quoted(step))

    return "".join(spelt(step) for step in steps if step != "[key]").removeprefix(".")


def label(limit: int) -> AfterValidator:
    """Returns a validator for text that a person gives to be shown on one line, such as a name."""

    def checked(text: str) -> str:
        has_control_code = any(unicodedata.category(char) in ("Cc", "Cs") for char in text)
        if has_control_code or not text.strip() or len(text) > limit:
            raise BadInput("input.label", text=quoted(text), limit=limit)
        return text

    return AfterValidator(checked)


def plain_form(text: str) -> str:
    """Returns the text with full-width characters made ordinary, and nothing unseen in it or round it."""
    return unicodedata.normalize("NFKC", _SHAPING.sub("", _INVISIBLE.sub("", text))).strip()


def narrowed(text: str) -> str:
    """Returns the text with full-width letters, digits and spaces made ordinary. Its length is kept."""
    return text.translate(_NARROW)


def plain_name(text: str) -> str:
    """Returns what is compared to tell whether two names are the same to a reader."""
    return " ".join(plain_form(text).casefold().split())


def _visible(text: str) -> str:
    """Strips what draws nothing. A stored name may be nothing else, and its game must still open."""
    return _INVISIBLE.sub("", text) if plain_form(text) else "\N{REPLACEMENT CHARACTER}"


def check_visible(name: str) -> str:
    if not plain_form(name):
        raise BadInput("input.invisible", text=quoted(name))
    return name


VISIBLE = AfterValidator(_visible)
"""This strips a label of what would hide or reorder the text round it."""

PLAIN = BeforeValidator(lambda value: plain_form(value) if isinstance(value, str) else value)
"""This reads a word of the game, such as a square or a mark, in its plain form."""

Word = Annotated[StrictStr, PLAIN]


def _known_format(number: int) -> int:
    if number != FORMAT:
        raise BadInput("input.format", found=quoted(number), known=FORMAT)
    return number


Format = Annotated[StrictInt, AfterValidator(_known_format)]
