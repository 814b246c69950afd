"""Paints random textures, motifs, roads and regions, of which the art of invented games is made."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

from vision.features import Floats
from vision.pictures import Picture, resized
from vision.pose import Pose

Chance: TypeAlias = np.random.Generator
Colour: TypeAlias = tuple[float, ...]
Sprite: TypeAlias = Picture
"""A sprite has a fourth channel, by which its colours are already multiplied."""

SIDE = 128
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abdegkpq&?+あかさたなぬめはほ雲城竜道星魔東西南北中一二三"
_EDGES = (0.5, 1 + 0.5j, 0.5 + 1j, 0.5j)


class ArtStyle(NamedTuple):
    """An ArtStyle is the palette and the line that all of one invented game's art shares."""

    palette: list[Colour]
    ink: Colour
    line: int  # the width of outlines
    roughness: float  # 0 for flat print

    @classmethod
    def random(cls, chance: Chance, roughness: float) -> "ArtStyle":
        ink = tuple(chance.uniform(0, 90, 3)) if chance.random() < 0.85 else any_colour(chance)
        return cls([any_colour(chance) for _ in range(6)], ink, int(chance.integers(3)), roughness)

    def colour(self, chance: Chance) -> Colour:
        return self.palette[chance.integers(len(self.palette))]


def any_colour(chance: Chance) -> Colour:
    if chance.random() < 0.15:
        return tuple(chance.uniform(200, 245) + chance.uniform(-12, 10, 3))
    vivid, grey = chance.uniform(0, 255, 3), chance.uniform(40, 240)
    return tuple((grey + (vivid - grey) * chance.uniform(0.2, 1.3)).clip(8, 250))


def clouds(chance: Chance, side: int, across: int, down: int | None = None, channels: int = 1) -> Floats:
    """Returns smooth noise of about unit strength, with so many bumps across and down."""
    knots = chance.standard_normal(((down or across) + 1, across + 1, channels), np.float32)
    smooth = cv2.resize(knots, (side, side), interpolation=cv2.INTER_CUBIC)
    return np.asarray(smooth, np.float32).reshape(side, side, channels)


def as_picture(values: ArrayLike) -> Picture:
    return np.asarray(np.clip(values, 0, 255), np.uint8)


def texture(chance: Chance, colour: Colour, roughness: float, side: int = SIDE) -> Picture:
    if not roughness:
        return np.full((side, side, 3), colour, np.uint8)
    shade = sum(clouds(chance, side, bumps) * chance.uniform(0.2, 1) for bumps in (3, 9, 24, 60))
    picture = as_picture(
        np.array(colour, np.float32) + roughness * (shade + 0.4 * clouds(chance, side, 5, channels=3))
    )
    for _ in range(chance.integers(round(4 * roughness) + 1)):
        speck = np.multiply(colour, chance.uniform(0.4, 0.9)).tolist()
        start = chance.integers(side, size=2)
        cv2.line(picture, start.tolist(), (start + chance.integers(-1, 2, 2)).tolist(), speck, 1, cv2.LINE_AA)
    return picture


def clear(side: int = SIDE) -> Sprite:
    return np.zeros((side, side, 4), np.uint8)


def cut_to(picture: Picture, mask: Picture) -> Sprite:
    return np.asarray(cv2.cvtColor(np.dstack([picture[..., :3], mask]), cv2.COLOR_RGBA2mRGBA), np.uint8)


def over(under: Picture, sprite: Sprite) -> Picture:
    channels = under.shape[2]
    kept = cv2.multiply(under, cv2.merge([255 - sprite[..., 3]] * channels), scale=1 / 255)
    return np.asarray(cv2.add(kept, np.ascontiguousarray(sprite[..., :channels])), np.uint8)


def placed(sprite: Sprite, pose: Pose, side: int = SIDE) -> Sprite:
    """Draws a sprite at a pose on a clear square."""
    small = resized(sprite, *[min(len(sprite), max(2, round(1.2 * side * abs(pose.scale))))] * 2)
    return pose.inverse().cut(small, side, cv2.BORDER_CONSTANT)


def anywhere(chance: Chance, reach: float) -> complex:
    return complex(*chance.uniform(-reach, reach, 2))


def any_angle(chance: Chance, degrees: float = 180) -> complex:
    return complex(np.exp(1j * np.radians(chance.uniform(-degrees, degrees))))


def pixels(points: ArrayLike, side: int) -> NDArray[np.int32]:
    """Converts complex points, from 0 to 1 each way, to the form in which OpenCV draws them."""
    scaled = np.asarray(points) * side
    return np.rint([scaled.real, scaled.imag]).T.astype(np.int32)


def outline(chance: Chance) -> NDArray[np.complex128]:
    """Returns a polygon, star, disc or blob that fits in a circle of radius 1."""
    kind, corners = chance.integers(4), int(chance.integers(3, 9))
    angles = np.arange(count := (corners, 2 * corners, 32, 32)[kind]) * 2 * np.pi / count
    waves = sum(chance.uniform(0, 0.25) * np.sin(n * angles + chance.uniform(0, 7)) for n in (1, 2, 3, 5))
    radii = (1, np.where(np.arange(count) % 2, chance.uniform(0.35, 0.7), 1), 1, np.exp(waves))[kind]
    return np.asarray(radii * np.exp(1j * angles) * any_angle(chance) / np.max(radii), np.complex128)


def motif(chance: Chance, style: ArtStyle) -> Sprite:
    """Paints an emblem, a letter on one, or a heap of small shapes such as houses or animals."""
    sprite, heap = clear(64), chance.random() < (0.6 if style.roughness else 0.15)
    for number in range(chance.integers(3, 14) if heap else chance.integers(1, 5)):
        size = chance.uniform(0.08, 0.22) if heap else chance.uniform(0.1, 0.33) if number else 0.47
        points = [pixels(outline(chance) * size + anywhere(chance, 0.47 - size) + 0.5 + 0.5j, 64)]
        cv2.fillPoly(sprite, points, (*style.colour(chance), 255), cv2.LINE_AA)
        if style.line:
            cv2.polylines(sprite, points, True, (*style.ink, 255), style.line, cv2.LINE_AA)
    if chance.random() < 0.15:
        sprite = over(sprite, placed(letter(chance, style.ink), Pose(0.7), 64))
    return sprite


def letter(chance: Chance, colour: Colour) -> Sprite:
    mask = Image.new("L", (SIDE, SIDE))
    text, font = (
        _LETTERS[chance.integers(len(_LETTERS))],
        _font("Bold" if chance.random() < 0.6 else "Regular"),
    )
    ImageDraw.Draw(mask).text((SIDE / 2, SIDE * 0.46), text, 255, font, anchor="mm")
    return cut_to(np.full((SIDE, SIDE, 3), colour, np.uint8), np.asarray(mask))


def roads(chance: Chance, style: ArtStyle, width: float, wiggle: float) -> Sprite:
    """Paints roads from one to four of the edges to the middle."""
    along, lines = np.linspace(0, 1, 16), []
    for edge in chance.permutation(_EDGES)[: chance.choice([1, 2, 2, 2, 3, 4])]:
        sway = wiggle * np.sin(np.pi * along) * np.sin(chance.uniform(2, 9) * along + chance.uniform(0, 7))
        lines.append(pixels(edge + (0.5 + 0.5j - edge) * (along + 1j * sway), SIDE))
    sprite, thickness = clear(), max(2, round(width * SIDE))
    cv2.polylines(sprite, lines, False, (*style.ink, 255), thickness + 2 * style.line, cv2.LINE_AA)
    cv2.polylines(sprite, lines, False, (*style.palette[1], 255), thickness, cv2.LINE_AA)
    return sprite


def region(chance: Chance, style: ArtStyle, ornaments: list[Sprite]) -> Sprite:
    """Paints a town, wood or lake that reaches in from some of the edges, with a border and ornaments."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for edge in chance.permutation(_EDGES)[: chance.integers(1, 5)]:
        centre = edge + (edge - 0.5 - 0.5j) * chance.uniform(-0.2, 0.8)
        ring = np.exp(2j * np.pi * np.arange(24) / 24) * chance.uniform(0.52, 0.62, 24)
        cv2.fillPoly(mask, [pixels(centre + ring, SIDE)], (255,))
    picture = texture(chance, style.palette[2], style.roughness)
    border = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((chance.integers(2, 14),) * 2, np.uint8))
    picture = over(
        picture, cut_to(texture(chance, style.palette[3], 3 * style.roughness), as_picture(border))
    )
    for _ in range(chance.integers(8)):
        pose = Pose(chance.uniform(0.1, 0.35) * any_angle(chance), anywhere(chance, 0.4))
        picture = over(picture, placed(ornaments[chance.integers(len(ornaments))], pose))
    return cut_to(picture, mask)


@cache
def _font(weight: str) -> ImageFont.FreeTypeFont:
    path = files(f"noto_cjk_sans_jp_{weight.lower()}") / f"NotoSansCJKjp-{weight}.otf"
    return ImageFont.truetype(str(path), SIDE * 0.95)
