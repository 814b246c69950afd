"""`read`: how each named card is turned in a photo."""

from pathlib import Path
from string import ascii_lowercase
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StrictInt, StrictStr

from companion import files
from companion.cli.answers import Answer
from companion.games.errors import BadInput
from companion.games.message import printable, quoted
from companion.games.schema import Model, parse
from companion.games.wizard.map import by_square, square_at
from companion.text import say
from vision import pictures
from vision.grid import BadCorners, Grid
from vision.turns import Face

MAX_PICTURE_BYTES = 100_000_000

Side = Annotated[StrictInt, Field(ge=1, le=len(ascii_lowercase))]
Pixel = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-100_000, le=100_000)]


class Scene(Model):
    model_config = ConfigDict(extra="ignore")

    columns: Side
    rows: Side
    corners: tuple[tuple[Pixel, Pixel], ...] | None = None
    cards: Annotated[dict[StrictStr, StrictStr], AfterValidator(by_square)] | None = None

    def grid(self) -> Grid:
        if self.corners is None:
            raise BadInput("input.scene.not-yet").at("corners")
        try:
            return Grid(self.columns, self.rows, self.corners)
        except BadCorners:
            raise BadInput("input.picture.corners").at("corners") from None

    def named_cards(self) -> dict[tuple[int, int], str]:
        """The name of the face on each column and row."""
        if self.cards is None:
            raise BadInput("input.scene.not-yet").at("cards")
        places = {square_at(x, y): (x, y) for x in range(self.columns) for y in range(self.rows)}
        for square in self.cards:
            if square not in places:
                raise BadInput("input.scene.square", square=quoted(square)).at("cards")
        return {places[square]: face for square, face in self.cards.items()}


def read_photo(photo: Path, face_folder: Path, scene_file: Path) -> Answer:
    with files.in_file(scene_file):
        scene = parse(Scene, files.read_json(files.read_bytes(scene_file)))
        grid, cards = scene.grid(), scene.named_cards()
        face_files = {name: _face_file(face_folder, name) for name in cards.values()}
    faces = {name: Face(_load(path)) for name, path in face_files.items()}
    picture = _load(photo)
    answer, report = {}, []
    for place, name in cards.items():
        square, turn = square_at(*place), faces[name].turn_in(grid.square(picture, *place))
        answer[square] = {"face": name, "turn": turn}
        if turn is None:
            report.append(say("report.unsure", square=square, face=printable(name)))
        else:
            report.append(say("report.turned", square=square, face=printable(name), turn=turn))
    return Answer(answer, report)


def _face_file(folder: Path, name: str) -> Path:
    # Looked up in the listing, so that a name can never lead out of the folder.
    for path in folder.glob("*.[pP][nN][gG]"):
        if path.stem == name:
            return path
    raise BadInput("input.scene.no-face", face=quoted(f"{name}.png"), folder=printable(str(folder))).at(
        "cards"
    )


def _load(path: Path) -> pictures.Picture:
    with files.in_file(path):
        try:
            return pictures.decode(files.read_bytes(path, MAX_PICTURE_BYTES))
        except pictures.PictureTooLarge:
            raise BadInput("input.picture.too-large", limit=pictures.MAX_PIXELS // 1_000_000) from None
        except pictures.NotAPicture:
            raise BadInput("input.picture.not-one") from None
