"""Renders the printed kit's pieces as the pictures that the camera compares with what it sees."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.drawing.palette import HAZE, NIGHT, SKY, WHITE
from companion.drawing.raster import raster
from companion.drawing.vector import Shape, box
from companion.games.wizard.art import clouds
from companion.games.wizard.art.printed_faces import FACE_PIXELS, face_picture
from companion.games.wizard.rules import cards
from companion.games.wizard.rules.map import CASTLE, START
from companion.squares import Square
from vision.pictures import Picture
from vision.sheets import Sheets
from vision.templates import FacePicture

_MM_A_POINT = 25.4 / 72


def kit_faces(deck: Iterable[cards.Face]) -> list[FacePicture]:
    """Returns each face as in the full kit, and as in the compact one, which is printed on white."""
    return [as_seen(face, face_picture(face, sky)) for face in deck for sky in (SKY, WHITE)]


def as_seen(face: cards.Face, picture: Picture) -> FacePicture:
    """Labels a picture of a face. Rotations that give the same roads need not be told apart."""
    return FacePicture(face.name, picture, period=90 * len(cards.ROTATIONS[face.shape]))


@cache
def kit_sheets() -> list[Sheets]:
    return [Sheets(stack, _sheets_picture(stack)) for stack in cards.STACKS if stack]


def kit_blanks(square: Square, kinds: Iterable[str]) -> list[Picture]:
    """Returns what an empty square of the board looks like, in the full and the compact kit."""
    return [square_picture(square, kind, sky) for kind in kinds for sky in (HAZE, WHITE)]


def _sheets_picture(sheets: tuple[str, ...]) -> Picture:
    """Draws a stack of sheets in its corner of a card-sized picture that is otherwise transparent."""
    drawing = clouds.sheets_in_place(sheets)
    on_white = raster(drawing, FACE_PIXELS).astype(float)
    on_black = raster([Shape(box(-1, -1, 101, 101), "#000000"), *drawing], FACE_PIXELS).astype(float)
    alpha = 1 - (on_white - on_black).mean(axis=2, keepdims=True) / 255
    return np.asarray(np.dstack([on_black / np.maximum(alpha, 1e-3), 255 * alpha]).clip(0, 255), np.uint8)


def square_picture(square: Square, kind: str, sky: str = HAZE) -> Picture:
    """Draws a square of the board, with nothing on it."""
    if kind in (START, CASTLE):
        return _ground(kind, sky)
    picture = Image.fromarray(_ground(kind, sky)[..., ::-1])
    ImageDraw.Draw(picture).text((FACE_PIXELS / 2, FACE_PIXELS * 0.555), square, NIGHT, _font(), anchor="ms")
    return np.ascontiguousarray(np.asarray(picture)[..., ::-1])


@cache
def _ground(kind: str, sky: str) -> Picture:
    return raster({START: clouds.start, CASTLE: clouds.castle}.get(kind, clouds.space)(sky), FACE_PIXELS)


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"
    return ImageFont.truetype(str(path), FACE_PIXELS / 3 * _MM_A_POINT)
