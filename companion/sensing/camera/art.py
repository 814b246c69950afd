"""What the camera expects to see: the pictures that it has been taught, or else the kit's."""

from collections.abc import Sequence

from companion.games.wizard.cards import Face
from companion.games.wizard.edition import Edition
from companion.games.wizard.map import Square
from companion.kit.expected import as_seen, kit_blanks, kit_faces, kit_sheets
from companion.table.equipment import Taught
from vision.blanks import Blank
from vision.cards import CardReader
from vision.covers import Sheets
from vision.pictures import Picture, decode, without_colour


class Art:
    def __init__(self, edition: Edition, taught: Sequence[Taught], colourless: bool) -> None:
        self.made_for = edition, taught, colourless

        def tinted(picture: Picture) -> Picture:
            return without_colour(picture) if colourless else picture

        def own(kind: str) -> list[tuple[str, Picture]]:
            return [
                (it.name, decode(it.png, keep_alpha=kind == "sheets")) for it in taught if it.kind == kind
            ]

        faces = [as_seen(Face.named(name), picture) for name, picture in own("face")]
        sheets = [Sheets(tuple(name.split("+")), picture) for name, picture in own("sheets")]
        if not faces:
            faces, sheets = kit_faces(edition.deck), kit_sheets()
        self.reader = CardReader(
            [face._replace(picture=tinted(face.picture)) for face in faces],
            [stack._replace(picture=tinted(stack.picture)) for stack in sheets],
        )
        squares = dict(own("square"))
        self.blanks: dict[Square, list[Blank]] = {
            square: [Blank(tinted(squares[square]))]
            if square in squares
            else kit_blanks(square, kind, colourless)
            for square, kind in edition.map.kinds.items()
        }
