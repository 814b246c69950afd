"""This module takes the camera's own pictures of a boxed set's squares, faces and sheets."""

from collections.abc import Collection, Mapping

import numpy as np

from companion.games.base.message import Message
from companion.games.wizard.art.expected import as_seen
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.squares import Square
from companion.storage.calibration import BoxCalibration, Taught
from companion.tracking.camera_state import CameraState
from vision import learn
from vision.decoding import decode
from vision.pictures import Picture, encode


class TemplateTrainer:
    """A TemplateTrainer cuts pictures out of the camera's view, checks them, and stores them."""

    def __init__(self, box: BoxCalibration, edition: Edition) -> None:
        self.box = box
        self._card_size = edition.card_mm / edition.pitch_mm
        self._objections: dict[Square, tuple[Message, float]] = {}

    def objection(self, camera: CameraState | None, square: Square) -> Message | None:
        """Returns why a square's picture was not kept, until the square is touched."""
        why, about = self._objections.get(square, (None, None))
        return why if camera and camera.still_since.get(square) == about else None

    def take_squares(self, camera: CameraState | None, squares: Collection[Square]) -> bool:
        """Stores the pictures of empty squares if all are still, and says whether they were."""
        patches = _patches(camera, squares)
        if len(patches) < len(squares):
            return False
        pictures = [
            Taught("square", square, encode(learn.square_of(it), ".png")) for square, it in patches.items()
        ]
        self.box.change_pictures(pictures, drop=lambda it: it.kind == "square")
        return True

    def take_cards(self, camera: CameraState | None, cards: Mapping[Square, Face]) -> list[Square]:
        """Stores the pictures of cards, and returns their squares.

        Pictures that are alike must be of one face and the same way up, or they are not kept.
        """
        patches = _patches(camera, cards)
        cuts = {
            at: learn.cut_out(patch, learn.find_card(patch, self._card_size)) for at, patch in patches.items()
        }
        old = [as_seen(Face.named(it.name), decode(it.png)) for it in self.box.taught if it.kind == "face"]
        faces = [*old, *(as_seen(cards[square], cut) for square, cut in cuts.items())]
        squares: list[Square | None] = [*[None] * len(old), *cuts]
        refused, repeated = set(), set()
        for one, other, rotation in learn.look_alikes(faces) if faces else ():
            if faces[one].name == faces[other].name and rotation % faces[one].period == 0:
                repeated.add(squares[other])
                continue
            for index, twin in ((one, faces[other]), (other, faces[one])):
                if square := squares[index]:
                    refused.add(square)
                    key = "setup.turned-otherwise" if twin.name == faces[index].name else "setup.looks-like"
                    self._object(camera, square, Message(key, card=Face.named(twin.name).in_words()))
        kept = [square for square in cuts if square not in refused]
        self._add(
            [Taught("face", cards[at].name, encode(cuts[at], ".png")) for at in kept if at not in repeated]
        )
        return kept

    def take_sheets(
        self,
        camera: CameraState | None,
        square: Square,
        sheets: tuple[str, ...],
        bare: Picture,
        rotation: int,
    ) -> bool:
        """Stores what has been laid on a card since the picture `bare`, and says whether anything was."""
        covered = _patches(camera, [square]).get(square)
        picture = None if covered is None else learn.cut_out_sheets(bare, covered, self._card_size)
        if picture is None:
            self._object(camera, square, Message("setup.no-sheet"))
            return False
        upright = np.ascontiguousarray(np.rot90(picture, rotation // 90))
        self._add([Taught("sheets", "+".join(sheets), encode(upright, ".png"))])
        return True

    def _add(self, pictures: list[Taught]) -> None:
        if pictures:
            self.box.change_pictures(pictures)

    def _object(self, camera: CameraState | None, square: Square, why: Message) -> None:
        if camera and square in camera.still_since:
            self._objections[square] = why, camera.still_since[square]


def _patches(camera: CameraState | None, squares: Collection[Square]) -> dict[Square, Picture]:
    """Returns the pictures of those squares that are still."""
    return {at: patch for at in squares if camera and (patch := camera.patch(at)) is not None}
