"""Lists the rules that a ruling rests on, and says whether each is published or assumed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.disputes.finding import Finding
from companion.games.wizard.disputes.standings import Standings
from companion.games.wizard.rules.routes import Length


class Citation(NamedTuple):
    """A Citation names one rule that a ruling rests on, and where that rule comes from."""

    name: str
    rule: str
    source: Literal["published", "assumed", "table"]

    def to_json(self) -> Json:
        return {"rule": self.rule, "source": self.source, "text": Message(f"desk.rule.{self.name}").to_json()}


JOINING = Citation("joining", "W4", "published")
STARTS = Citation("starts", "W4", "assumed")
ROUTE = Citation("route", "W9", "published")
NO_SQUARE_TWICE = Citation("no-square-twice", "W9", "assumed")
MONSTERS = Citation("monsters", "W10", "published")
THORNS = Citation("thorns", "W11", "published")
ANY_ORDER = Citation("any-order", "W11", "assumed")
ONE_IS_ENOUGH = Citation("one-is-enough", "W12", "assumed")
LONGER_WINS = Citation("longer-wins", "W13", "published")
ROUNDS_END = Citation("rounds-end", "W13", "assumed")
SHARED = Citation("shared", "W13", "assumed")
OVERRULED = Citation("overruled", "W13", "table")
SEAL = Citation("seal", "W17", "published")
MAGIC = Citation("magic", "W17", "published")


def citations_for(finding: Finding, length: Length, standings: Standings, lapsed: bool) -> list[Citation]:
    return [*_of_road(finding, length), *_of_standings(standings, lapsed)]


def _of_road(finding: Finding, length: Length) -> Iterator[Citation]:
    ruling = finding.ruling
    if ruling.reason == "monster":
        yield MONSTERS
    elif ruling.reason == "no-road":
        if any(fault.kind == "magic" for fault in finding.faults):
            yield MAGIC
        yield from (JOINING, ROUTE)
    elif ruling.reason == "thorns":
        yield from (THORNS, NO_SQUARE_TWICE)
    else:
        yield from (ROUTE, NO_SQUARE_TWICE, ONE_IS_ENOUGH, Citation(length, "W13", "assumed"))
        if ruling.thorns:
            yield from (THORNS, ANY_ORDER)
    if finding.whole and any(card.sealed for card in ruling.cards.values()):
        yield SEAL
    if set(finding.route[1:]) & set(ruling.board.map.starts):
        yield STARTS


def _of_standings(standings: Standings, lapsed: bool) -> Iterator[Citation]:
    if lapsed or standings.stage != "open":
        yield ROUNDS_END
    if sum(claim.stands for claim in standings.claims) > 1:
        yield LONGER_WINS
    if len(standings.winners) > 1:
        yield SHARED
    if any(claim.overruled for claim in standings.claims):
        yield OVERRULED
