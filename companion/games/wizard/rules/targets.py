"""Checks the squares and cards that an action names."""

from dataclasses import replace

from companion.games.base.errors import Illegal
from companion.games.base.message import Message, quoted
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import MARKS, ROTATIONS, SHAPE_OF, Card
from companion.squares import Square


def real_card(roads: str, marks: tuple[str, ...], rule: str) -> Card:
    if roads not in SHAPE_OF:
        raise Illegal(rule, "wizard.no-such-roads", roads=quoted(roads))
    for mark in marks:
        if mark not in MARKS:
            raise Illegal(rule, "wizard.no-such-mark", mark=quoted(mark), marks=MARKS)
    return Card(roads, marks)


def check_space(board: Board, square: Square, rule: str) -> None:
    _check_on_map(board, square, rule)
    if square not in board.map.spaces:
        raise Illegal(rule, "wizard.not-a-space", square=square)


def check_empty_space(board: Board, square: Square, rule: str) -> None:
    check_space(board, square, rule)
    if square in board.cards:
        raise Illegal(rule, "wizard.space-taken", square=square)


def card_at(board: Board, square: Square) -> Card:
    _check_on_map(board, square, "W19")
    if square not in board.cards:
        raise Illegal("W19", "wizard.no-card", square=square)
    return board.cards[square]


def rotated_to(card: Card, roads: str) -> Card:
    shape = card.face.shape
    if roads not in ROTATIONS[shape]:
        raise Illegal("W19", "wizard.wrong-shape", shape=Message(f"shape.{shape}"), roads=quoted(roads))
    return replace(card, roads=roads)


def _check_on_map(board: Board, square: Square, rule: str) -> None:
    if square not in board.map.kinds:
        raise Illegal(rule, "wizard.off-the-board", square=quoted(square))
