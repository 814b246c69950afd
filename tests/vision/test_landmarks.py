import cv2
import numpy as np
import pytest

from tests.support.shop_box import art
from tests.support.shop_box.contents import BORDER, PITCH
from tests.support.shop_box.photos import HEIGHT, POSITION, WIDTH, board_photo, empty_board, sheets_photo
from tests.support.shop_box.taught import empty_squares, squares_in
from vision.decoding import decode
from vision.grid import Grid
from vision.landmarks import LandmarkLocator
from vision.locators import BoardLocator
from vision.pictures import resized


def error(grid, corners):
    return abs(grid.corners - corners).max() / grid.pixels_across(2, 2)


@pytest.mark.parametrize(("roll", "tilt", "mirrored"), [(120, 40, False), (0, 10, True)])
def test_a_taught_board_is_found_from_any_side_with_cards_on_it(roll, tilt, mirrored):
    photo = board_photo(POSITION, roll + 1, roll, tilt)
    picture, corners = decode(photo.jpeg), np.multiply(photo.corners, (WIDTH, HEIGHT))
    if mirrored:
        picture, corners = cv2.flip(picture, 1), abs(corners - (WIDTH, 0))
    grid = LandmarkLocator(8, 6, empty_squares())(picture, None)
    assert error(grid, corners) < 0.03
    assert LandmarkLocator(8, 6, empty_squares(), live=True)(picture, grid) is grid


def test_no_board_is_found_where_there_is_none():
    assert LandmarkLocator(8, 6, empty_squares())(decode(sheets_photo().jpeg), None) is None


def test_a_photo_from_another_place_is_not_read_by_corners_that_were_dragged_before():
    photo = board_photo(POSITION, 2, 180)
    locator = BoardLocator(8, 6, (empty_board().corners, 0), photos=True)
    locator.learn(empty_squares())
    assert error(locator(decode(photo.jpeg), None), np.multiply(photo.corners, (WIDTH, HEIGHT))) < 0.03
    assert locator.markers is None


def test_a_plain_board_is_found_only_while_its_castle_shows_the_way_round():
    """All its spaces are alike, and it is the same in a mirror."""
    edge, side = BORDER * art.SCALE, PITCH * art.SCALE

    def square(column, row):
        return resized(art.board()[edge + row * side :, edge + column * side :, :3][:side, :side], 100, 100)

    space, castle, cloud = square(2, 5), square(4, 2), square(3, 0)
    space = np.median([np.rot90(it, turns) for it in (space, space[::-1]) for turns in range(4)], axis=0)
    board = np.tile(space.astype(np.uint8), (5, 5, 1))
    board[200:300, 200:300] = np.hstack([castle[:, :50], castle[:, 49::-1]])
    corners = np.array([(0, 0), (500, 0), (500, 500), (0, 500)]) + 99.5
    table = np.pad(board, ((100, 100), (100, 100), (0, 0)), constant_values=90)
    taught = squares_in(table, upright := Grid(5, 5, corners))
    taught[1, 4] = cv2.circle(taught[1, 4], (50, 50), 48, (255, 255, 255), cv2.FILLED)  # a glare
    locator = LandmarkLocator(5, 5, taught)

    table[100:200, 300:600] = np.tile(cloud, (1, 3, 1))  # three cards
    turned = np.ascontiguousarray(np.rot90(table))
    assert error(locator(turned, None), np.roll(corners, 1, axis=0)) < 0.03
    turned[300:400, 300:400] = 150  # a hand
    assert locator(turned, upright) is None
