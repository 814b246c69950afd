"""The lines by which a table puts its own game right. Most take everyone's consent."""

from dataclasses import dataclass
from typing import Literal

from pydantic import StrictBool

from companion.games.base.message import Json, Message
from companion.games.base.rules import Action, Amendment


class TakeBack(Amendment):
    """Undoes the last step that stands."""

    do: Literal["take-back"] = "take-back"


class Consent(Action):
    """One refusal drops the motion."""

    do: Literal["consent"] = "consent"
    agree: StrictBool


@dataclass(frozen=True)
class Motion:
    amendment: Amendment
    events: tuple[Message, ...]  # what it would do, or undo
    agreed: frozenset[int]

    def to_json(self) -> Json:
        return {
            "seat": self.amendment.seat,
            "do": self.amendment.do,
            "events": [event.to_json() for event in self.events],
            "agreed": sorted(self.agreed),
        }
