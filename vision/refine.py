"""Fits a grid whose corners were placed by hand to the cards and squares that were found on it."""

from collections.abc import Mapping

import numpy as np

from vision.grid import BadCorners, Grid, Place, Points

# These are the usual errors: of a corner and of a card's place, in squares, and of a lens's bend.
_CORNER_ERROR, _CARD_ERROR, _BEND_ERROR = 0.15, 0.08, 0.06
_WORTH_MOVING = 0.05  # of a square
_FEWEST = 4


def refined(grid: Grid, offsets: Mapping[Place, complex]) -> Grid:
    """Fits a grid to how far off centre each square's card was found. One that fits is returned as it is."""
    if len(offsets) < _FEWEST:
        return grid
    middles = np.array([*offsets], float) + 0.5
    found = grid.in_picture(middles + np.array([(it.real, it.imag) for it in offsets.values()]))
    pitch = grid.pixels_across(grid.columns // 2, grid.rows // 2)

    def moved(steps: Points) -> Grid:
        corners = grid.corners + steps[:8].reshape(4, 2) * _CORNER_ERROR * pitch
        lens = grid.lens._replace(bend=grid.lens.bend + steps[8] * _BEND_ERROR)
        return Grid(grid.columns, grid.rows, corners.tolist(), lens)

    def misses(steps: Points) -> Points:
        return np.asarray((found - moved(steps).in_picture(middles)).ravel() / (_CARD_ERROR * pitch), float)

    # This is one step of least squares, in which the corners as given count as measurements too.
    try:
        before = misses(np.zeros(9))
        slopes = np.array([before - misses(step) for step in np.eye(9)])
        steps = np.linalg.solve(slopes @ slopes.T + np.eye(9), slopes @ before).astype(float)
        return moved(steps) if abs(steps @ slopes).max() * _CARD_ERROR > _WORTH_MOVING else grid
    except BadCorners:
        return grid
