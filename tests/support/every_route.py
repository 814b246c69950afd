"""Applies W4 and W9 to W11 by brute force, sharing no logic with the referee."""

_STEPS = {"N": (0, -1, "S"), "E": (1, 0, "W"), "S": (0, 1, "N"), "W": (-1, 0, "E")}


def _roads(board, square):
    if card := board.cards.get(square):
        return "" if "magic" in card.marks and "seal" in card.sheets else card.roads
    return "NESW" if board.map.kinds.get(square) in ("S", "C") else ""


def joined(board, square):
    for side in _roads(board, square):
        right, down, facing = _STEPS[side]
        other = f"{chr(ord(square[0]) + right)}{int(square[1:]) + down}"
        if facing in _roads(board, other):
            yield other


def every_route(board, *route):
    if route[-1] == board.map.castle:
        yield route
        return
    for square in joined(board, route[-1]):
        if square not in route:
            yield from every_route(board, *route, square)


def verdict(board, routes):
    """Returns the length of each valid route, and the reason if there is none."""
    valid, reason = {}, "no-road"
    for route in routes:
        cards = [board.cards[square] for square in route if square in board.cards]
        met = [thing for card in cards if "seal" not in card.sheets for thing in card.marks + card.sheets]
        if "dragon" in met or "mimic" in met:
            reason = "monster" if reason == "no-road" else reason
        elif met.count("thorn") > met.count("heart"):
            reason = "thorns"
        else:
            valid[route] = len(cards)
    return valid, None if valid else reason
