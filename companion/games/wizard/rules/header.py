"""This module reads the first line of a wizard game's record."""

from collections import Counter
from random import Random
from typing import Literal, Self

from pydantic import StrictBool, StrictStr, model_validator

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Json, quoted
from companion.games.base.rules import Header
from companion.games.base.schema import Model
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import MAX_PLAYERS, Edition, default_edition
from companion.games.wizard.rules.map import SquareName
from companion.games.wizard.rules.routes import Length
from companion.squares import Square


class House(Model):
    """House holds the house rules. Each default must be how records that leave it out were played."""

    declare: Literal["any-time", "own-turn"] = "any-time"
    length: Length = "longest"


class Deal(Model):
    """A Deal holds both decks, top card first. `seed` fixes every later shuffle of the discards."""

    clouds: tuple[StrictStr, ...]
    spells: tuple[StrictStr, ...]
    seed: StrictStr


class WizardHeader(Header):
    """A WizardHeader holds a wizard game's settings, its edition and its deal."""

    starts: tuple[SquareName, ...] | None = None
    house: House = House()
    mode: Literal["printed", "dealt"] = "printed"
    spell_auction: StrictBool = False
    deal: Deal | None = None
    edition: Edition | None = None

    per_seat_keys = ("starts",)

    @property
    def box(self) -> Edition:
        """Returns the edition in play."""
        return self.edition or default_edition()

    @property
    def seat_starts(self) -> tuple[Square, ...]:
        return self.box.usual_starts(len(self.players)) if self.starts is None else self.starts

    @property
    def sets_deal(self) -> bool:
        return self.deal is not None

    @property
    def deals_everything(self) -> bool:
        return self.mode == "dealt"

    @property
    def lies_on_a_board(self) -> bool:
        return self.mode == "printed"

    @property
    def deals_spells(self) -> bool:
        """Tells whether the companion holds the spell deck, as it must to sell a spell unseen (W22)."""
        return self.deals_everything or self.spell_auction

    @property
    def _dealt_clouds(self) -> list[str]:
        return [face.name for face in self.box.deck.elements()] if self.deals_everything else []

    def dealt(self, chance: Random) -> Json:
        if self.deal or not self.deals_spells:
            return self.to_json()
        clouds, spells = self._dealt_clouds, [*self.box.spell_deck.elements()]
        chance.shuffle(clouds)
        chance.shuffle(spells)
        return {
            **self.to_json(),
            "deal": {"clouds": clouds, "spells": spells, "seed": chance.randbytes(16).hex()},
        }

    def undealt(self) -> Json:
        return {key: value for key, value in self.to_json().items() if key != "deal"}

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.check_player_count("W1", least=2, most=MAX_PLAYERS)
        if len(self.players) > self.box.most_players:
            raise BadInput("input.edition.players", most=self.box.most_players, count=len(self.players)).at(
                "players"
            )
        with located("starts"):
            self.box.check_starts(self.seat_starts, len(self.players))
        if self.deal:
            if not self.deals_spells or (self.deal.clouds and not self.deals_everything):
                raise BadInput("input.deal.printed").at("deal")
            with located("deal.clouds"):
                whole_deck = Counter(self._dealt_clouds)
                _check_pile(Counter(Face.named(name).name for name in self.deal.clouds), whole_deck)
            with located("deal.spells"):
                _check_pile(Counter(self.deal.spells), self.box.spell_deck)
        return self


def _check_pile(pile: Counter[str], whole: Counter[str]) -> None:
    for card in pile | whole:
        if pile[card] != whole[card]:
            raise BadInput("input.deal.pile", card=quoted(card), count=pile[card], copies=whole[card])
