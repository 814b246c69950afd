"""This module describes the wizard game to the rest of the program."""

from pathlib import Path

from companion.drawing.vector import Drawing
from companion.games.base.game import Game
from companion.games.wizard.rules.game import RULES


def _art() -> dict[str, Drawing]:
    from companion.games.wizard.art import clouds, spells

    return {
        "start": clouds.start(),
        "castle": clouds.castle(),
        "mana": spells.MANA,
        "wand": spells.WAND,
        **{f"sheet-{name}": drawing for name, drawing in clouds.SHEETS.items()},
        **{f"spell-{name}": drawing for name, drawing in spells.EMBLEMS.items()},
    }


WIZARD = Game(name="wizard", folder=Path(__file__).parent, rules=RULES, art=_art)
