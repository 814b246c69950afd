"""Sends lines of a record, motions among them, to a hosted game."""

from tests.support.games import act


def carry(game, line):
    """Proposes the line, and has everyone else agree."""
    others = (act(seat, "consent", agree=True) for seat in range(len(game.keys) - 1) if seat != line["seat"])
    send(game, line, *others)


def send(game, *lines):
    for line in lines:
        route = "/motions" if line["do"] in ("correct", "consent") else "/actions"
        assert game.post(line["seat"], route, line).status_code == 200
