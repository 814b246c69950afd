"""This module words a match of the auction game for `replay`."""

from companion.games.base.match import Match
from companion.games.base.message import Message, Param
from companion.games.rlyeh.rules.state import State


def match_report(match: Match) -> list[Param]:
    """Returns who won each auction so far, the scores, and what the game is waiting for."""
    state, names = match.state, match.header.players
    assert isinstance(state, State)
    lines: list[Param] = []
    for number, (auction, treasure) in enumerate(zip(state.auctions, state.treasures, strict=False), 1):
        if auction.winner is not None:
            card = Message("report.not-entered")
            if treasure:
                card = Message("report.treasure", tier=Message(f"tier.{treasure.tier}"), value=treasure.value)
            winner, power = names[auction.winner], auction.bids[auction.winner] or 0
            lines.append(Message("report.auction", number=number, treasure=card, winner=winner, power=power))
    for seat, name in enumerate(names):
        score = state.score(seat)
        lines.append(Message("report.score", player=name, score="?" if score is None else score))
    if not state.over:
        lines.append(state.waiting)
    return lines
