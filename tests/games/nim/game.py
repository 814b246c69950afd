"""This folder is a whole game, Nim, to show that a game needs only its folder and a name in the registry."""

from pathlib import Path

from companion.games.base.bots import Bots
from companion.games.base.game import Game
from tests.games.nim.bots import strategies
from tests.games.nim.rules import RULES

NIM = Game(
    name="nim",
    folder=Path(__file__).parent,
    rules=RULES,
    bots=Bots(strategies),
    report=lambda match: ["|" * match.state.stones],
)
