"""This module holds what `simulate` reports of the wizard game alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.games.base.bots import Figures
from companion.games.base.message import Json, Message, Param
from companion.games.wizard.rules.header import WizardHeader


class WizardFigures(Figures):
    """WizardFigures measures games in rounds, and counts how often each spell is bought and cast."""

    length_unit = "rounds"

    def __init__(self, header: WizardHeader) -> None:
        self._bought = Counter(dict.fromkeys(header.box.spells, 0))
        self._cast = self._bought.copy()

    def length(self, record: Sequence[Json], summary: Json) -> int:
        return int(summary["round"])

    def add(self, record: Sequence[Json], summary: Json) -> None:
        self._bought.update(line["spell"] for line in record[1:] if line["do"] == "buy")
        self._cast.update(line["spell"] for line in record[1:] if line["do"] == "cast")

    def to_json(self) -> Json:
        return {"spells": {it: {"bought": self._bought[it], "cast": self._cast[it]} for it in self._cast}}

    def table(self) -> list[tuple[Param, ...]]:
        headings = (Message("simulate.spell"), Message("simulate.bought"), Message("simulate.cast"))
        rows = [(spell, self._bought[spell], self._cast[spell]) for spell in self._cast]
        return [headings, *rows] if rows else []

    def charts(self) -> list[tuple[Message, Mapping[str, int]]]:
        return [(Message("simulate.by-spell"), self._cast)] if self._cast else []
