"""Holds the shortest four-player game with spells, and the hands that play it in front of a video."""

import time
from random import Random

from companion.games.wizard.rules.cards import Card
from companion.sim.table import Arm, degrees_for
from companion.squares import column_and_row
from tests.support.games import act, cast, place
from tests.support.whole_game.hands import SHOULDERS

# Each turn is a card, and for some a spell that is bought and cast. Aki's road needs the heart to be valid.
TURNS = [
    [place(0, "b1", "EW", "star", "star")],
    [place(1, "g2", "NS", "star")],
    [place(2, "f7", "EW", "star")],
    [place(3, "a6", "NS", "star")],
    [place(1, "g3", "NS"), act(1, "buy", spell="thorn"), cast(1, "thorn", at="b1")],
    [place(2, "e7", "EW", "dragon", "star", "star", "star")],
    [place(3, "a5", "NS")],
    [place(0, "c1", "EW")],
    [place(2, "d7", "NE"), act(2, "buy", spell="seal"), cast(2, "seal", at="e7")],
    [place(3, "a4", "ES")],
    [place(0, "d1", "SW"), act(0, "buy", spell="heart"), cast(0, "heart", at="c1")],
    [place(1, "g4", "NW")],
    [place(3, "b4", "ESW")],
    [place(0, "d2", "NS")],
    [place(1, "f4", "ESW")],
    [place(2, "d6", "NSW")],
    [place(0, "d3", "NS"), act(0, "declare")],
    [place(1, "f5", "NW")],
    [place(2, "c6", "NE")],
    [place(3, "b5", "NE", "star")],
]


class FilmedHands:
    """FilmedHands reach into a `Video` in real time, each from its player's side."""

    def __init__(self, video, seed=0):
        self._table, self._chance = video.table, Random(seed)

    def perform(self, action):
        """Lays a card or a sheet, and returns as the arm leaves the picture."""
        table, square = self._table, action["at"]
        table.arm = Arm(SHOULDERS[action["seat"]], complex(*column_and_row(square)) + 0.5 + 0.5j)
        time.sleep(self._chance.uniform(0.2, 0.4))
        lay(table, action)
        time.sleep(self._chance.uniform(0.2, 0.4))
        table.arm = None


def lay(table, action):
    if action["do"] == "place":
        face = Card(action["roads"], tuple(action["marks"])).face
        table.lay(action["at"], face, degrees_for(face, action["roads"]))
    else:
        table.lay_sheet(action["at"], action["spell"])


def is_ruled(game, action):
    """Tells whether the game has the card or the sheet that an action lays."""
    card = game.view()["cards"].get(action["at"])
    return card is not None and (action["do"] == "place" or action["spell"] in card["sheets"])
