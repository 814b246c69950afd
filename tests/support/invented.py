"""Invents boxes of cloud cards, each in a style of its own, and photographs their pieces loose on a table."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from companion.games.wizard.rules.cards import MARKS, SHAPES, Card, Face, rotated
from companion.squares import square_at
from tests.support.frames import paste
from training import paint
from training.camera import photographed
from training.paint import SIDE, ArtStyle, any_angle, any_colour, anywhere, over, placed
from vision.grid import Grid, Lens
from vision.pictures import resized
from vision.pose import Pose

_ENDS = {"N": -1j, "E": 1, "S": 1j, "W": -1}
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
_MARKINGS = (
    "", "star", "star-star", "heart", "thorn", "dragon", "mimic", "magic", "thorn-star", "heart-star",
    "dragon-star-star", "magic-star", "star-star-star",
)  # fmt: skip
_WIDTH, _HEIGHT = 1600, 1200


class Box(NamedTuple):
    """A Box is one invented set. Its pictures have a fourth channel."""

    faces: dict  # each face's picture, with its roads as in `SHAPES`
    deck: list
    sheets: dict


class Spread(NamedTuple):
    """A Spread is a photo of loose pieces, with the truth about it."""

    photo: np.ndarray
    corners: list  # of each piece, in pixels, clockwise from its own top left
    whole: list  # whether each is in full view


class MidGame(NamedTuple):
    """A MidGame is a photo of a board with no markers, with the truth about it."""

    photo: np.ndarray
    grid: Grid  # as it might be dragged by hand
    cards: dict


def _apart_from(chance, *others):
    """Picks a colour that a player could tell from the others."""
    while True:
        colour = any_colour(chance)
        if all(np.linalg.norm(np.subtract(colour, it)) > 85 for it in others):
            return colour


def _emblem(chance, style, colour):
    sprite, outline = paint.clear(64), [paint.pixels(paint.outline(chance) * 0.47 + 0.5 + 0.5j, 64)]
    cv2.fillPoly(sprite, outline, (*colour, 255), cv2.LINE_AA)
    if style.line:
        cv2.polylines(sprite, outline, True, (*style.ink, 255), style.line + 1, cv2.LINE_AA)
    return over(sprite, placed(paint.motif(chance, style), Pose(chance.choice([0.02, 0.4])), 64))


def invented_box(seed):
    """Invents about thirty kinds of card. In half of the boxes, no two kinds share a ground or a road."""
    chance = np.random.default_rng(seed)
    style = ArtStyle.random(chance, chance.choice([0, 3, 7]))
    ground = any_colour(chance)
    road = _apart_from(chance, ground)
    colours = [ground, road]
    for _ in MARKS:
        colours.append(_apart_from(chance, ground, road, *colours[-2:]))
    emblems = {mark: _emblem(chance, style, colour) for mark, colour in zip(MARKS, colours[2:], strict=True)}
    sizes = {mark: chance.uniform(0.15, 0.22 if mark == "star" else 0.32) for mark in MARKS}
    width, sway, puffy = chance.uniform(0.08, 0.32), chance.uniform(0, 0.05), chance.random() < 0.4
    frame, rounded = (chance.choice([0, 0, it]) for it in (4, 8))
    shared, in_a_row, central = chance.random(3) < 0.5
    outline = np.zeros((SIDE, SIDE), np.uint8)
    cv2.rectangle(outline, (rounded,) * 2, (SIDE - 1 - rounded,) * 2, 255, cv2.FILLED)
    outline = cv2.dilate(outline, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * rounded + 1,) * 2))

    def card(face):
        own = np.random.default_rng([seed, [*SHAPES].index(face.shape)]) if shared else chance
        picture, along = paint.texture(own, ground, style.roughness), np.linspace(0, 0.5, 9)
        ways = [
            _ENDS[side] * (along + 1j * own.uniform(-sway, sway) * np.sin(4 * np.pi * along))
            for side in SHAPES[face.shape]
        ]
        lines = [paint.pixels(it + 0.5 + 0.5j, SIDE) for it in ways]
        for colour, more in ((style.ink, 2 * style.line), (road, 0)):
            cv2.polylines(picture, lines, False, colour, round(width * SIDE) + more, cv2.LINE_AA)
        for point in np.concatenate(lines) if puffy else ():
            radius = round(width * SIDE * own.uniform(0.4, 0.65))
            cv2.circle(picture, (point + own.integers(-3, 4, 2)).tolist(), radius, road, -1, cv2.LINE_AA)
        if frame:
            cv2.rectangle(picture, (0, 0), (SIDE - 1,) * 2, (240, 240, 240), 2 * frame)
        free, layers = list(0.62 * _CORNERS[chance.permutation(4)]), []
        for number, mark in enumerate(face.marks):
            if mark == "star" and in_a_row:
                place = free[0] - np.sign(free[0].real) * sizes[mark] * (number - face.marks.index(mark))
            else:
                place = 0 if central and mark in MARKS[:3] else free.pop() + anywhere(chance, 0.02)
            layers.append(placed(emblems[mark], Pose(sizes[mark] * any_angle(chance, 10), place)))
        return np.dstack([reduce(over, layers, picture), outline])

    markings = [*_MARKINGS[:2], *chance.permutation(_MARKINGS[2:])[:7]]
    kinds = [Face.named(f"{shape}-{it}".strip("-")) for it in markings for shape in SHAPES]
    kinds = kinds[:8] + [kinds[it] for it in chance.permutation(range(8, len(kinds)))[:22]]
    deck = kinds + kinds[:8] * 2 + [kinds[it] for it in chance.integers(len(kinds), size=14)]
    sheets = _sheets(
        chance, ground, {"seal": emblems["magic"], "thorn": emblems["thorn"], "heart": emblems["heart"]}
    )
    return Box({face: card(face) for face in kinds}, [deck[it] for it in chance.permutation(60)], sheets)


def _sheets(chance, ground, emblems):
    """Paints square or round tokens, or clear film, of one size. That may be a whole card's."""
    side, form = round(SIDE * chance.choice([0.35, 0.5, 1])), chance.choice(["square", "round", "film"])

    def sheet(emblem):
        sprite, colour = paint.clear(), (*_apart_from(chance, ground), 255)
        if form == "square" or (form == "round" and side == SIDE):
            sprite[:] = colour
        elif form == "round":
            cv2.circle(sprite, (SIDE // 2,) * 2, SIDE // 2 - 1, colour, cv2.FILLED, cv2.LINE_AA)
        else:
            sprite[:] = 20
        sprite = over(sprite, placed(emblem, Pose(0.5 if side == SIDE else 0.8)))
        return cv2.cvtColor(resized(sprite, side, side), cv2.COLOR_mRGBA2RGBA)

    return {name: sheet(emblem) for name, emblem in emblems.items()}


def _table(chance, kind, side, card):
    colour = any_colour(chance)
    if kind == "wood":
        colour = np.array([0.45, 0.7, 1]) * chance.uniform(60, 220)
        grain = sum(paint.clouds(chance, side, bumps, 5) for bumps in (12, 70, 300))
        table = paint.as_picture(colour * (1 + chance.uniform(0.02, 0.08) * grain))
        table[:, :: round(card * chance.uniform(1.5, 3))] //= 2
        return table
    table = paint.texture(chance, colour, chance.uniform(1, 7), side)
    if kind == "cloth":
        return paint.as_picture(table + chance.uniform(2, 9) * paint.clouds(chance, side, side // 3))
    line = _apart_from(chance, colour)
    for at in range(0, side, round(card * chance.uniform(1.08, 1.25))):
        table[at : at + 3], table[:, at : at + 3] = line, line
    return table


def spread(pieces, seed, table=None, untidy=True):
    """Photographs pieces from roughly above. If `untidy`, one card overlaps another, and one is cut off."""
    chance = np.random.default_rng(seed)
    columns = int(np.ceil(np.sqrt(len(pieces) * 4 / 3)))
    skew = chance.choice([2, 10, 45])
    pitch = SIDE * (1.02 + 0.9 * np.sin(np.radians(skew)) / (1 + skew / 90) + chance.choice([0, 0.06, 0.15]))
    side = round(pitch * (columns + 5))
    canvas = _table(chance, table or chance.choice(["wood", "cloth", "board"]), side, SIDE)
    rows, heading = -(-len(pieces) // columns), any_angle(chance, 6)
    poses = []
    for number in range(len(pieces)):
        row, column = divmod(number, columns)
        centre = complex(column - (columns - 1) / 2, row - (rows - 1) / 2) * pitch
        angle = 1j ** chance.integers(4) * any_angle(chance, skew)
        poses.append(Pose(angle, centre + anywhere(chance, 0.02 * SIDE * (skew > 2))))
    reach, whole = pitch * (columns + 1.2), [True] * len(pieces)
    if untidy:
        poses[0] = poses[0]._replace(centre=poses[0].centre + (0.25 - 0.45j) * pitch)
        poses[1] = poses[1]._replace(centre=poses[0].centre + (0.6 + 0.25j) * SIDE)
        poses[-1] = poses[-1]._replace(centre=complex(reach * 0.47, poses[-1].centre.imag))
        whole[0] = False
    corners = []
    for piece, pose in zip(pieces, poses, strict=True):
        centre, angle = pose.centre * heading + side * (0.5 + 0.5j), pose.scale * heading
        paste(canvas, piece, (centre.real, centre.imag), np.degrees(np.angle(angle)))
        corners.append(centre + angle * len(piece) * _CORNERS - (0.5 + 0.5j))
    lean = np.radians(chance.uniform(0, 18)) * any_angle(chance)
    rotation = cv2.Rodrigues(np.array([lean.real, lean.imag, 0]))[0]
    lens = np.array([(1300, 0, _WIDTH / 2), (0, 1300, _HEIGHT / 2), (0, 0, 1)])
    centred = np.array([(1, 0, -side / 2), (0, 1, -side / 2), (0, 0, 1)])
    view = lens @ np.column_stack([*rotation.T[:2], (0, 0, reach * 1300 / _WIDTH)]) @ centred
    scene = cv2.warpPerspective(canvas, view, (_WIDTH, _WIDTH), borderMode=cv2.BORDER_REFLECT)
    photo = photographed(chance, scene, 130, chance.uniform(0.15, 0.6))[:_HEIGHT]
    seen = [
        cv2.perspectiveTransform(np.array([[it.real, it.imag]]).swapaxes(1, 2), view)[0] for it in corners
    ]
    inside = [bool(((it > 0) & (it < (_WIDTH, _HEIGHT))).all()) for it in seen]
    return Spread(photo, seen, [a and b for a, b in zip(whole, inside, strict=True)])


def mid_game(box, seed, count=18):
    """Photographs some of a box's cards on a painted board, with a seal on one if seals are small."""
    chance = np.random.default_rng([2, seed])
    size, pitch = chance.integers(5, 9, 2), round(SIDE / chance.uniform(0.82, 0.95))
    side, colour = 10 * pitch, any_colour(chance)
    board = paint.texture(chance, colour, chance.uniform(1, 9), side)
    line = _apart_from(chance, colour)
    for at in range(0, side, pitch):
        board[at - 1 : at + 2], board[:, at - 1 : at + 2] = line, line
    cards, places = {}, chance.permutation([*np.ndindex(*size)])[:count]
    for place, face in zip(places.tolist(), box.deck, strict=False):
        centre, rotation = (
            (np.add(place, 1.5) + chance.uniform(-0.03, 0.03, 2)) * pitch,
            90 * int(chance.integers(4)),
        )
        paste(board, box.faces[face], centre, rotation + chance.uniform(-3, 3))
        sheets = ("seal",) if not cards and len(box.sheets["seal"]) < SIDE / 2 else ()
        for sheet in sheets:
            paste(board, box.sheets[sheet], centre, chance.uniform(0, 360))
        cards[square_at(*place)] = Card(rotated(SHAPES[face.shape], rotation), face.marks, sheets)
    outline = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    corners = (outline - size / 2) * 1100 / size.max() + 650 + chance.uniform(-50, 50, (4, 2))
    view = cv2.getPerspectiveTransform(np.float32((outline + 1) * pitch), np.float32(corners))
    scene = cv2.warpPerspective(board, view, (1300, 1300), borderMode=cv2.BORDER_REPLICATE)
    photo = photographed(chance, scene, 130, chance.uniform(0.15, 0.6))
    return MidGame(
        photo,
        Grid(*size.tolist(), (corners + chance.uniform(-12, 12, (4, 2))).tolist(), Lens(1300, 1300)),
        cards,
    )
