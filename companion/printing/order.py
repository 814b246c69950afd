"""What is to be printed, and how."""

from dataclasses import dataclass

from companion.drawing.palette import SKY, WHITE
from companion.games.wizard.rules.edition import Edition

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
GROUPS = {
    "wizard": ("wizard-rules", "board", "clouds", "spells", "sheets", "mana"),
    "rlyeh": ("rlyeh-rules", "treasures", "trumps", "powers"),
}
WHOLE_KIT = ("guide", *GROUPS["wizard"], *GROUPS["rlyeh"])
PARTS = (*WHOLE_KIT, "markers")


@dataclass(frozen=True)
class Order:
    edition: Edition
    paper: str = "a4"
    language: str = "en"
    asked: tuple[str, ...] = ()
    compact: bool = False

    @property
    def parts(self) -> list[str]:
        asked = {part for name in self.asked for part in GROUPS.get(name, (name,))} or WHOLE_KIT
        return [part for part in PARTS if part in asked]

    @property
    def card_mm(self) -> float:
        return 40 if self.compact else self.edition.card_mm

    @property
    def pitch_mm(self) -> float:
        return 45 if self.compact else self.edition.pitch_mm

    @property
    def hand_card_mm(self) -> tuple[float, float]:
        """The size of the cards that never lie on the board."""
        return (40, 48) if self.compact else (44, 60)

    @property
    def sky(self) -> str:
        return self.ground(SKY)

    def ground(self, colour: str) -> str:
        """Large areas of colour are where the ink goes."""
        return WHITE if self.compact else colour
