"""A state built from nothing but the public view, for trying actions out where no secret may be known."""

from companion.games.message import Json
from companion.games.wizard.board import Board
from companion.games.wizard.cards import Card, Face
from companion.games.wizard.edition import Edition
from companion.games.wizard.header import House, WizardHeader
from companion.games.wizard.state import Player, State, Turn
from companion.games.wizard.supply import Printed


def imagined(view: Json, edition: Edition) -> State:
    """It is sound for one purchase, since the view does not say what the market will hold next."""
    header = WizardHeader.model_construct(
        format=1, game="wizard", players=tuple(view["names"]), house=House(**view["house"]), edition=edition
    )
    cards = {
        square: Card(it["roads"], Face.named(it["face"]).marks, tuple(it["sheets"]), it.get("opened", False))
        for square, it in view["cards"].items()
    }
    players = tuple(
        Player(name, it["start"], mana, tuple(it["spells"]), it["boosted"], it["declared"])
        for name, mana, it in zip(view["names"], view["mana"], view["players"], strict=True)
    )
    return State(
        header,
        Board(edition.map, cards),
        players,
        Printed(edition, tuple(view["market"])),
        view["round"],
        Turn(**view["this_turn"]),
        view["banned"],
    )
