"""This module gives each cloud card's face as the kit prints it, in pixels for the camera."""

from functools import cache

from companion.drawing.palette import SKY
from companion.drawing.raster import raster
from companion.games.wizard.art import clouds
from companion.games.wizard.rules.cards import Face
from vision.pictures import Picture

FACE_PIXELS = 128


@cache
def face_picture(face: Face, sky: str = SKY) -> Picture:
    return raster(clouds.card(face, sky=sky), FACE_PIXELS)
