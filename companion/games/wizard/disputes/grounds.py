"""On what grounds: the rules that a ruling rests on, each of them published or assumed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.games.base.message import Json, Message
from companion.games.wizard.disputes.contest import Contest
from companion.games.wizard.disputes.finding import Finding
from companion.games.wizard.rules.routes import Length


class Ground(NamedTuple):
    name: str
    rule: str
    source: Literal["published", "assumed", "table"]

    def to_json(self) -> Json:
        return {"rule": self.rule, "source": self.source, "text": Message(f"desk.rule.{self.name}").to_json()}


JOINING = Ground("joining", "W4", "published")
STARTS = Ground("starts", "W4", "assumed")
ROUTE = Ground("route", "W9", "published")
NO_SQUARE_TWICE = Ground("no-square-twice", "W9", "assumed")
MONSTERS = Ground("monsters", "W10", "published")
THORNS = Ground("thorns", "W11", "published")
ANY_ORDER = Ground("any-order", "W11", "assumed")
ONE_IS_ENOUGH = Ground("one-is-enough", "W12", "assumed")
LONGER_WINS = Ground("longer-wins", "W13", "published")
ROUNDS_END = Ground("rounds-end", "W13", "assumed")
SHARED = Ground("shared", "W13", "assumed")
OVERRULED = Ground("overruled", "W13", "table")
SEAL = Ground("seal", "W17", "published")
MAGIC = Ground("magic", "W17", "published")


def grounds_for(finding: Finding, length: Length, contest: Contest, lapsed: bool) -> list[Ground]:
    return [*_of_road(finding, length), *_of_contest(contest, lapsed)]


def _of_road(finding: Finding, length: Length) -> Iterator[Ground]:
    ruling = finding.ruling
    if ruling.reason == "monster":
        yield MONSTERS
    elif ruling.reason == "no-road":
        if any(fault.trouble == "magic" for fault in finding.faults):
            yield MAGIC
        yield from (JOINING, ROUTE)
    elif ruling.reason == "thorns":
        yield from (THORNS, NO_SQUARE_TWICE)
    else:
        yield from (ROUTE, NO_SQUARE_TWICE, ONE_IS_ENOUGH, Ground(length, "W13", "assumed"))
        if ruling.thorns:
            yield from (THORNS, ANY_ORDER)
    if finding.whole and any(card.sealed for card in ruling.cards.values()):
        yield SEAL
    if set(finding.route[1:]) & set(ruling.board.map.starts):
        yield STARTS


def _of_contest(contest: Contest, lapsed: bool) -> Iterator[Ground]:
    if lapsed or contest.stage != "open":
        yield ROUNDS_END
    if sum(claim.stands for claim in contest.claims) > 1:
        yield LONGER_WINS
    if len(contest.winners) > 1:
        yield SHARED
    if any(claim.overruled for claim in contest.claims):
        yield OVERRULED
