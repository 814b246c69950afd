"""Times the referee beside CP-SAT, on the hardest positions known, and in a server with another game on."""

import json
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from companion.games.wizard.rules.edition import default_edition
from companion.games.wizard.rules.position import read_position
from companion.games.wizard.rules.routes import judge
from companion.games.wizard.rules.search_runner import run_search
from tests.benchmarks import cp_sat, hardest
from tests.support import SHARED
from tests.support.crowded import before_the_ruling, crosses
from tests.support.games import wizard_header
from tests.support.hosting import running

REPEATS = 5
OWN_BOARDS = 20
PAUSE_SECONDS = 0.01


def timed(rule, *arguments):
    """Returns the answer, and its CPU time in ms with nothing cached."""
    run_search.cache_clear()
    began = time.process_time()
    answer = rule(*arguments)
    return answer, 1000 * (time.process_time() - began)


def dense_boards():
    path = SHARED / "cases" / "dense.jsonl"
    if path.is_file():
        lines = path.read_text(encoding="utf-8").splitlines()
        positions = [read_position(json.loads(line)["position"]) for line in lines]
        return [(position.laid_out, position.house.length) for position in positions]
    print(f"{path} is not here, so these are {OWN_BOARDS} seeded boards of crosses.")
    chance, rows = Random(0), default_edition().map.rows
    return [(crosses(rows, lambda: chance.choice([0, -1, -1, 1])), "longest") for _ in range(OWN_BOARDS)]


def beside_cp_sat():
    questions = [(board, start, length) for board, length in dense_boards() for start in board.map.starts]
    spans = {"referee": [], "CP-SAT": []}
    for board, start, length in questions:
        ours, theirs = [], []
        for _ in range(REPEATS):  # by turns, so that a slow spell of the machine falls on both
            ruling, span = timed(judge, board, start, length)
            ours.append(span)
            answer, span = timed(cp_sat.best_length, board, start, length)
            theirs.append(span)
            assert answer == (ruling.reason or ruling.length)
        if ruling.reason == "thorns":
            assert cp_sat.fewest_missing_hearts(board, start) == ruling.thorns - ruling.hearts
        spans["referee"].append(median(ours))
        spans["CP-SAT"].append(median(theirs))
    for name, each in spans.items():
        print(f"{name}: total {sum(each):.0f} ms, median {median(each):.1f} ms, worst {max(each):.1f} ms")
    ratio = sum(spans["CP-SAT"]) / sum(spans["referee"])
    print(f"The same answers for {len(questions)} starts, {ratio:.1f} times faster.")


def on_the_hardest():
    for case in hardest.kept():
        question = case.board, case.start, case.length
        spans = [timed(judge, *question)[1] for _ in range(REPEATS)]
        tracemalloc.start()
        ruling, _ = timed(judge, *question)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        answer, peer = timed(cp_sat.best_length, case.board, case.start, case.length or "shortest")
        assert answer == (ruling.reason or ruling.length) or (case.length is None and ruling.goal)
        print(
            f"hardest {case.side} by {case.side}, {case.length or 'any'}: median {median(spans):.0f} ms,"
            f" worst {max(spans):.0f} ms, {megabytes:.0f} MB; CP-SAT {peer:.0f} ms"
        )


def wait_for_a_view(game):
    time.sleep(PAUSE_SECONDS)
    began = time.perf_counter()
    assert game.get(0).status_code == 200
    return 1000 * (time.perf_counter() - began)


def beside_another_game():
    (case,) = (case for case in hardest.kept() if (case.side, case.length) == (9, "longest"))
    spans = {"another game's view, idle": [], "another game's view, during the ruling": [], "the ruling": []}
    idle, during, rulings = spans.values()
    for _ in range(REPEATS):  # a new server each time, since it would remember the ruling
        with (
            TemporaryDirectory() as data,
            running("serve", Path(data)) as server,
            ThreadPoolExecutor() as pool,
        ):
            game, closing = before_the_ruling(server, case.board, case.start)
            other = server.host(wizard_header())
            idle += [wait_for_a_view(other) for _ in range(50)]
            began, ruling = time.perf_counter(), pool.submit(game.play, closing)
            while not ruling.done():
                during.append(wait_for_a_view(other))
            ruling.result()
            rulings.append(1000 * (time.perf_counter() - began))
    for name, each in spans.items():
        print(f"{name}: median {median(each):.1f} ms, worst {max(each):.1f} ms, of {len(each)}")


def main():
    beside_cp_sat()
    on_the_hardest()
    beside_another_game()
