"""This module teaches the camera a boxed set: the empty board, then the cards, then the sheets."""

from typing import TYPE_CHECKING, NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.rules.cards import STACKS, Face
from companion.games.wizard.rules.edition import Edition
from companion.setup.task import Task, board_view
from companion.squares import Square
from companion.tracking.camera_state import CameraState
from companion.tracking.observation import EMPTY, SquareState
from companion.tracking.status import TableStatus

if TYPE_CHECKING:
    from companion.setup.trainer import TemplateTrainer
    from vision.pictures import Picture

_LEARNT = Message("setup.learnt")


def _seen(camera: CameraState | None, square: Square) -> SquareState | None:
    return camera.state_of(square) if camera else None


class EmptyBoardLesson(Task):
    """An EmptyBoardLesson takes a picture of every square with nothing on it."""

    def __init__(self, trainer: "TemplateTrainer", edition: Edition) -> None:
        self._trainer, self._map, self._done = trainer, edition.map, False

    @property
    def outcome(self) -> Message | None:
        return _LEARNT if self._done else None

    def save(self, status: TableStatus) -> None:
        self._done = self._trainer.take_squares(status.camera, self._map.kinds)

    def view(self, status: TableStatus) -> Json:
        states = {square: _seen(status.camera, square) for square in self._map.spaces}
        cards = {square: Message("setup.stray") for square, state in states.items() if state and state.face}
        ready = list(states) if all(states.values()) and not cards else []
        return board_view(Message("setup.clear"), self._map, dict.fromkeys(states), ready, cards)


class CardLesson(Task):
    """A CardLesson asks for one card of each face that has no picture yet."""

    def __init__(self, trainer: "TemplateTrainer", edition: Edition) -> None:
        self._trainer, self._edition = trainer, edition
        self._left_over: set[Square] = set()
        self._new_plan()

    @property
    def outcome(self) -> Message | None:
        return None if self._plan else _LEARNT

    def sense(self, status: TableStatus) -> None:
        self._left_over = {square for square in self._left_over if _seen(status.camera, square) != EMPTY}

    def save(self, status: TableStatus) -> None:
        if self._trainer.take_cards(status.camera, {at: self._plan[at] for at in self._ready(status.camera)}):
            self._new_plan()

    def view(self, status: TableStatus) -> Json:
        ask = Message("setup.lay-upright", left=len(self._wanted))
        problems = {square: self._problem(status.camera, square) for square in self._plan}
        return board_view(ask, self._edition.map, self._plan, self._ready(status.camera), problems)

    def _new_plan(self) -> None:
        known, spaces = self._trainer.box.taught_names("face"), self._edition.map.spaces
        self._wanted = [face for face in self._edition.deck if face.name not in known]
        self._plan = dict(zip(spaces, self._wanted, strict=False))
        self._left_over = set(spaces)  # until each is seen to be empty

    def _ready(self, camera: CameraState | None) -> list[Square]:
        laid = [square for square in self._plan if camera and camera.shows_something_on(square)]
        return [square for square in laid if not self._problem(camera, square)]

    def _problem(self, camera: CameraState | None, square: Square) -> Message | None:
        left_over = square in self._left_over and camera and camera.shows_something_on(square)
        return self._trainer.objection(camera, square) or (Message("setup.left-over") if left_over else None)


class _BareCard(NamedTuple):
    """A bare card is one on which sheets are to be laid, as it was without them."""

    sheets: tuple[str, ...]
    face: Face
    rotation: int
    patch: "Picture"
    still_since: float


class SheetLesson(Task):
    """A SheetLesson asks for each stack of sheets on a card, and cuts it out by what has changed."""

    def __init__(self, trainer: "TemplateTrainer", edition: Edition) -> None:
        self._trainer, self._map = trainer, edition.map
        in_box, known = set(edition.spell_deck.elements()), trainer.box.taught_names("sheets")
        self._wanted = [it for it in STACKS if it and set(it) <= in_box and "+".join(it) not in known]
        self._bare: dict[Square, _BareCard] = {}
        self._used: set[Square] = set()

    @property
    def outcome(self) -> Message | None:
        return None if self._wanted else _LEARNT

    def sense(self, status: TableStatus) -> None:
        if (camera := status.camera) is None:
            return
        for square in self._map.spaces:
            if (state := camera.state_of(square)) == EMPTY:
                self._bare.pop(square, None)
                self._used.discard(square)
            asked = [card.sheets for card in self._bare.values()]
            stack = next((stack for stack in self._wanted if stack not in asked), None)
            if not (stack and state and state.face and state.sheets == ()) or square in self._used:
                continue
            if (patch := camera.patch(square)) is not None:
                face, since = Face.named(state.face), camera.still_since[square]
                self._bare[square] = _BareCard(stack, face, state.rotation or 0, patch, since)
                self._used.add(square)

    def save(self, status: TableStatus) -> None:
        for square in self._ready(status.camera):
            card = self._bare[square]
            if self._trainer.take_sheets(status.camera, square, card.sheets, card.patch, card.rotation):
                self._wanted.remove(card.sheets)
                del self._bare[square]

    def view(self, status: TableStatus) -> Json:
        ask = Message("setup.lay-sheets" if self._bare else "setup.lay-any", left=len(self._wanted))
        plan = {square: card.face for square, card in self._bare.items()}
        sheets = {square: card.sheets for square, card in self._bare.items()}
        problems = {square: self._trainer.objection(status.camera, square) for square in plan}
        return board_view(ask, self._map, plan, self._ready(status.camera), problems, sheets)

    def _ready(self, camera: CameraState | None) -> list[Square]:
        """Returns the squares that have been touched since they were asked for, and are still again."""
        return [
            square
            for square, card in self._bare.items()
            if camera and camera.still_since.get(square) not in (None, card.still_since)
            if not self._trainer.objection(camera, square)
        ]
