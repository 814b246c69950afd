"""Keeps the supply of cards and spells: printed ones that players hold (W20), or ones that we deal (W21)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from hashlib import sha256
from typing import Self

from companion.games.base.errors import Illegal
from companion.games.base.message import Json, quoted
from companion.games.base.tuples import replaced, without
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import HAND_SIZE, Edition
from companion.games.wizard.rules.header import Deal

MARKET_SIZE = 3


@dataclass(frozen=True)
class _Market:
    """A _Market holds the spells that are still to be bought."""

    edition: Edition
    spells: tuple[str, ...]  # if we deal them: the market, then the spell deck
    _: KW_ONLY
    deals_spells: bool = False
    market_size: int = MARKET_SIZE

    @property
    def for_sale(self) -> tuple[str, ...]:
        return self.spells[: self.market_size] if self.deals_spells else self.spells

    def lacking(self, spell: str) -> Illegal:
        name = self.edition.spell_name(spell)
        if self.deals_spells:
            return Illegal("W7", "wizard.spell-not-in-market", spell=name)
        return Illegal("W20", "wizard.spell-sold-out", assumed=self.edition.assumed, spell=name)

    def take_spell(self, spell: str) -> Self:
        if spell not in self.for_sale:
            raise self.lacking(spell)
        size = max(MARKET_SIZE, self.market_size - 1)
        return replace(self, spells=without(self.spells, spell), market_size=size)

    def put_back(self, spell: str) -> Self:
        """Returns a spell to the market. Its replacement has been seen, so stays until the next purchase."""
        spells = (spell, *self.spells)
        if self.deals_spells:
            return replace(self, spells=spells, market_size=max(MARKET_SIZE, len(self.for_sale) + 1))
        return replace(self, spells=tuple(sorted(spells, key=list(self.edition.spells).index)))


@dataclass(frozen=True)
class Printed(_Market):
    """A Printed supply is real cards, of which any that is not yet on the board may be played.

    Hands are unknown, and so is the market unless we deal the spells.
    """

    def playable(self, seat: int, board: Board) -> list[Face]:
        return list(self.edition.deck - Counter(card.face for card in board.cards.values()))

    def take_card(self, seat: int, face: Face, board: Board) -> Self:
        if face not in self.playable(seat, board):
            key = "wizard.card-used-up" if face in self.edition.deck else "wizard.card-not-in-edition"
            raise Illegal("W20", key, assumed=self.edition.assumed, card=face.in_words())
        return self

    def discard(self, face: Face) -> Self:
        return self

    def retrieve(self, seat: int, face: Face) -> Self:
        raise _not_face_up(face)

    def redraw(self, seat: int) -> Self:
        return self

    def refill(self, seats: Iterable[int]) -> Self:
        return self

    def drawn_since(self, before: "Printed | Dealt", seat: int, laid: int) -> int:
        return min(laid, HAND_SIZE)

    def view(self, seat: int | None, revealed: bool) -> Json:
        market = self.for_sale if self.deals_spells else dict.fromkeys(self.spells)
        return {"market": list(market), "hands": None, "deck": None, "discards": None}


@dataclass(frozen=True)
class Dealt(_Market):
    """A Dealt supply is the hands, the deck and the discards of a game that the companion deals."""

    hands: tuple[tuple[Face, ...], ...]
    deck: tuple[Face, ...]
    seed: str
    discards: tuple[Face, ...] = ()
    shuffles: int = 0
    face_up: tuple[Face, ...] = ()  # those of the discards that came from the board, and so are public
    deals_spells: bool = field(default=True, kw_only=True)

    @classmethod
    def begin(cls, edition: Edition, deal: Deal, seats: int) -> Self:
        deck = tuple(map(Face.named, deal.clouds))
        return cls(edition, deal.spells, ((),) * seats, deck, deal.seed).refill(range(seats))

    def playable(self, seat: int, board: Board) -> list[Face]:
        return list(dict.fromkeys(self.hands[seat]))

    def take_card(self, seat: int, face: Face, board: Board) -> Self:
        if face not in self.hands[seat]:
            raise Illegal("W21", "wizard.card-not-in-hand", card=face.in_words())
        return self._with_hand(seat, without(self.hands[seat], face))

    def discard(self, face: Face) -> Self:
        return replace(self, discards=(*self.discards, face), face_up=(*self.face_up, face))

    def retrieve(self, seat: int, face: Face) -> Self:
        if face not in self.face_up:
            raise _not_face_up(face)
        supply = replace(self, discards=without(self.discards, face), face_up=without(self.face_up, face))
        return supply._with_hand(seat, (*self.hands[seat], face))

    def redraw(self, seat: int) -> Self:
        return replace(self, discards=self.discards + self.hands[seat])._with_hand(seat, ()).refill([seat])

    def refill(self, seats: Iterable[int]) -> Self:
        supply = self
        for seat in seats:
            while len(supply.hands[seat]) < HAND_SIZE and (supply.deck or supply.discards):
                supply = supply._draw(seat) if supply.deck else supply._shuffle_discards()
        return supply

    def drawn_since(self, before: "Printed | Dealt", seat: int, laid: int) -> int:
        assert isinstance(before, Dealt)
        return len(self.hands[seat]) - len(before.hands[seat])

    def view(self, seat: int | None, revealed: bool) -> Json:
        hands = [
            [face.name if revealed or owner == seat else None for face in hand]
            for owner, hand in enumerate(self.hands)
        ]
        discards = [face.name for face in self.face_up]
        return {"market": list(self.for_sale), "hands": hands, "deck": len(self.deck), "discards": discards}

    def _with_hand(self, seat: int, hand: tuple[Face, ...]) -> Self:
        return replace(self, hands=replaced(self.hands, seat, hand))

    def _draw(self, seat: int) -> Self:
        return replace(self, deck=self.deck[1:])._with_hand(seat, (*self.hands[seat], self.deck[0]))

    def _shuffle_discards(self) -> Self:
        # Not `random.shuffle`, which may change between Python versions and with it every stored game.
        def rank(index: int) -> bytes:
            return sha256(f"{self.seed}:{self.shuffles}:{index}".encode(errors="replace")).digest()

        deck = tuple(self.discards[index] for index in sorted(range(len(self.discards)), key=rank))
        return replace(self, deck=deck, discards=(), face_up=(), shuffles=self.shuffles + 1)


def face_down(supply: Printed | Dealt) -> tuple[str, ...]:
    """Returns the spell deck, top card first."""
    return supply.spells[len(supply.for_sale) :]


def _not_face_up(face: Face) -> Illegal:
    return Illegal("W21", "amend.not-discarded", card=quoted(face.name))
