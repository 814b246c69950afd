"""This module describes an edition's board and cards to the tracker."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.games.wizard.rules.edition import Edition
from companion.squares import Square
from companion.storage.calibration import Taught

if TYPE_CHECKING:
    from vision.board import BoardReader
    from vision.grid import Place
    from vision.pictures import Picture


@dataclass(frozen=True)
class EditionModel:
    """An EditionModel is the wizard game's `BoardModel`."""

    edition: Edition

    @property
    def name(self) -> str:
        return self.edition.name

    @property
    def size(self) -> tuple[int, int]:
        return self.edition.map.size

    @property
    def squares(self) -> Collection[Square]:
        return self.edition.map.kinds

    @property
    def spaces(self) -> Collection[Square]:
        return self.edition.map.spaces

    def reader(self, taught: Sequence[Taught]) -> "BoardReader":
        from companion.games.wizard.photos import board_reader  # only now, since it loads OpenCV

        return board_reader(self.edition, taught)

    def empty_squares(self, taught: Sequence[Taught]) -> "Mapping[Place, Picture]":
        from companion.games.wizard.photos import empty_squares

        return empty_squares(self.edition, taught)
