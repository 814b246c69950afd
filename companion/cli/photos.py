"""`read`: which cards lie in a photo, and how each is turned."""

from collections.abc import Collection, Mapping
from pathlib import Path

from companion import files
from companion.cli.answers import Answer
from companion.cli.scene import Scene
from companion.games.errors import BadInput
from companion.games.message import Json, Message, printable, quoted
from companion.games.schema import parse
from companion.games.wizard.map import CASTLE, SPACE, START, Square, column_and_row, square_at
from companion.kit.expected import kit_blanks, kit_sheets
from companion.pictures import read_picture
from companion.text import say
from vision.cards import CardReader, Reading
from vision.covers import Sheets
from vision.faces import Face
from vision.grid import Grid
from vision.locate import locate
from vision.overlay import overlay
from vision.pictures import Picture, encode, is_grey, without_colour

MAX_PICTURE_BYTES = 100_000_000
MAX_FACES = 500
# On a board whose empty squares we do not know, one that is this much like a card is taken to hold one.
_LIKE_A_CARD = 0.6


def read_photo(photo: Path, face_folder: Path, scene_file: Path, overlay_file: Path | None = None) -> Answer:
    with files.in_file(scene_file):
        scene = parse(Scene, files.read_json(files.read_bytes(scene_file)))
        face_files = _pictures_in(face_folder)
        for name in (scene.cards or {}).values():
            if name not in face_files:  # looked up in the listing, so that no name leads out of the folder
                missing = BadInput(
                    "input.scene.no-face", face=quoted(f"{name}.png"), folder=printable(str(face_folder))
                )
                raise missing.at("cards")
    picture = _load(photo)
    with files.in_file(photo):
        grid = scene.grid or _found(picture, scene)
    readings = _read(picture, grid, scene.cards, face_folder) if scene.cards != {} else {}
    if overlay_file:
        with files.in_file(overlay_file):
            suffix = ".jpg" if overlay_file.suffix.lower() in (".jpg", ".jpeg") else ".png"
            by_place = {column_and_row(square): reading for square, reading in readings.items()}
            files.write_bytes(overlay_file, encode(overlay(picture, grid, by_place), suffix))
    answer = {
        square: _in_json(reading, (scene.cards or {}).get(square)) for square, reading in readings.items()
    }
    return Answer(answer, [_in_words(*item) for item in answer.items()] or [say("report.no-cards")])


def _found(picture: Picture, scene: Scene) -> Grid:
    grid, markers = locate(picture, scene.columns, scene.rows)
    if grid is None:
        raise BadInput("input.picture.no-board", markers=len(markers), columns=scene.columns, rows=scene.rows)
    return grid


def _read(
    picture: Picture, grid: Grid, named: Mapping[Square, str] | None, folder: Path
) -> dict[Square, Reading]:
    faces, sheets = _load_faces(folder), _load_sheets(folder / "sheets") or kit_sheets()
    # Colour is evidence only if both sides have it.
    if colourless := is_grey(picture) or all(is_grey(face.picture) for face in faces):
        picture = without_colour(picture)
        faces = [face._replace(picture=without_colour(face.picture)) for face in faces]
        sheets = [stack._replace(picture=without_colour(stack.picture)) for stack in sheets]
    reader = CardReader(faces, sheets)
    if named is not None:
        return {at: reader.read(grid.patch(picture, *column_and_row(at)), name) for at, name in named.items()}
    readings = {}
    for place in grid.places:
        blanks = kit_blanks(square := square_at(*place), (SPACE, START, CASTLE), colourless)
        readings[square] = reader.read(grid.patch(picture, *place), blanks=blanks)
    return {
        square: reading for square, reading in readings.items() if _is_occupied(reading, readings.values())
    }


def _is_occupied(reading: Reading, every: Collection[Reading]) -> bool:
    knows_the_board = sum(other.empty for other in every) >= 3
    return not reading.empty and (knows_the_board or reading.sure or reading.match > _LIKE_A_CARD)


def _in_json(reading: Reading, named: str | None) -> Json:
    found: Json = {"face": named or reading.face, "turn": reading.turn}
    if reading.sheets or (reading.sheets is None and reading.face and not named):
        found["sheets"] = reading.sheets and list(reading.sheets)
    return found


def _in_words(square: Square, found: Json) -> str:
    if found["face"] is None:
        card = Message("report.unknown", square=square)
    elif found["turn"] is None:
        card = Message("report.unsure", square=square, face=printable(found["face"]))
    else:
        card = Message("report.turned", square=square, face=printable(found["face"]), turn=found["turn"])
    if sheets := found.get("sheets"):
        return say("report.under", card=card, sheets=tuple(map(printable, sheets)))
    return say("report.under-something" if "sheets" in found else "report.bare", card=card)


def _pictures_in(folder: Path) -> dict[str, Path]:
    return {
        path.stem: path for path in sorted(folder.glob("*.[pP][nN][gG]")) if not path.name.startswith("._")
    }


def _load_faces(folder: Path) -> list[Face]:
    paths = _pictures_in(folder)
    if not 0 < len(paths) <= MAX_FACES:
        raise BadInput("input.scene.faces", count=len(paths), limit=MAX_FACES).at(printable(str(folder)))
    return [Face(name, _load(path)) for name, path in paths.items()]


def _load_sheets(folder: Path) -> list[Sheets]:
    return [Sheets(tuple(name.split("+")), _load(path, True)) for name, path in _pictures_in(folder).items()]


def _load(path: Path, keep_alpha: bool = False) -> Picture:
    with files.in_file(path):
        return read_picture(files.read_bytes(path, MAX_PICTURE_BYTES), keep_alpha)
