"""Rules on whether a start reaches the castle, and by how long a route (W9 to W13)."""

from dataclasses import dataclass
from typing import Literal

from companion.games.base.message import Json, Message
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.route_graph import Route, RouteGraph
from companion.games.wizard.rules.route_search import RouteSearch
from companion.games.wizard.rules.search_runner import run_search
from companion.games.wizard.rules.sweep_order import sweep_order
from companion.squares import Square

Length = Literal["longest", "shortest"]
Reason = Literal["no-road", "monster", "thorns"]


@dataclass(frozen=True)
class Ruling:
    """A Ruling is the referee's answer for one start: its route, or the reason why it has none.

    With no goal, `route` is a near miss: one that shows a monster, or that lacks the fewest hearts.
    """

    board: Board
    route: Route
    reason: Reason | None = None

    @property
    def goal(self) -> bool:
        return self.reason is None

    @property
    def cards(self) -> dict[Square, Card]:
        return {square: self.board.cards[square] for square in self.route if square in self.board.cards}

    @property
    def length(self) -> int:
        return len(self.cards)

    @property
    def hearts(self) -> int:
        return sum(card.hearts for card in self.cards.values())

    @property
    def thorns(self) -> int:
        return sum(card.thorns for card in self.cards.values())

    @property
    def assumed(self) -> bool:
        """Returns whether this rests on our own way of counting routes.

        A gap or a monster stops a player on any reading of the published rules.
        """
        return self.reason in (None, "thorns")

    def in_words(self) -> Message:
        match self.reason:
            case None:
                return Message("route.goal", length=self.length, hearts=self.hearts, thorns=self.thorns)
            case "no-road":
                return Message("route.no-road")
            case "monster":
                square, monster = next((at, card.monster) for at, card in self.cards.items() if card.monster)
                return Message("route.monster", monster=Message(f"mark.{monster}"), square=square)
            case "thorns":
                return Message("route.thorns", hearts=self.hearts, thorns=self.thorns)

    def to_json(self) -> Json:
        if self.goal:
            return {"goal": True, "length": self.length, "route": list(self.route)}
        return {"goal": False, "reason": self.reason}


def judge(board: Board, start: Square, length: Length | None = None) -> Ruling:
    """Rules on one start. Without `length` any valid route will do, which is usually much quicker to find."""
    if graph := RouteGraph.on(board, start):
        route = _best_route(graph, length)
        return Ruling(board, route, None if graph.gain(route) >= 0 else "thorns")
    if past_a_monster := board.paths_from(start).get(board.map.castle):
        return Ruling(board, past_a_monster, "monster")
    return Ruling(board, (), "no-road")


def _best_route(graph: RouteGraph, length: Length | None) -> Route:
    if length != "longest" and graph.gain(direct := graph.fewest_cards()) >= 0:
        return direct
    cautious = graph.fewest_thorns()
    shortfall = max(0, -graph.gain(cautious))
    if length is None and not shortfall:
        return cautious
    return run_search(RouteSearch(sweep_order(graph), graph.start, shortfall, longest=length == "longest"))
