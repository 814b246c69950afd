"""This module keeps the draft of "Add my box" in the data folder, with the pictures that it names."""

import logging
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion import files, parsing
from companion.games.base.errors import BadInput
from companion.games.base.schema import Model, parse
from companion.games.wizard.editing.form import MAX_KINDS, Form, PictureId, form_of, picture_id
from companion.games.wizard.rules.cards import SHEETS, Sheet
from companion.games.wizard.rules.edition import default_edition
from companion.games.wizard.rules.map import SPACE
from companion.web.photos import Share

MAX_SHOTS, MAX_CARDS = 20, MAX_KINDS

_INDEX = "draft.json"
_log = logging.getLogger(__name__)

Step = Literal[
    "board", "corners", "castle", "starts", "gaps", "cards", "kinds", "sheets", "spells", "name", "check"
]
Outline = Annotated[tuple[tuple[Share, Share], ...], Field(min_length=4, max_length=4)]


class Shot(Model):
    """A Shot is one photo of cloud cards, with the picture and the outline of each card found in it."""

    photo: PictureId
    cards: dict[PictureId, Outline]


class FoundSheet(Model):
    """A FoundSheet is something that was found in the photo of the sheets."""

    id: PictureId
    name: Sheet | None  # None: it is no sheet


class Draft(Model):
    """A Draft is all that the owner has shown and said so far."""

    version: StrictInt = 0  # rises with each change, so that one device cannot undo another's
    step: Step = "board"
    form: Form
    photo: PictureId | None = None  # of the empty board
    corners: Outline | None = None
    straightened: PictureId | None = None
    shots: Annotated[tuple[Shot, ...], Field(max_length=MAX_SHOTS)] = ()
    unsorted: Annotated[tuple[PictureId, ...], Field(max_length=MAX_CARDS)] = ()  # cards of no kind yet
    sheets: Annotated[tuple[FoundSheet, ...], Field(max_length=len(SHEETS))] = ()

    @property
    def cards(self) -> list[str]:
        """Returns the pictures of the cards that have not been discarded."""
        return [*(it.id for kind in self.form.kinds for it in kind.pictures), *self.unsorted]

    @property
    def pictures(self) -> set[str]:
        others = (self.photo, self.straightened, *(it.photo for it in self.shots))
        return {*self.cards, *(it.id for it in self.sheets), *filter(None, others)}


def new_draft() -> Draft:
    """Returns a draft with our spells, and nothing else."""
    ours = form_of(default_edition())
    board = tuple(SPACE * len(row) for row in ours.board)
    return Draft(form=ours.model_copy(update={"name": "", "board": board, "starts": {}, "kinds": ()}))


class DraftStore:
    """A DraftStore holds the one draft of a table. A picture is deleted once the draft does not name it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.lock = threading.Lock()
        """This is held from reading the draft to changing or discarding it."""

    def load(self) -> Draft:
        if not (self._folder / _INDEX).exists():
            return new_draft()
        try:
            return parse(Draft, parsing.read_json(files.read_bytes(self._folder / _INDEX)))
        except BadInput as problem:
            _log.warning("The draft of a box is damaged (%s), so a new one is begun", problem.message.key)
            return new_draft()

    def change(self, step: Callable[[Draft], Draft]) -> Draft:
        """Stores what the step makes of the draft as its next version, and returns that."""
        with self.lock:
            before = self.load()
            return self._save(step(before).model_copy(update={"version": before.version + 1}))

    def _save(self, draft: Draft) -> Draft:
        with files.in_file(self._folder):
            files.make_folder(self._folder)
            stored = {path.name for path in self._folder.iterdir()}
        if draft.pictures - stored:
            raise BadInput("editor.no-picture")
        self._write(_INDEX, draft.model_dump_json().encode())
        for name in stored - draft.pictures - {_INDEX}:
            (self._folder / name).unlink(missing_ok=True)
        return draft

    def discard(self) -> None:
        if self._folder.exists():
            with files.in_file(self._folder), files.writing():
                (self._folder / _INDEX).unlink(missing_ok=True)  # first, or a kill could leave half a draft
                shutil.rmtree(self._folder)

    def add_picture(self, data: bytes) -> str:
        """Stores a picture for the next version of the draft to name, and returns its id."""
        self._write(name := picture_id(data), data)
        return name

    def picture(self, name: str) -> bytes:
        with files.in_file(path := self._folder / name):
            return files.read_bytes(path)

    def _write(self, name: str, data: bytes) -> None:
        with files.in_file(self._folder / name):
            files.make_folder(self._folder)
            files.write_bytes(self._folder / name, data)
