"""This module describes the auction game to the rest of the program."""

from pathlib import Path

from companion.drawing.vector import Drawing
from companion.games.base.game import Game
from companion.games.rlyeh.rules.game import RULES


def _art() -> dict[str, Drawing]:
    from companion.games.rlyeh.art import emblems

    return {
        **{f"tier-{name}": drawing for name, drawing in emblems.TIERS.items()},
        **{f"trump-{name}": drawing for name, drawing in emblems.TRUMPS.items()},
    }


RLYEH = Game(name="rlyeh", folder=Path(__file__).parent, rules=RULES, art=_art)
