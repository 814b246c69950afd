"""This module names the squares of a board as chess does, with `a1` at the top left."""

from string import ascii_lowercase
from typing import TypeAlias

Square: TypeAlias = str

MAX_SIDE = 9


def square_at(column: int, row: int) -> Square:
    return f"{ascii_lowercase[column]}{row + 1}"


def column_and_row(square: Square) -> tuple[int, int]:
    return ascii_lowercase.index(square[0]), int(square[1:]) - 1
