"""This module has the actions by which players put their game right. Most need everyone's consent."""

from dataclasses import dataclass
from typing import Literal

from pydantic import StrictBool

from companion.games.base.message import Json, Message
from companion.games.base.rules import Action, Amendment


class TakeBack(Amendment):
    """A TakeBack undoes the last step."""

    do: Literal["take-back"] = "take-back"


class Consent(Action):
    """A Consent answers the open motion. One refusal drops the motion."""

    do: Literal["consent"] = "consent"
    agree: StrictBool


@dataclass(frozen=True)
class Motion:
    """A Motion is an amendment that has been proposed, and waits for every seat's consent."""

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
