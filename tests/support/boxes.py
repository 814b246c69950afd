"""Reaches what a table was taught about its boxes."""

from companion.games.wizard.rules.edition import default_edition


def default_box(calibration):
    return calibration.of_box(default_edition().name)
