"""The referee on boards full of crosses, beside trying every route where that ends."""

import time
from random import Random
from statistics import median

from companion.games.wizard.board import Board
from companion.games.wizard.cards import Card
from companion.games.wizard.map import Map
from companion.games.wizard.routes import judge
from tests.support.every_route import every_route, verdict

BOARDS = 10


def crosses(side, chance):
    edge, plain, middle = f"S{'.' * (side - 2)}S", "." * side, "C".center(side, ".")
    between = [plain] * (side // 2 - 1)
    board = Map((edge, *between, middle, *between, edge))
    marks = [(), ("thorn",), ("thorn",), ("heart",)]
    return Board(board, {space: Card("NESW", chance.choice(marks)) for space in board.spaces})


def timed(rule, boards):
    spans = []
    for board in boards:
        began = time.perf_counter()
        rule(board)
        spans.append(1000 * (time.perf_counter() - began))
    return f"median {median(spans):.0f} ms, worst {max(spans):.0f} ms"


def main():
    for side in (5, 7, 9):
        boards = [crosses(side, Random(seed)) for seed in range(BOARDS)]
        print(f"{side} by {side}, referee:", timed(lambda board: judge(board, "a1", "longest"), boards))
        if side == 5:
            print(
                "5 by 5, every route:", timed(lambda board: verdict(board, every_route(board, "a1")), boards)
            )
