"""This module reads a scene file, which tells `read` about its photo."""

from string import ascii_lowercase
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, StrictInt, StrictStr, model_validator

from companion.games.base.errors import BadInput
from companion.games.base.message import quoted
from companion.games.base.schema import Model
from companion.games.wizard.rules.map import by_square
from companion.squares import MAX_SIDE, square_at
from vision.grid import BadCorners, Grid

Side = Annotated[StrictInt, Field(ge=1, le=len(ascii_lowercase))]
Pixel = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-100_000, le=100_000)]


class Scene(Model):
    """A Scene gives the grid's size, and perhaps its corners and the face on each square."""

    model_config = ConfigDict(extra="ignore")

    columns: Side
    rows: Side
    corners: tuple[tuple[Pixel, Pixel], ...] | None = None
    cards: Annotated[dict[StrictStr, StrictStr], AfterValidator(by_square)] | None = None

    @property
    def grid(self) -> Grid | None:
        return None if self.corners is None else Grid(self.columns, self.rows, self.corners)

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            grid = self.grid
        except BadCorners:
            raise BadInput("input.picture.corners").at("corners") from None
        if grid is None and max(self.columns, self.rows) > MAX_SIDE:
            raise BadInput("input.scene.too-large-for-markers", limit=MAX_SIDE).at("corners")
        squares = {square_at(column, row) for column in range(self.columns) for row in range(self.rows)}
        for square in self.cards or ():
            if square not in squares:
                raise BadInput("input.scene.square", square=quoted(square)).at("cards")
        return self
