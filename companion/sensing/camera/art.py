"""Says what the camera expects to see: the pictures that it has been taught, or else the kit's."""

from collections.abc import Sequence

from companion.games.wizard.art.expected import as_seen, kit_blanks, kit_faces, kit_sheets
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import Edition
from companion.squares import square_at
from companion.storage.calibration import Taught
from vision.board import BoardReader
from vision.decoding import decode
from vision.grid import Place
from vision.pictures import Picture
from vision.sheets import Sheets


def board_reader(edition: Edition, taught: Sequence[Taught]) -> BoardReader:
    def own(kind: str) -> list[tuple[str, Picture]]:
        return [(it.name, decode(it.png, keep_alpha=kind == "sheets")) for it in taught if it.kind == kind]

    faces = [as_seen(Face.named(name), picture) for name, picture in own("face")]
    sheets = [Sheets(tuple(name.split("+")), picture) for name, picture in own("sheets")]
    if not faces:
        faces, sheets = kit_faces(edition.deck), kit_sheets()
    squares = dict(own("square"))

    def blanks(place: Place) -> list[Picture]:
        square = square_at(*place)
        return (
            [squares[square]] if square in squares else kit_blanks(square, edition.map.kinds.get(square, ""))
        )

    return BoardReader(faces, sheets, blanks)
