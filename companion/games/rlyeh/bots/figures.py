"""This module holds what `simulate` reports of the auction game alone."""

from collections.abc import Sequence

from companion.games.base.bots import Figures
from companion.games.base.message import Json, Message


class RlyehFigures(Figures):
    """RlyehFigures counts the games whose ranking was reversed, because every score was below zero."""

    _reversed = 0

    def add(self, record: Sequence[Json], summary: Json) -> None:
        self._reversed += max(summary["scores"]) < 0

    def to_json(self) -> Json:
        return {"reversed": self._reversed, "spells": {}}  # docs/bots.md promises `spells` for both games

    def sentences(self) -> list[Message]:
        return [Message("simulate.reversed", games=self._reversed)]
