"""What the sensors have to say to the table. docs/http.md gives the form that pages get."""

from typing import NamedTuple

from companion.games.base.message import Json, Message
from companion.games.base.rules import Action
from companion.games.wizard.rules.cards import Card, Face
from companion.games.wizard.rules.view import card_view
from companion.squares import Square


class Choice(NamedTuple):
    key: str
    label: tuple[Message, ...]
    cards: tuple[Card, ...] = ()  # to tell choices apart that differ only in how a card is turned

    def to_json(self) -> Json:
        label = [sentence.to_json() for sentence in self.label]
        return {"choice": self.key, "label": label, "cards": [card_view(card) for card in self.cards]}


class Notice(NamedTuple):
    square: Square | None
    message: Message
    face: Face | None = None  # of a card that lies there and waits to be entered or enrolled
    card: Card | None = None  # what should lie there
    choices: tuple[Choice, ...] = ()
    refused: Action | None = None  # which the table may allow
    tag: bytes = b""  # which can be enrolled

    def to_json(self) -> Json:
        extras = {
            "face": self.face and self.face.name,
            "card": self.card and card_view(self.card),
            "choices": [choice.to_json() for choice in self.choices],
            "refused": self.refused and self.refused.to_json(),
            "tag": self.tag.hex(),
        }
        return {
            "square": self.square,
            **{key: it for key, it in extras.items() if it},
            **self.message.to_json(),
        }
