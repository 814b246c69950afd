"""This module gives the box's pictures as a table holds them once they are taught."""

from functools import cache

import numpy as np

from companion.games.wizard.rules.cards import Card
from companion.games.wizard.taught_pictures import taught_face
from companion.squares import square_at
from companion.storage.calibration import Taught
from tests.support.shop_box import art
from tests.support.shop_box.contents import DECK
from tests.support.shop_box.photos import HEIGHT, WIDTH, empty_board
from vision.decoding import decode
from vision.grid import Grid
from vision.pictures import encode, resized


def squares_in(picture, grid):
    return {place: grid.view(picture, *place, 1, 100) for place in grid.places}


@cache
def empty_squares():
    photo = empty_board()
    return squares_in(decode(photo.jpeg), Grid(8, 6, np.multiply(photo.corners, (WIDTH, HEIGHT))))


def taught_squares():
    return [Taught("square", square_at(*place), encode(it, ".png")) for place, it in empty_squares().items()]


@cache
def taught_faces():
    """Returns the plain cards, and those with one star."""
    return [
        taught_face(resized(art.card(face)[..., :3], 128, 128), Card(art.printed_roads(face), face.marks))
        for face in DECK
        if face.marks in ((), ("star",))
    ]
