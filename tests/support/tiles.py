"""Paints tiles with other art than the kit's, on a bare table. None is drawn by the code that trains."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.games.wizard.rules.cards import SHAPES
from companion.squares import column_and_row
from tests.support.boxed import painted
from tests.support.frames import HEIGHT, PITCH, WIDTH, Conditions, corners_in_photo, paste, photograph
from tests.support.scoring import Case, Truth
from vision.grid import Grid, Lens
from vision.markers import BORDER

_ENDS = {"N": -1j, "E": 1, "S": 1j, "W": -1}
_PIPS = (0, -1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j)


class Tile(NamedTuple):
    """A Tile is one face of a set, as it was scanned and as it was printed."""

    scan: np.ndarray  # what the reader is given
    prints: list  # what lies on the table
    period: int = 360


def _point(place):
    return round(PITCH * (place.real + 0.5)), round(PITCH * (place.imag + 0.5))


def _scanned(chance, picture):
    """Returns a tile's scan, which is paler and yellower than the tile, and cut a little out of true."""
    miscut = cv2.getRotationMatrix2D((PITCH / 2,) * 2, chance.uniform(-1, 1), chance.uniform(1, 1.03))
    miscut[:, 2] += chance.uniform(-2.5, 2.5, 2)
    cut = cv2.warpAffine(picture, miscut, (PITCH, PITCH), borderMode=cv2.BORDER_REPLICATE)
    return (255 * (cut / 255) ** 0.75 * (0.85, 1, 1)).astype(np.uint8)


def meadows(seed):
    """Paints road tiles, named as cloud cards. A starred twin has a small flag, and each has two prints."""
    chance, tiles = np.random.default_rng(seed), {}
    grass = chance.uniform((40, 110, 60), (110, 170, 140))
    for shape, roads in SHAPES.items():
        sways, bushes = chance.uniform(-0.07, 0.07, 4), chance.uniform(-0.4, 0.4, (5, 2)) @ (1, 1j)
        for name in (shape, f"{shape}-star"):
            prints = [painted(chance, PITCH, grass, 7) for _ in range(2)]
            for picture in prints:
                for bush in bushes:
                    cv2.circle(picture, _point(bush), 6, (grass * 0.55).tolist(), cv2.FILLED, cv2.LINE_AA)
                along = np.linspace(0, 0.5, 12)
                ways = [
                    _ENDS[it] * (along + 1j * sway * np.sin(4 * np.pi * along))
                    for it, sway in zip(roads, sways, strict=False)
                ]
                for colour, width in (((50, 60, 70), 15), ((205, 220, 230), 11)):
                    cv2.polylines(
                        picture,
                        [np.array([*map(_point, it)]) for it in ways],
                        False,
                        colour,
                        width,
                        cv2.LINE_AA,
                    )
                if name != shape:
                    flag = np.array([_point(it - 0.3 - 0.3j) for it in (-0.07 - 0.07j, 0.09, -0.07 + 0.07j)])
                    cv2.fillPoly(picture, [flag], (50, 50, 200), cv2.LINE_AA)
            tiles[name] = Tile(_scanned(chance, prints[0]), prints)
    return tiles


def dominoes(seed):
    """Paints plain and nearly plain tiles: two colours, each with none to five pips."""
    chance, tiles = np.random.default_rng(seed), {}
    for colour, ground in (("ivory", (200, 225, 235)), ("red", (60, 70, 190))):
        for count in range(6):
            picture = painted(chance, PITCH, ground, 1)
            for pip in _PIPS[1 - count % 2 :][:count]:
                cv2.circle(picture, _point(0.26 * pip), 10, (35, 30, 30), cv2.FILLED, cv2.LINE_AA)
            tiles[f"{colour}-{count}"] = Tile(
                _scanned(chance, picture), [picture], 180 if count in (2, 3) else 90
            )
    return tiles


def on_table(laid, chance, size, conditions, grid=(7, 7)):
    """Photographs pictures that lie on squares of a grid. Returns the photo and the grid's corners."""
    side = round((max(*grid, 7) + 2 * BORDER) * PITCH)
    table = cv2.resize(
        painted(np.random.default_rng(0), side, (60, 95, 135), 9)[:, : side // 12], (side, side)
    )
    for square, (picture, rotation) in laid.items():
        slack = (1.02 - size) / 3
        centre = (np.add(column_and_row(square), chance.uniform(-slack, slack, 2)) + 0.5 + BORDER) * PITCH
        piece = cv2.resize(picture, (round(size * PITCH),) * 2, interpolation=cv2.INTER_AREA)
        paste(
            table, cv2.cvtColor(piece, cv2.COLOR_BGR2BGRA), centre, rotation + chance.uniform(-90, 90) * slack
        )
    return photograph(table, conditions), corners_in_photo(conditions, grid)


def tiles_case(tiles, seed, size):
    """Lays forty tiles in random light, and gives corners that are up to ten pixels off."""
    chance, laid, truths = np.random.default_rng(seed), {}, {}
    for square in chance.permutation([f"{column}{row}" for column in "abcdefg" for row in range(1, 8)])[:40]:
        name, rotation = str(chance.choice(list(tiles))), 90 * int(chance.integers(4))
        _, prints, period = tiles[name]
        laid[square] = prints[chance.integers(len(prints))], rotation
        answers = {(name, (rotation + it) % 360) for it in range(0, 360, period)}
        truths[column_and_row(square)] = Truth(name, answers, [it for it in tiles if it != name])
    photo, corners = on_table(laid, chance, size, replace(Conditions.random(chance), barrel=0))
    grid = Grid(7, 7, (corners + chance.uniform(-10, 10, (4, 2))).tolist(), Lens(WIDTH, HEIGHT))
    return Case(photo, grid, truths, rough=True)
