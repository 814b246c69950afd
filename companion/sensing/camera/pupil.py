"""The camera as it is taught a boxed set: it takes its own pictures of squares, faces and sheets."""

from collections.abc import Mapping

import numpy as np

from companion.games.base.message import Message
from companion.games.wizard.art.expected import as_seen
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.sensing.camera.eye import Eye
from companion.sensing.camera.glance import Glance
from companion.squares import Square
from companion.storage.calibration import Calibration, Taught
from vision import learn
from vision.decoding import decode
from vision.pictures import Picture, encode


class Pupil:
    def __init__(self, eye: Eye, calibration: Calibration, edition: Edition) -> None:
        self._eye, self._calibration = eye, calibration
        self._card_size = edition.card_mm / edition.pitch_mm
        self._objections: dict[Square, tuple[Message, float]] = {}

    def knows(self, kind: str) -> set[str]:
        return {it.name for it in self._calibration.taught if it.kind == kind}

    def glance(self, square: Square) -> Glance | None:
        """None while the square is moving, or the board cannot be seen."""
        return self._eye.glance(square)

    def patch(self, square: Square) -> Picture | None:
        return self._eye.sight.patch(square) if self._eye.sight else None

    def sees(self, square: Square) -> bool:
        """Whether something lies still there."""
        return (glance := self.glance(square)) is not None and not glance.empty

    def objection(self, square: Square) -> Message | None:
        """It stands until the square is touched."""
        why, about = self._objections.get(square, (None, None))
        return why if (glance := self.glance(square)) and glance.still_since == about else None

    def take_squares(self, squares: list[Square]) -> bool:
        patches = {square: patch for square in squares if (patch := self.patch(square)) is not None}
        if len(patches) < len(squares):
            return False
        others = [it for it in self._calibration.taught if it.kind != "square"]
        pictures = [
            Taught("square", square, encode(learn.square_of(it), ".png")) for square, it in patches.items()
        ]
        self._calibration.replace_pictures([*others, *pictures])
        return True

    def take(self, cards: Mapping[Square, Face]) -> list[Square]:
        """Pictures that are alike must be of one face and the same way up, or they are not kept."""
        patches = {square: patch for square in cards if (patch := self.patch(square)) is not None}
        cuts = {
            at: learn.cut_out(patch, learn.find_card(patch, self._card_size)) for at, patch in patches.items()
        }
        old = [
            as_seen(Face.named(it.name), decode(it.png))
            for it in self._calibration.taught
            if it.kind == "face"
        ]
        faces = [*old, *(as_seen(cards[square], cut) for square, cut in cuts.items())]
        squares: list[Square | None] = [*[None] * len(old), *cuts]
        refused, repeated = set(), set()
        for one, other, turn in learn.look_alikes(faces) if faces else ():
            if faces[one].name == faces[other].name and turn % faces[one].period == 0:
                repeated.add(squares[other])
                continue
            for index, twin in ((one, faces[other]), (other, faces[one])):
                if square := squares[index]:
                    refused.add(square)
                    key = "setup.turned-otherwise" if twin.name == faces[index].name else "setup.looks-like"
                    self._object(square, Message(key, card=Face.named(twin.name).in_words()))
        kept = [square for square in cuts if square not in refused]
        self._add(
            [Taught("face", cards[at].name, encode(cuts[at], ".png")) for at in kept if at not in repeated]
        )
        return kept

    def take_sheets(self, square: Square, sheets: tuple[str, ...], bare: Picture, turn: int) -> bool:
        """`bare` is the square's patch from before they were laid, and `turn` is that of the card in it."""
        covered = self.patch(square)
        picture = None if covered is None else learn.cut_out_sheets(bare, covered, self._card_size)
        if picture is None:
            self._object(square, Message("setup.no-sheet"))
            return False
        upright = np.ascontiguousarray(np.rot90(picture, turn // 90))
        self._add([Taught("sheets", "+".join(sheets), encode(upright, ".png"))])
        return True

    def _add(self, pictures: list[Taught]) -> None:
        if pictures:
            self._calibration.replace_pictures([*self._calibration.taught, *pictures])

    def _object(self, square: Square, why: Message) -> None:
        if glance := self.glance(square):
            self._objections[square] = why, glance.still_since
