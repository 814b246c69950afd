"""Lays a game out on an untidy table, and keeps the truth about each square."""

from typing import NamedTuple

import cv2
import numpy as np

from training import paint
from training.camera import photographed
from training.games import SQUARES, InventedGame
from training.paint import SIDE, Chance, Sprite, any_angle, anywhere, as_picture, over, placed
from vision.features import blurred
from vision.grid import Grid, Place
from vision.pictures import Picture, resized, without_colour
from vision.pose import Pose

_FIGURE = np.array([-9j, 3 - 7j, 3 - 4j, 9 - 2j, 9 + 1j, 4 + 1j, 8 + 9j, 2 + 9j, 5j]) / 10


class CardPlacement(NamedTuple):
    """A CardPlacement says which card truly lies on a square, and how."""

    card: int
    rotation: int
    pose: Pose  # on its square


class Token(NamedTuple):
    """A Token is a stack of sheets, a pawn or a chip that lies on the board."""

    sheets: tuple[int, ...]  # none for a pawn or a chip
    centre: complex  # on the board, in squares


class TablePhoto(NamedTuple):
    """A TablePhoto is a synthetic photo of a board, with its ground truth."""

    photo: Picture
    hidden: Picture  # three masks: what is hidden by anything, by a hand, and by a card
    grid: Grid
    cards: dict[Place, CardPlacement]
    tokens: list[Token]


class _Canvas:
    """A _Canvas is the board from straight above, with a square of table all round it."""

    def __init__(self, chance: Chance, game: InventedGame, pitch: int) -> None:
        self.pitch, self._shadow = pitch, (chance.uniform(0, 0.5), anywhere(chance, 0.04))
        squares = [resized(it, pitch, pitch) for it in game.squares]
        board = np.vstack([np.hstack(squares[row * SQUARES :][:SQUARES]) for row in range(SQUARES)])
        self.picture = np.pad(board, ((pitch, pitch), (pitch, pitch), (0, 0)), "symmetric")
        self.hidden = np.zeros_like(self.picture)

    def lay(self, sprite: Sprite, pose: Pose, channel: int, height: float = 1) -> None:
        """Lays a sprite and its shadow. The pose is in squares from the board's corner."""
        side = round(self.pitch * (abs(pose.scale) * 1.45 + 0.1 * height))
        left, top = (round((it + 1) * self.pitch - side / 2) for it in (pose.centre.real, pose.centre.imag))
        left, top = (min(max(it, 0), len(self.picture) - side) for it in (left, top))
        area = np.s_[top : top + side, left : left + side]
        frame = Pose(side / self.pitch, complex(left + side / 2, top + side / 2) / self.pitch - (1 + 1j))
        drawn = placed(sprite, frame.inverse().compose(pose), side)
        depth, fall = self._shadow
        shadow = Pose(1, -fall * height / frame.scale / 2).cut(drawn[..., 3] / np.float32(255), side)
        shade = 1 - depth * blurred(shadow, 0.008 * self.pitch * height)[..., None]
        self.picture[area] = over(as_picture(self.picture[area] * shade), drawn)
        self.hidden[(*area, channel)] = np.maximum(self.hidden[(*area, channel)], drawn[..., 3])


def random_table(chance: Chance, game: InventedGame) -> TablePhoto:
    canvas = _Canvas(chance, game, int(chance.integers(52, 112)))
    size = 0.86 if game.is_kit else min(1, chance.uniform(0.78, 1.12))
    looseness, corners = chance.uniform(0.02, 0.2), chance.choice([0, 0, 6, 14])
    drift = Pose(chance.normal(1, 0.015), anywhere(chance, 0.1))
    cards = {}
    for column, row in np.ndindex(SQUARES, SQUARES):
        if chance.random() < 0.82:
            card, rotation = int(chance.integers(len(game.cards))), 90 * int(chance.integers(4))
            slack = looseness if size < 0.95 else looseness / 5
            pose = Pose(size * any_angle(chance, 55 * slack), anywhere(chance, slack * 0.8))
            cards[column, row] = CardPlacement(card, rotation, pose if size < 0.95 else drift.compose(pose))
    for place, lying in cards.items():
        prints = game.cards[lying.card].prints
        sprite = _card(chance, np.rot90(prints[chance.integers(len(prints))], -lying.rotation // 90), corners)
        canvas.lay(sprite, on_board(place, lying.pose), 2)
    tokens = _lay_tokens(chance, canvas, game, cards)
    if chance.random() < 0.3:
        _lay_hand(chance, canvas)
    canvas.hidden[..., 0] = canvas.hidden[..., :2].max(axis=2)

    rim = canvas.pitch * 2 // 3
    scene, hidden = (np.ascontiguousarray(it[rim:-rim, rim:-rim]) for it in (canvas.picture, canvas.hidden))
    harshness = chance.uniform(1, 3) if chance.random() < 0.05 else chance.uniform(0.1, 1.1)
    photo = photographed(
        chance, without_colour(scene) if chance.random() < 0.06 else scene, canvas.pitch, harshness
    )
    outline = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * SQUARES * canvas.pitch + canvas.pitch - rim - 0.5
    photo = without_colour(photo) if chance.random() < 0.05 else photo
    return TablePhoto(photo, hidden, Grid(SQUARES, SQUARES, outline.tolist()), cards, tokens)


def on_board(place: Place, pose: Pose) -> Pose:
    return Pose(1, complex(*place) + 0.5 + 0.5j).compose(pose)


def _card(chance: Chance, picture: Picture, corners: int) -> Sprite:
    """Rounds a card's corners, and skews it a little, as a grid that is not quite true does."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    inner = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (SIDE - 1 - 2 * corners) + corners
    cv2.fillConvexPoly(mask, inner, (255,))
    cv2.polylines(mask, [inner], True, (255,), 2 * corners + 1)
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * SIDE
    skewed = square + chance.normal(0, chance.choice([0.3, 1, 2.2]), (4, 2)).astype(np.float32)
    sprite = paint.cut_to(picture, mask)
    return np.asarray(
        cv2.warpPerspective(sprite, cv2.getPerspectiveTransform(square, skewed), (SIDE, SIDE)), np.uint8
    )


def _lay_tokens(
    chance: Chance, canvas: _Canvas, game: InventedGame, cards: dict[Place, CardPlacement]
) -> list[Token]:
    tokens, sheet_share, pawn_share = [], chance.uniform(0, 0.6), chance.uniform(0, 0.55)
    for place in np.ndindex(SQUARES, SQUARES):
        lying = cards.get(place)
        card = on_board(place, lying.pose if lying else Pose())
        if lying and chance.random() < sheet_share:
            stack = [(0,), (1,), (2,), (0, 2), (1, 2)][chance.integers(5)]
            centre, slip = card.to_outer(_spot(chance, game, lying, 0.56)), chance.choice([0.02, 0.05, 0.2])
            scale = card.scale * game.sheet_size * chance.normal(1, 0.025)
            scale *= any_angle(chance, chance.choice([10, 180]))
            for number, sheet in enumerate(stack):
                angle = 1j ** chance.integers(4) * any_angle(chance, chance.choice([8, 8, 45]))
                canvas.lay(
                    game.sheets[sheet],
                    Pose(scale * angle, centre + number * scale * anywhere(chance, slip)),
                    0,
                )
            tokens.append(Token(stack, centre))
        if chance.random() < pawn_share * (1 if lying else 0.4):
            centre = card.to_outer(_spot(chance, game, lying, 0.45))
            pose = Pose(chance.uniform(0.2, 0.56) * any_angle(chance), centre)
            canvas.lay(_pawn(chance), pose, 0, chance.uniform(1, 5))
            tokens.append(Token((), centre))
    return tokens


def _spot(chance: Chance, game: InventedGame, lying: CardPlacement | None, reach: float) -> complex:
    """Picks a point on a card, and often one where it differs from another, so that a mark is in question."""
    if lying is None or chance.random() < 0.6:
        corner = (0.33 - 0.33j) * 1j ** chance.integers(4) + anywhere(chance, 0.1)
        return complex(corner) if chance.random() < 0.25 else anywhere(chance, reach)
    own, other = (
        game.cards[(lying.card + it) % len(game.cards)].design for it in (0, chance.choice([-1, 1]))
    )
    row, column = divmod(
        int(blurred(cv2.absdiff(own, other).sum(axis=2, dtype=np.float32), 6).argmax()), SIDE
    )
    return complex(complex(column, row) / SIDE - 0.5 - 0.5j) * 1j ** (lying.rotation // 90) + anywhere(
        chance, 0.1
    )


def _pawn(chance: Chance) -> Sprite:
    """Paints a wooden figure, cube, chip, coin or glass bead, often with its side showing."""
    shapes = (
        np.r_[_FIGURE, -_FIGURE[::-1].conj()],
        np.exp(2j * np.pi * np.arange(32) / 32),
        paint.outline(chance),
    )
    shape, colour = shapes[chance.integers(3)], np.array(paint.any_colour(chance)) * chance.uniform(0.25, 1.1)
    sprite, side = paint.clear(64), chance.choice([0, 0.1]) * any_angle(chance)
    for step in np.linspace(1, 0, 5):
        shade = (colour * (chance.uniform(0.5, 0.7) if step else 1)).tolist()
        cv2.fillPoly(
            sprite, [paint.pixels(shape * 0.4 + step * side + 0.5 + 0.5j, 64)], (*shade, 255), cv2.LINE_AA
        )
    if chance.random() < 0.25:
        sprite = over(sprite, placed(paint.motif(chance, paint.ArtStyle.random(chance, 0)), Pose(0.45), 64))
    sheen = paint.clouds(chance, 64, int(chance.integers(1, 5))) * chance.uniform(0, 0.3)
    return paint.cut_to(as_picture(sprite * np.exp(sheen) + 60 * sheen.clip(0)), sprite[..., 3])


def _lay_hand(chance: Chance, canvas: _Canvas) -> None:
    """Lays a hand, a patterned sleeve, or a sheet of paper."""
    side, mask = 2 * SIDE, np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    colour = np.array([0.55, 0.68, 0.92]) * chance.uniform(70, 260) * chance.uniform(0.9, 1.1, 3)
    cloth = paint.texture(chance, tuple(colour), chance.uniform(0, 5), side)
    if chance.random() < 0.55:
        width = chance.uniform(0.06, 0.11)
        for across in (-1.5, -0.5, 0.5, 1.5):
            tip = complex(chance.uniform(0.07, 0.3), 0.5 + across * width * chance.uniform(1, 1.8))
            ends = paint.pixels([tip, complex(0.7, 0.5 + across * width)], side).tolist()
            cv2.line(mask, ends[0], ends[1], (255,), round(width * side))
        cv2.circle(mask, (round(0.75 * side), side // 2), round(2.3 * width * side), (255,), cv2.FILLED)
    else:
        cv2.fillPoly(mask, [paint.pixels(paint.outline(chance) * 0.48 + 0.5 + 0.5j, side)], (255,))
        cloth = paint.texture(chance, paint.any_colour(chance), chance.choice([0, 4, 20]), side)
        stripes = np.sin(np.arange(side) / chance.uniform(0.7, 9)) > chance.uniform(-1, 2)
        cloth[stripes] = paint.any_colour(chance)
    rounded = 1 - chance.uniform(0, 0.7) * (1 - blurred(mask / np.float32(255), 4))
    sprite = paint.cut_to(as_picture(cloth * rounded[..., None]), mask)
    pose = Pose(chance.uniform(2, 3.4) * any_angle(chance), (1 + 1j) * SQUARES / 2 + anywhere(chance, 1))
    canvas.lay(sprite, pose, 1, chance.uniform(2, 6))
