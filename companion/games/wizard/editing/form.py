"""This module defines the form of a box, which holds whatever was typed, and makes an edition of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field, StrictBool, StrictStr

from companion.games.base.errors import BadFields, BadInput, Mistake
from companion.games.base.message import Json, Message, quoted
from companion.games.base.schema import FROM_A_FORM, Model, parse_fields
from companion.games.wizard.rules.cards import (
    MAX_MARKS,
    SHAPE_OF,
    SHAPES,
    Face,
    Mark,
    ordered_marks,
)
from companion.games.wizard.rules.edition import MAX_DECK, Count, Edition, edition_from_form
from companion.games.wizard.rules.map import START
from companion.squares import MAX_SIDE
from companion.storage.calibration import Taught

MAX_KINDS = MAX_DECK

PictureId = Annotated[StrictStr, Field(pattern=r"^[0-9a-f]{16}$")]
Roads = Annotated[StrictStr, Field(pattern=r"^N?E?S?W?$")]

# These messages tell how to mend an edition's file, so the pages have their own.
_FOR_A_PAGE = {
    "input.map.castles": Message("editor.mistake.castle"),
    "input.map.no-start": Message("editor.mistake.starts"),
    "input.edition.one-start": Message("editor.mistake.starts"),
    "input.edition.no-space": Message("editor.mistake.no-space"),
    "input.edition.card-too-large": Message("editor.mistake.card-too-large"),
    "input.edition.needs-text": Message("editor.mistake.needs-text"),
}


def picture_id(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


class Shown(Model):
    """A Shown picture is a stored one, in the rotation in which the page shows it."""

    id: PictureId
    rotation: Literal[0, 90, 180, 270] = 0


class Kind(Model):
    """A Kind is one kind of cloud card. Its first picture is the one that is taught."""

    pictures: tuple[Shown, ...] = ()
    roads: Roads  # as the pictures are shown
    marks: Annotated[tuple[Mark, ...], Field(max_length=MAX_MARKS)] = ()
    count: StrictStr
    answered: StrictBool = False  # until it is, its roads and marks are a guess

    @property
    def face(self) -> Face | None:
        """Returns None if no card has these roads."""
        return Face(SHAPE_OF[self.roads], ordered_marks(self.marks)) if self.roads in SHAPE_OF else None


class Spell(Model):
    """A Spell is one of an edition's spells. A name or a text that is left blank is the built-in one."""

    key: StrictStr
    name: StrictStr
    text: StrictStr
    copies: StrictStr
    price: StrictStr
    by_hand: StrictBool


def _distinct(spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
    for key, count in Counter(spell.key for spell in spells).items():
        if count > 1:
            raise BadInput("input.repeated-key", key=quoted(key))
    return spells


class Form(Model):
    """A Form is a box as a page holds it. Its numbers are text, and it need not be playable."""

    name: StrictStr
    card_mm: StrictStr
    pitch_mm: StrictStr
    board: Annotated[
        tuple[Annotated[StrictStr, Field(min_length=1, max_length=MAX_SIDE)], ...],
        Field(min_length=1, max_length=MAX_SIDE),
    ]
    starts: dict[Literal["2", "3", "4"], tuple[StrictStr, ...]]
    kinds: Annotated[tuple[Kind, ...], Field(max_length=MAX_KINDS)]
    spells: Annotated[tuple[Spell, ...], AfterValidator(_distinct)]


class Checked(NamedTuple):
    """A Checked form has an edition, or else mistakes, each under a field's name such as `spells.2.price`."""

    edition: Edition | None
    mistakes: dict[str, Message]

    def to_json(self) -> Json:
        return {"mistakes": {field: message.to_json() for field, message in self.mistakes.items()}}


class _Counted(Model):
    count: Count


def form_of(edition: Edition, taught: Sequence[Taught] = ()) -> Form:
    """Returns an edition's form. Each picture is a kind of its own, and a face's first has all its cards."""
    pictures: dict[Face, list[Shown]] = {face: [] for face in edition.deck}
    for it in taught:
        if it.kind == "face":
            pictures.setdefault(Face.named(it.name), []).append(Shown(id=picture_id(it.png)))
    kinds = [
        {
            "pictures": shown[number : number + 1],
            "roads": SHAPES[face.shape],
            "marks": face.marks,
            "count": "0" if number else str(edition.deck[face]),
        }
        for face, shown in pictures.items()
        for number in range(len(shown) or 1)
    ]
    spells = [
        Spell(
            key=key,
            name=offer.name or "",
            text=offer.text or "",
            copies=str(offer.copies),
            price=str(offer.price),
            by_hand=offer.by_hand,
        )
        for key, offer in edition.spells.items()
    ]
    sizes = {"card_mm": f"{edition.card_mm:g}", "pitch_mm": f"{edition.pitch_mm:g}"}
    return Form.model_validate(
        {"name": edition.name, "board": edition.board, "starts": edition.starts}
        | {"kinds": kinds, "spells": spells, **sizes}
    )


def check(form: Form) -> Checked:
    clouds, mistakes = _clouds(form.kinds)
    most_players = "".join(form.board).count(START)
    fields = {
        "format": 1,
        "name": form.name.strip(),
        "card_mm": form.card_mm,
        "pitch_mm": form.pitch_mm,
        "board": form.board,
        "clouds": clouds,
        "starts": {players: it for players, it in form.starts.items() if int(players) <= most_players},
        "spells": {spell.key: _offer(spell) for spell in form.spells},
    }
    try:
        edition = edition_from_form(fields)
    except BadFields as error:
        found = {_field(form, it): _for_a_page(it.message) for it in error.mistakes}
        if mistakes:  # the deck then lacks those cards, and cannot be judged
            found.pop("kinds", None)
        return Checked(None, found | mistakes)
    return Checked(None if mistakes else edition, mistakes)


def _clouds(kinds: Sequence[Kind]) -> tuple[list[Json], dict[str, Message]]:
    """Adds up the kinds that are in order, and says what is wrong with the others."""
    rows, mistakes = defaultdict[tuple[str, ...], Counter[str]](Counter), {}
    for number, kind in enumerate(kinds):
        if kind.face is None:
            mistakes[f"kinds.{number}.roads"] = Message("editor.mistake.roads")
        try:
            count = parse_fields(_Counted, {"count": kind.count}, FROM_A_FORM).count
        except BadFields as error:
            mistakes[f"kinds.{number}.count"] = _for_a_page(error.mistakes[0].message)
        else:
            if kind.face and count:
                rows[kind.face.marks][kind.face.shape] += count
    return [{"marks": marks, **shapes} for marks, shapes in rows.items()], mistakes


def _offer(spell: Spell) -> Json:
    given = {"name": spell.name.strip(), "text": spell.text.strip(), "by_hand": spell.by_hand}
    return {"copies": spell.copies, "price": spell.price} | {key: it for key, it in given.items() if it}


def _field(form: Form, mistake: Mistake) -> str:
    match mistake.path:
        case ("spells", key, "name" | "text" | "copies" | "price" as field):
            return f"spells.{[spell.key for spell in form.spells].index(str(key))}.{field}"
        case ("starts", players, *_):
            return f"starts.{players}"
        case ("clouds", *_):
            return "kinds"
    return str(mistake.path[0])


def _for_a_page(message: Message) -> Message:
    if quoted("") in message.params.values():
        return Message("editor.mistake.blank")
    match message.key:
        case "input.edition.walled-in":
            return Message("editor.mistake.walled-in", start=message.params["start"])
        case "input.type.integer":
            return Message("editor.mistake.whole", value=message.params["value"])
    return _FOR_A_PAGE.get(message.key, message)
