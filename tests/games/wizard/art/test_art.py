from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.drawing.palette import SKY, WHITE
from companion.drawing.raster import raster
from companion.games.wizard.art import clouds, emblems
from companion.games.wizard.art.expected import kit_faces, kit_sheets
from companion.games.wizard.art.printed_faces import face_picture
from companion.games.wizard.rules.cards import SHAPES, STACKS, Face, rotated
from companion.games.wizard.rules.edition import default_edition
from tests.support.paper import difference
from vision.board import BoardReader
from vision.grid import MARGIN, SQUARE, Grid

both_skies = pytest.mark.parametrize("sky", [SKY, WHITE], ids=["full", "compact"])


def lying(picture, degrees):
    return np.rot90(picture, -degrees // 90).copy()


@both_skies
def test_whatever_differs_in_play_differs_in_grey(sky):
    pictures = [
        ((face, rotated(SHAPES[face.shape], degrees)), lying(face_picture(face, sky), degrees))
        for face in default_edition().deck
        for degrees in (0, 90, 180, 270)
    ]
    for (one, picture), (other, other_picture) in combinations(pictures, 2):
        # One star, the least that two cards can differ by, covers about a fortieth of a card.
        least = 0.015 if one[1] == other[1] else 0.04
        assert one == other or difference(picture, other_picture) > least, (one, other)


def test_marks_differ_in_grey_from_across_the_table():
    # Sixteen dots across a 27 mm mark is coarser than ordinary sight at three metres.
    far = {mark: cv2.resize(raster(art, 16), (64, 64)) for mark, art in emblems.MARKS.items()}
    for one, other in combinations(far, 2):
        assert difference(far[one], far[other]) > 0.3, (one, other)


def test_every_stack_of_sheets_looks_different():
    pictures = [raster(clouds.card(Face("cross"), stack), 192)[:64, -64:] for stack in STACKS]
    assert min(difference(*pair) for pair in combinations(pictures, 2)) > 0.1


@both_skies
def test_sheets_hide_no_road_or_mark_and_the_card_is_still_read(sky):
    deck = default_edition().deck
    reader = BoardReader(kit_faces(deck), kit_sheets(), lambda _: ())
    grid = Grid(1, 1, (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * SQUARE + MARGIN - 0.5).tolist())
    for number, face in enumerate(deck):
        bare = raster(clouds.card(face, sky=sky), 100)
        corner = bare[2:33, 67:98].astype(int)
        assert (np.ptp(corner, axis=2) > 110).sum() == 0  # only sky, cloud and its thin outline are this dull
        stack = STACKS[1 + number % 5]
        covered = lying(raster(clouds.card(face, stack, sky), SQUARE), 90)
        photo = np.pad(covered, ((MARGIN,) * 2, (MARGIN,) * 2, (0, 0)), constant_values=230)
        # A plain cross looks the same every way round, so its sheet could be lying on a star.
        named = face.name if face == Face("cross") else None
        [found] = reader.read(photo, grid, {(0, 0): named}).squares.values()
        assert (found.face, found.sheets) == (face.name, stack)
        assert rotated(SHAPES[face.shape], found.rotation) == rotated(SHAPES[face.shape], 90), face
