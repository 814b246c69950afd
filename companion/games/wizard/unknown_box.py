"""This module reads a photo of a box that was never taught, by what was said of some of its squares."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.games.wizard.art.expected import as_seen
from companion.games.wizard.guessing import guess_cards
from companion.games.wizard.photos import card_read
from companion.games.wizard.rules.cards import SHAPES, Card, Face, rotated
from companion.games.wizard.taught_pictures import taught_face, upright
from companion.squares import Square, column_and_row, square_at
from companion.storage.calibration import Taught
from vision.board import BoardReader
from vision.decoding import decode
from vision.grouping import group_cards
from vision.likeness import Print
from vision.overlay import PIXELS
from vision.pictures import Picture, encode
from vision.unknown_board import UnknownBoard

_MOST_EMPTY = 6  # pictures of empty squares that each other square is compared with


class Guessed(NamedTuple):
    """Guessed is what may lie on the squares that are still unsure."""

    likely: dict[Square, list[Card | None]]  # likeliest first, with None for no card
    kinds: list[list[Square]]  # those that seem to hold cards, with like cards together


class UnknownBox:
    """An UnknownBox is a photo, with the squares that somebody has settled by hand."""

    def __init__(self, board: UnknownBoard, settled: Mapping[Square, Card | None]) -> None:
        self._board = board
        self._pictures = {square_at(*place): it for place, it in self._board.pictures.items()}
        self._settled = settled
        self._empty = [at for at, card in settled.items() if not card]
        # A sheet is no part of the face under it, so such a card shows nothing of the others.
        self._bare = {at: card for at, card in settled.items() if card and not card.sheets}

    @property
    def card_size(self) -> float:
        """Returns the side of a card, as a share of a square's."""
        return self._board.card_size

    def straightened(self) -> Picture:
        return self._board.grid.straightened(self._board.photo, PIXELS)

    def alike(self, squares: Collection[Square]) -> dict[Square, tuple[Square, Card | None]]:
        """Reads squares by the settled ones. Gives each that is certain, with the square that it is like."""
        faces = [as_seen(card.face, upright(self._pictures[at], card)) for at, card in self._bare.items()]
        empty = self._empty[-_MOST_EMPTY:]
        blanks = [self._board.square(column_and_row(at)) for at in empty]
        if not (faces or blanks):
            return {}
        reader = BoardReader(faces, [], lambda _: blanks, partly_taught=True)
        places = dict.fromkeys(map(column_and_row, squares))
        with_cards = self._with_cards(self._settled)
        found: dict[Square, tuple[Square, Card | None]] = {}
        for place, reading in reader.read(self._board.photo, self._board.grid, places).squares.items():
            at = square_at(*place)
            if card := card_read(reading):
                found[at] = (
                    self._likest(at, [it for it, own in self._bare.items() if own.face == card.face]),
                    card,
                )
            elif reading.empty and at not in with_cards:
                found[at] = empty[0], None
        return found

    def guesses(self, squares: Collection[Square], taught: Sequence[Taught]) -> Guessed:
        """Guesses what lies on squares. The settled ones, and any taught faces, say what the emblems mean."""
        with_cards = self._with_cards(self._settled)
        unread = [at for at in squares if at in with_cards]
        groups = sorted(group_cards([self._pictures[at] for at in unread]), key=lambda it: min(it.members))
        known = [(self._pictures[at], card) for at, card in self._settled.items() if card]
        known += [(decode(it.png), _upright_card(it.name)) for it in taught if it.kind == "face"]
        pictures = [self._pictures[unread[it.members[0].number]] for it in groups]
        answers = {len(groups) + number: card for number, (_, card) in enumerate(known)}
        guesses = guess_cards([*pictures, *(it for it, _ in known)], answers, in_play=True) if groups else []
        likely: dict[Square, list[Card | None]] = {at: [None] for at in squares}
        for group, cards in zip(groups, guesses, strict=False):
            for number, rotation in group.members:
                likely[unread[number]] = [
                    Card(rotated(it.roads, rotation), it.marks, it.sheets) for it in cards
                ]
        return Guessed(likely, [[unread[it.number] for it in group.members] for group in groups])

    def pictures_to_keep(self, unsure: Collection[Square]) -> list[Taught]:
        """Returns a picture of each face that was settled, and of each square that is plainly empty."""
        empty = [*self._empty, *(at for at, (_, card) in self.alike(unsure).items() if not card)]
        faces = {card.face: taught_face(self._pictures[at], card) for at, card in self._bare.items()}
        with_cards = self._with_cards({at: card for at, card in self._settled.items() if card})
        squares = {at: self._board.square(column_and_row(at)) for at in empty if at not in with_cards}
        return [*faces.values(), *(Taught("square", at, encode(it, ".png")) for at, it in squares.items())]

    def _with_cards(self, settled: Mapping[Square, Card | None]) -> set[Square]:
        known = {column_and_row(at): bool(card) for at, card in settled.items()}
        return {square_at(*place) for place in self._board.with_cards(known)}

    def _likest(self, square: Square, others: Sequence[Square]) -> Square:
        if len(others) == 1:
            return others[0]
        own = Print(self._pictures[square])
        return min(others, key=lambda it: own.likeness_to(Print(self._pictures[it])))


def _upright_card(name: str) -> Card:
    shape, marks = Face.named(name)
    return Card(SHAPES[shape], marks)
