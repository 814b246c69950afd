"""Teaching the camera a boxed set: the empty board, then the cards, then the sheets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.rules.cards import STACKS, Face
from companion.games.wizard.rules.edition import Edition
from companion.setup.task import Task, boardful
from companion.squares import Square

if TYPE_CHECKING:
    from companion.sensing.camera.pupil import Pupil
    from vision.pictures import Picture

_LEARNT = Message("setup.learnt")


class EmptyBoardLesson(Task):
    def __init__(self, pupil: "Pupil", edition: Edition) -> None:
        self._pupil, self._map, self._done = pupil, edition.map, False

    @property
    def outcome(self) -> Message | None:
        return _LEARNT if self._done else None

    def save(self) -> None:
        self._done = self._pupil.take_squares(list(self._map.kinds))

    def view(self) -> Json:
        glances = {square: self._pupil.glance(square) for square in self._map.spaces}
        still = list(glances) if all(glances.values()) else []
        cards = {
            square: Message("setup.stray") for square, glance in glances.items() if glance and glance.face
        }
        return boardful(
            Message("setup.clear"), self._map, dict.fromkeys(glances), [] if cards else still, cards
        )


class CardLesson(Task):
    """One card of each face that has no picture yet."""

    def __init__(self, pupil: "Pupil", edition: Edition) -> None:
        self._pupil, self._edition = pupil, edition
        self._left_over: set[Square] = set()
        self._new_plan()

    @property
    def outcome(self) -> Message | None:
        return None if self._plan else _LEARNT

    def sense(self, taps: Sequence[bytes], now: float) -> None:
        self._left_over = {
            at for at in self._left_over if not ((glance := self._pupil.glance(at)) and glance.empty)
        }

    def save(self) -> None:
        if self._pupil.take({square: self._plan[square] for square in self._ready()}):
            self._new_plan()

    def view(self) -> Json:
        ask = Message("setup.lay-upright", left=len(self._wanted))
        return boardful(
            ask, self._edition.map, self._plan, self._ready(), {at: self._problem(at) for at in self._plan}
        )

    def _new_plan(self) -> None:
        known, spaces = self._pupil.knows("face"), self._edition.map.spaces
        self._wanted = [face for face in self._edition.deck if face.name not in known]
        self._plan = dict(zip(spaces, self._wanted, strict=False))
        self._left_over = set(spaces)  # until each is seen to be empty

    def _ready(self) -> list[Square]:
        return [square for square in self._plan if self._pupil.sees(square) and not self._problem(square)]

    def _problem(self, square: Square) -> Message | None:
        left_over = square in self._left_over and self._pupil.sees(square)
        return self._pupil.objection(square) or (Message("setup.left-over") if left_over else None)


class _Bearer(NamedTuple):
    """A card on which sheets are to be laid, as it was without them."""

    sheets: tuple[str, ...]
    face: Face
    turn: int
    patch: "Picture"
    still_since: float


class SheetLesson(Task):
    def __init__(self, pupil: "Pupil", edition: Edition) -> None:
        self._pupil, self._map = pupil, edition.map
        in_box, known = set(edition.spell_deck.elements()), pupil.knows("sheets")
        self._wanted = [
            stack for stack in STACKS if stack and set(stack) <= in_box and "+".join(stack) not in known
        ]
        self._bearers: dict[Square, _Bearer] = {}
        self._used: set[Square] = set()

    @property
    def outcome(self) -> Message | None:
        return None if self._wanted else _LEARNT

    def sense(self, taps: Sequence[bytes], now: float) -> None:
        for square in self._map.spaces:
            glance = self._pupil.glance(square)
            if glance and glance.empty:
                self._bearers.pop(square, None)
                self._used.discard(square)
            asked = [bearer.sheets for bearer in self._bearers.values()]
            stack = next((stack for stack in self._wanted if stack not in asked), None)
            if not (stack and glance and glance.face and glance.sheets == ()) or square in self._used:
                continue
            if (patch := self._pupil.patch(square)) is not None:
                self._bearers[square] = _Bearer(
                    stack, glance.face, glance.turn or 0, patch, glance.still_since
                )
                self._used.add(square)

    def save(self) -> None:
        # Decided first, since each new picture has the camera look at the board afresh.
        for square, bearer in [(square, self._bearers[square]) for square in self._ready()]:
            if self._pupil.take_sheets(square, bearer.sheets, bearer.patch, bearer.turn):
                self._wanted.remove(bearer.sheets)
                del self._bearers[square]

    def view(self) -> Json:
        ask = Message("setup.lay-sheets" if self._bearers else "setup.lay-any", left=len(self._wanted))
        plan = {square: bearer.face for square, bearer in self._bearers.items()}
        sheets = {square: bearer.sheets for square, bearer in self._bearers.items()}
        return boardful(
            ask, self._map, plan, self._ready(), {at: self._pupil.objection(at) for at in plan}, sheets
        )

    def _ready(self) -> list[Square]:
        return [
            square
            for square, bearer in self._bearers.items()
            if (glance := self._pupil.glance(square))
            and glance.still_since != bearer.still_since
            and not self._pupil.objection(square)
        ]
