"""These jobs work on a box's pictures. Each loads OpenCV in its own process, and not in the server."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.games.wizard.rules.cards import Card
from companion.squares import square_at
from companion.storage.calibration import Taught
from companion.web.photos import decoded

if TYPE_CHECKING:
    from companion.games.wizard.taught_pictures import Contradiction
    from vision.pictures import Picture

_BOARD_SIDE, _SHOT_SIDE = 2000, 900  # pixels

Points = Sequence[Sequence[float]]


class Rotated(NamedTuple):
    """A Rotated picture is a file, with the degrees by which it is to be rotated clockwise."""

    png: bytes
    rotation: int = 0

    def decode(self) -> "Picture":
        import numpy as np

        return np.ascontiguousarray(np.rot90(decoded(self.png), -self.rotation // 90))


def _reduced(photo: "Picture", side: int) -> bytes:
    """Returns a JPEG that is small enough to keep, and does not say where it was taken."""
    from vision.pictures import encode, within

    return encode(within(photo, side), ".jpg")


class ReduceBoard(NamedTuple):
    """This job makes the copy of the board's photo on which the corners are dragged."""

    data: bytes

    def run(self) -> bytes:
        return _reduced(decoded(self.data), _BOARD_SIDE)


class Straighten(NamedTuple):
    """This job gives the board's squares as one picture, or None if the corners do not frame a board."""

    data: bytes
    size: tuple[int, int]
    corners: Points

    def run(self) -> bytes | None:
        import cv2
        import numpy as np

        from vision.grid import SQUARE, BadCorners, Grid
        from vision.pictures import encode

        photo = decoded(self.data)
        corners = np.multiply(self.corners, photo.shape[1::-1])
        # Corners that run anticlockwise would mirror the map, and with it every road.
        if cv2.contourArea(corners.astype(np.float32), oriented=True) < 0:
            return None
        try:
            return encode(Grid(*self.size, corners.tolist()).straightened(photo, SQUARE), ".png")
        except BadCorners:
            return None


class FindCards(NamedTuple):
    """This job gives a small copy of a photo, and the picture and the outline of each card in it."""

    data: bytes

    def run(self) -> tuple[bytes, list[tuple[bytes, Points]]]:
        photo = decoded(self.data)
        from vision.loose_cards import find_cards
        from vision.pictures import encode

        return _reduced(photo, _SHOT_SIDE), [
            (encode(card.picture, ".png"), [[round(share, 3) for share in it] for it in card.corners])
            for card in find_cards(photo)
        ]


class GroupCards(NamedTuple):
    """This job gives groups of like cards. A member is a card's number, and its rotation from the first."""

    cards: Sequence[Rotated]

    def run(self) -> list[list[tuple[int, int]]]:
        from vision.grouping import group_cards

        groups = group_cards([it.decode() for it in self.cards])
        return [[(it.number, it.rotation) for it in group.members] for group in groups]


class GuessCards(NamedTuple):
    """This job guesses each card's roads and marks, given the answers for some of them."""

    cards: Sequence[Rotated]
    answers: Mapping[int, Card]

    def run(self) -> list[Card]:
        from companion.games.wizard.guessing import guess_cards

        return [guesses[0] for guesses in guess_cards([it.decode() for it in self.cards], self.answers)]


class FindSheets(NamedTuple):
    """This job gives the picture of each sheet in a photo, from left to right."""

    data: bytes
    faces: Sequence[Rotated]

    def run(self) -> list[bytes]:
        photo = decoded(self.data)
        from vision.loose_sheets import find_sheets
        from vision.pictures import encode

        return [encode(it.picture, ".png") for it in find_sheets(photo, [it.decode() for it in self.faces])]


class Teach(NamedTuple):
    """This job makes the pictures that the reader is taught, faces first, and finds those that seem wrong."""

    faces: Sequence[tuple[Rotated, Card]]
    sheets: Mapping[str, bytes]
    board: bytes | None  # straightened

    def run(self) -> tuple[list[Taught], list["Contradiction"]]:
        from companion.games.wizard.taught_pictures import contradictions, taught_face, taught_sheets
        from vision.decoding import decode

        faces = [taught_face(picture.decode(), card) for picture, card in self.faces]
        sheets = taught_sheets({name: decode(png, keep_alpha=True) for name, png in self.sheets.items()})
        return [*faces, *sheets, *self._empty_squares()], contradictions(faces)

    def _empty_squares(self) -> list[Taught]:
        import numpy as np

        from vision.grid import SQUARE
        from vision.pictures import encode

        if self.board is None:
            return []
        board = decoded(self.board)
        # Gaps are kept too. They help to find the board, and the editor may make one a space.
        return [
            Taught("square", square_at(column, row), encode(picture, ".png"))
            for row, strip in enumerate(np.vsplit(board, len(board) // SQUARE))
            for column, picture in enumerate(np.hsplit(strip, board.shape[1] // SQUARE))
        ]
