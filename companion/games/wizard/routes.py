"""The referee: whether a start reaches the castle, and by how long a route (W9 to W13)."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from companion.games.message import Json, Message
from companion.games.wizard.board import Board
from companion.games.wizard.cards import Card
from companion.games.wizard.frontier import PathSearch
from companion.games.wizard.map import Square, column_and_row, square_at

Length = Literal["longest", "shortest"]
Reason = Literal["no-road", "monster", "thorns"]


@dataclass(frozen=True)
class Ruling:
    """With no goal, `route` is a near miss: one that shows a monster, or that lacks the fewest hearts."""

    board: Board
    route: tuple[Square, ...]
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
        """A gap or a monster stops a player on any reading of the rules. How routes are counted is ours."""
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
    """Rule on one start. Without `length` any valid route will do, which is usually much quicker to find."""
    castle = board.map.castle
    paths = board.paths_from(start)
    if castle not in paths:
        return Ruling(board, (), "no-road")
    safe_paths = board.paths_from(start, avoiding={at for at, card in board.cards.items() if card.monster})
    if castle not in safe_paths:
        return Ruling(board, paths[castle], "monster")
    direct = Ruling(board, safe_paths[castle])
    if length is None and direct.hearts >= direct.thorns:
        return direct

    search = _search(board, start, safe_paths)
    spare_hearts = search.best_gains()
    valid_lengths = [cards for cards, spare in spare_hearts.items() if spare >= 0]
    if valid_lengths:
        chosen = max(valid_lengths) if length == "longest" else min(valid_lengths)
    else:
        chosen = max(spare_hearts, key=spare_hearts.__getitem__)
    route = tuple(square_at(*cell) for cell in search.path(chosen))
    return Ruling(board, route, None if valid_lengths else "thorns")


def _search(board: Board, start: Square, squares: Collection[Square]) -> PathSearch:
    links = {
        column_and_row(square): {column_and_row(other) for other in board.joined(square) if other in squares}
        for square in squares
    }
    gains = {
        column_and_row(at): card.hearts - card.thorns for at, card in board.cards.items() if at in squares
    }
    return PathSearch(links, column_and_row(start), column_and_row(board.map.castle), gains)
