"""This is the one list of games. To add a game, write its folder and name it here."""

from companion.games.base.game import Game
from companion.games.rlyeh.game import RLYEH
from companion.games.wizard.game import WIZARD

GAMES: dict[str, Game] = {game.name: game for game in (WIZARD, RLYEH)}
