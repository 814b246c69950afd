"""Holds the referee's peer: OR-Tools CP-SAT, with a route as a circuit that a fixed arc closes."""

from ortools.sat.python import cp_model


def best_length(board, start, length):
    """Returns the length of the longest or shortest valid route, or the reason that there is none."""
    if not (squares := _safe_squares(board, start)):
        return "monster" if board.map.castle in board.paths_from(start) else "no-road"
    model, cards, gain = _routes(board, start, squares)
    model.add(gain >= 0)
    (model.maximize if length == "longest" else model.minimize)(cards)
    return "thorns" if (best := _optimum(model)) is None else best


def fewest_missing_hearts(board, start):
    model, _, gain = _routes(board, start, _safe_squares(board, start))
    model.maximize(gain)
    return -_optimum(model)


def _safe_squares(board, start):
    paths = board.paths_from(start, avoiding={at for at, card in board.cards.items() if card.monster})
    return list(paths) if board.map.castle in paths else []


def _routes(board, start, squares):
    model, castle = cp_model.CpModel(), board.map.castle
    node = {square: number for number, square in enumerate(squares)}
    used = {square: model.new_bool_var(square) for square in squares if square not in (start, castle)}
    roads = [
        (node[square], node[other], model.new_bool_var(square + other))
        for square in squares
        for other in board.joined(square)
        if square != castle and other != start and other in node
    ]
    left_out = [(node[square], node[square], ~is_used) for square, is_used in used.items()]
    model.add_circuit([*roads, *left_out, (node[castle], node[start], True)])
    cards = [(board.cards[square], is_used) for square, is_used in used.items() if square in board.cards]
    gain = sum((card.hearts - card.thorns) * is_used for card, is_used in cards)
    return model, sum(is_used for _, is_used in cards), gain


def _optimum(model):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # On models this small, these three cost more time than they save.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return round(solver.objective_value) if status == cp_model.OPTIMAL else None
