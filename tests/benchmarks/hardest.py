"""Hill-climbs to the positions that take the referee longest, and keeps them for the `referee` benchmark.

The climb counts work and not time, so that it ends at the same positions on every machine.
"""

import json
from dataclasses import asdict, dataclass, replace
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

from companion.games.wizard.rules import route_search
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import MAX_MARKS, Card
from companion.games.wizard.rules.frontier import advance
from companion.games.wizard.rules.map import Map
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.search_runner import run_search
from companion.squares import square_at
from tests.support.crowded import marks_for
from tests.support.games import ROADS

KEPT = Path(__file__).with_name("hardest.jsonl")
FIRST_TRIES = 30
CHANGES = {7: 2000, 9: 500}  # by the board's side
GAINS = (0, 1, -1, 2, -2, 5, -5, MAX_MARKS, -MAX_MARKS)
# Scores this wide take about twice as long as narrow ones.
DOUBLING_BITS = 1500


@dataclass(frozen=True)
class HardPosition:
    """A HardPosition is a square board, with the question that the referee is asked about it.

    `glyphs` is in reading order: a road, `C`, `S` for the start that is judged, or `s` for another.
    """

    side: int
    length: str | None
    glyphs: str
    gains: list[int]

    @property
    def start(self):
        return self._square(self.glyphs.index("S"))

    @property
    def board(self):
        kinds = "".join("." if glyph in ROADS else glyph.upper() for glyph in self.glyphs)
        cards = {
            self._square(index): Card(ROADS[glyph], marks_for(self.gains[index]))
            for index, glyph in enumerate(self.glyphs)
            if glyph in ROADS
        }
        return Board(Map(tuple(kinds[row * self.side :][: self.side] for row in range(self.side))), cards)

    def _square(self, index):
        return square_at(index % self.side, index // self.side)


def kept():
    return [HardPosition(**json.loads(line)) for line in KEPT.read_text(encoding="utf-8").splitlines()]


def random_case(side, length, chance):
    glyphs = chance.sample("SsC" + "┼" * (side * side - 3), side * side)
    gains = chance.choices(GAINS, [chance.random() for _ in GAINS], k=side * side)
    return HardPosition(side, length, "".join(glyphs), gains)


def far_apart(side, length):
    """Yields a board with ends near opposite corners amid hearts, and one with thorns round those ends."""
    glyphs = "s" + "┼" * side + "S" + "┼" * (side * side - side - 3) + "C"
    yield (case := HardPosition(side, length, glyphs, [MAX_MARKS] * len(glyphs)))
    board = case.board.map
    wall = {*board.neighbours[case.start].values(), *board.neighbours[board.castle].values()}
    yield replace(case, gains=[-MAX_MARKS if square in wall else 2 for square in board.kinds])


def changed(case, chance):
    """Returns a copy in which one square has other marks or roads, or trades with a start or the castle."""
    glyphs, gains = list(case.glyphs), list(case.gains)
    index, roll = chance.randrange(len(glyphs)), chance.random()
    if roll < 0.6:
        gains[index] = chance.choice(GAINS)
    elif roll < 0.7 and glyphs[index] in ROADS:
        glyphs[index] = chance.choice([*ROADS, *"┼" * len(ROADS)])
    else:
        other = glyphs.index(chance.choice("SSCCs"))
        glyphs[index], glyphs[other] = glyphs[other], glyphs[index]
    return replace(case, glyphs="".join(glyphs), gains=gains)


def work(case):
    """Counts the frontiers that a ruling goes through, each weighed by the width of its scores."""
    total = 0

    def counting(layer, *rest):
        nonlocal total
        total += len(layer) + sum(map(int.bit_length, layer.values())) / DOUBLING_BITS
        return advance(layer, *rest)

    run_search.cache_clear()
    with patch.object(route_search, "advance", counting):
        judge(case.board, case.start, case.length)
    return total


def climbed(side, length):
    chance = Random(f"{side} {length}")
    tries = [random_case(side, length, chance) for _ in range(FIRST_TRIES)]
    worst = max(*tries, *far_apart(side, length), key=work)
    first = most = work(worst)
    for _ in range(CHANGES[side]):
        if (needs := work(case := changed(worst, chance))) >= most:
            worst, most = case, needs
    print(f"{side} by {side}, {length or 'any'}: work rose from {first:,.0f} to {most:,.0f}", flush=True)
    return worst


def main():
    cases = [climbed(*question) for question in product(CHANGES, ("longest", "shortest", None))]
    lines = [json.dumps(asdict(case), ensure_ascii=False) + "\n" for case in cases]
    KEPT.write_text("".join(lines), encoding="utf-8")
