"""Makes boxes, and reaches what a table was taught about them."""

from companion.games.wizard.editions import read_edition
from companion.games.wizard.rules.edition import default_edition
from companion.storage.calibration import Taught
from tests.support import FIXTURES

LAGOON = FIXTURES / "format-1" / "lagoon.toml"


def default_box(calibration):
    return calibration.of_box(default_edition().name)


def lagoon(**changes):
    return read_edition(LAGOON).model_copy(update=changes)


def pictures(*names):
    """Returns pictures that a released table took, by names such as "face.tee"."""
    folder = FIXTURES / "format-2" / "taught"
    return tuple(Taught(*name.split("."), (folder / f"{name}.png").read_bytes()) for name in names)
