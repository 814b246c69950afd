"""A Game describes one game to the rest of the program, which imports no game itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from companion.games.base.errors import located
from companion.games.base.rules import Header, Rules
from companion.games.base.schema import check_visible, parse, select


@dataclass(frozen=True, eq=False)
class Game:
    """A Game is all that a game's folder offers. Each folder exports one from its `game.py`.

    Every command imports it, so a part that is slow to import is given as a function that loads it.
    """

    name: str
    """This is the value of `game` in a record's header."""
    folder: Path
    """The game's scripts and styles are in `pages/` under it, and its texts in `text/`."""
    rules: Rules[Any, Any]
    art: Callable[[], Mapping[str, Any]] = dict
    """This returns each `Drawing` that the pages show, by the name under which it is served."""

    def read_header(self, data: Any) -> Header:
        """Reads the header of a new game. Unlike a stored record's, each of its names must be visible."""
        header: Header = parse(self.rules.header, data)
        for seat, name in enumerate(data["players"]):
            with located(f"players[{seat}]"):
                check_visible(name)
        return header


Games: TypeAlias = Mapping[str, Game]


def game_named_in(header: Any, games: Games) -> Game:
    """Returns the game that an unchecked header names, or raises `BadInput` with the names to choose from."""
    return select(header, "game", games)
