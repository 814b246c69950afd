"""Runs the reader's own search over synthetic tables, and labels the pairs that it would have compared."""

from collections.abc import Iterator, Sequence
from functools import reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.drawing.palette import HAZE, WHITE
from training import paint
from training.camera import taught
from training.games import SQUARES, InventedGame, kit_square, random_game
from training.paint import Chance, anywhere
from training.tables import TablePhoto, on_board, random_table
from vision.candidates import guess_cards, place_card, rivals
from vision.comparator import CELLS, CROP, CROP_SPAN, RIM, Pair, crop, framed
from vision.features import COARSE, Patch, blurred, in_patch
from vision.grid import Place
from vision.pictures import Picture, resized, without_colour
from vision.pose import Pose
from vision.sheets import SheetFinder, Sheets
from vision.templates import FacePicture, Template, TemplateMatch, Templates

PAIR = np.dtype(
    [
        ("crop", np.uint8, (CROP, CROP, 3)),
        ("expected", np.uint8, (CROP, CROP, 4)),
        ("covered", np.uint8, (CELLS, CELLS)),
        ("differs", np.uint8, (CELLS, CELLS)),  # where it visibly differs from the truth
        ("aligned", bool),  # it is aligned with the true card, so `differs` is known
        ("fits", bool),  # nothing in sight tells it from the truth
        ("believable", bool),
        ("borderline", bool),  # either belief is acceptable
        ("is_sheet", bool),
        ("is_first", bool),  # it starts a group of pairs that compete for one square or spot
    ]
)
Pairs = NDArray[np.void]

_STACKS = [(0,), (1,), (2,), (0, 2), (1, 2)]
_TABLES_A_GAME, _MOST_PAIRS = 3, 4
_WITHHELD = 0.04  # how often the true card is missing from the set
_MOST_MISALIGNED = 0.25
# These are shares of a square's middle.
_MOST_UNDER_HAND, _MOST_COVERED, _MOST_COVERED_IF_EMPTY = 0.18, 0.45, 0.17
_PLAIN_DIFFERENCE = 22  # grey levels
# A mark of up to this many pixels is hidden unless this share of it is in sight.
_SMALL_MARK, _LEAST_IN_SIGHT = 80, 0.15


def examples(seed: int, reprinted: bool) -> Pairs:
    """Returns the labelled pairs of one invented game."""
    chance = np.random.default_rng(seed)
    labeller = _Labeller(chance, random_game(chance, reprinted))
    tables = (random_table(chance, labeller.game) for _ in range(_TABLES_A_GAME))
    return np.concatenate(
        [it for table in tables for at in table.grid.places for it in labeller.square(table, at)]
    )


class _Labeller:
    """A _Labeller knows the truth of one invented game, and labels the reader's pairs by it."""

    def __init__(self, chance: Chance, game: InventedGame) -> None:
        self._chance, self.game, self._seed = chance, game, int(chance.integers(2**31))
        self._how = chance.choice(
            ["exact", "scan", "photo"], p=[0.8, 0.1, 0.1] if game.is_kit else [0.15, 0.45, 0.4]
        )
        self._grey = chance.random() < 0.03
        faces = [
            FacePicture(str(number), self._taught(card.taught)) for number, card in enumerate(game.cards)
        ]
        self._templates = Templates.of(faces)
        self._finder = SheetFinder([Sheets(tuple(map(str, it)), self._stack(it)) for it in _STACKS], faces)
        self._blanks = [self._blank(it) for it in game.squares]

    def square(self, table: TablePhoto, place: Place) -> Iterator[Pairs]:
        patch, hidden = Patch(table.grid.patch(table.photo, *place)), table.grid.patch(table.hidden, *place)
        placed = place_card(self._templates, patch, guess_cards(self._templates, patch))
        covered = resized(_cut(hidden, placed[0].pose)[..., 0], CELLS, CELLS) / np.float32(255)
        matches = rivals(self._templates, patch, placed, covered)
        blanks, is_own = self._blanks[place[1] * SQUARES + place[0]]
        [guess] = blanks.search(patch, 1)
        blank = guess.template.aligned(patch, guess.pose)
        if blank.correlation > placed[0].correlation - 0.3 or place not in table.cards:
            matches.append(blank)
        pairs = _pairs([Pair(crop(patch, it.pose), it.template.expected) for it in matches])
        for pair, match in zip(pairs, matches, strict=True):
            self._label(pair, match, table, place, _cut(hidden, match.pose), is_own)
        card = next((match for match, pair in zip(matches, pairs, strict=True) if pair["believable"]), None)
        if self._chance.random() < _WITHHELD:
            pairs = pairs[~pairs["fits"]]
        is_dull = ~pairs["aligned"] & (self._chance.random(len(pairs)) < 0.7)
        pairs = pairs[np.lexsort((is_dull, ~pairs["fits"]))[:_MOST_PAIRS]]
        pairs["is_first"][:1] = True
        yield pairs
        if card and card is not blank:
            yield from self._spots(table, place, patch, card)

    def _label(
        self,
        pair: np.void,
        match: TemplateMatch,
        table: TablePhoto,
        place: Place,
        hidden: Picture,
        is_own: bool,
    ) -> None:
        lying, name = table.cards.get(place), match.template.face.name
        anything, hand, card = (hidden[RIM:-RIM, RIM:-RIM].mean(axis=(0, 1)) / 255).tolist()
        pair["covered"] = resized(hidden[..., 0], CELLS, CELLS)
        if lying is None and not name and is_own:
            pair["aligned"] = pair["fits"] = True
            obstruction = max(anything, card / 2) / _MOST_COVERED_IF_EMPTY
        elif lying and name and match.pose.distance(lying.pose) < _MOST_MISALIGNED:
            designs = (
                self._design(lying.card, lying.rotation),
                self._design(int(name), match.template.rotation),
            )
            difference = (
                blurred(cv2.absdiff(*designs).max(axis=2).astype(np.float32), 0.6) > _PLAIN_DIFFERENCE
            )
            in_sight = difference & (blurred(hidden[..., 0].astype(np.float32), 0.7) < 60)
            seen, whole = int(in_sight.sum()), int(difference.sum())
            is_hidden = seen < min(whole, max(2, _LEAST_IN_SIGHT * min(whole, _SMALL_MARK)))
            pair["aligned"], pair["fits"] = True, is_hidden or not whole
            pair["differs"] = resized(in_sight.astype(np.uint8) * 255, CELLS, CELLS)
            pair["borderline"] = not pair["fits"] and seen < _SMALL_MARK / 2
            obstruction = max(hand / _MOST_UNDER_HAND, anything / _MOST_COVERED)
        else:
            return
        pair["believable"] = pair["fits"] and obstruction < 1
        pair["borderline"] = (pair["borderline"] or obstruction > 0.7) and obstruction < 1.3

    def _spots(self, table: TablePhoto, place: Place, patch: Patch, card: TemplateMatch) -> Iterator[Pairs]:
        to_card, size = on_board(place, card.pose).inverse(), self._finder.size
        near = [it._replace(centre=to_card.to_outer(it.centre)) for it in table.tokens]
        spots = [it.centre for it in near if max(abs(it.centre.real), abs(it.centre.imag)) < 0.6]
        for spot in [*spots, anywhere(self._chance, 0.5) * self._chance.integers(2)]:
            if self._chance.random() > (0.8 if spot in spots else 0.08):
                continue
            hypotheses = self._finder.hypotheses(patch, card, spot + anywhere(self._chance, 0.25 * size))
            apart, sheets = min(
                ((abs(it.centre - hypotheses.centre), it.sheets) for it in near if it.sheets), default=(9, ())
            )
            if 0.4 * size < apart < 0.7 * size:
                continue  # neither on a sheet nor clear of it
            truth = tuple(map(str, sheets)) if apart <= 0.4 * size else ()
            pairs = _pairs(hypotheses.pairs)
            pairs["is_sheet"], pairs["is_first"][0] = True, True
            pairs["fits"], pairs["believable"] = [it == truth for it in hypotheses.stacks], bool(truth)
            yield pairs

    def _design(self, card: int, rotation: int) -> Picture:
        return np.ascontiguousarray(np.rot90(framed(self.game.cards[card].design), -rotation // 90))

    def _taught(self, picture: Picture) -> Picture:
        picture = taught(self._seed, self._chance, picture, self._how)
        return without_colour(picture) if self._grey else picture

    def _blank(self, square: Picture) -> tuple[Templates, bool]:
        """Returns the reader's picture of an empty square, and whether it is the right one."""
        is_own = self.game.is_kit or self._chance.random() < 0.7
        picture = (
            self._taught(square) if is_own else kit_square(self._chance, self._chance.choice([HAZE, WHITE]))
        )
        return Templates([Template(FacePicture("", picture))], (COARSE,)), is_own

    def _stack(self, sheets: Sequence[int]) -> Picture:
        stack = reduce(paint.over, (self.game.sheets[it] for it in sheets))
        picture = cv2.cvtColor(paint.placed(stack, Pose(self.game.sheet_size)), cv2.COLOR_mRGBA2RGBA)
        if self._how == "exact":
            return np.asarray(picture, np.uint8)
        soft = blurred(picture.astype(np.float32), self._chance.uniform(0.3, 1.5))
        return paint.as_picture(soft * (*self._chance.uniform(0.8, 1.05, 3), 1))


def _pairs(found: Sequence[Pair]) -> Pairs:
    pairs = np.zeros(len(found), PAIR)
    pairs["crop"], pairs["expected"] = zip(*found, strict=True)
    return pairs


def _cut(hidden: Picture, pose: Pose) -> Picture:
    return in_patch(pose, CROP_SPAN).cut(hidden, CROP)
