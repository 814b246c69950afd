"""Cases from a separate model of the rules. Collected only where ../shared exists."""

import json
from itertools import pairwise

import pytest

from companion.games.wizard.rules.position import read_position
from tests.support import SHARED
from tests.support.every_route import joined, verdict
from tests.support.hosting import run


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def answers(command, texts, folder):
    paths = [folder / f"{number}.json" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return map(json.loads, run(command, *paths, "--json").stdout.splitlines())


@pytest.mark.parametrize("name", ["positions", "dense"])
def test_positions(name, tmp_path):
    every = cases(SHARED / "cases" / f"{name}.jsonl")
    for case, found in zip(
        every, answers("judge", [json.dumps(it["position"]) for it in every], tmp_path), strict=True
    ):
        assert found.keys() == case["expect"].keys()
        board = read_position(case["position"]).laid_out
        for start, expected in case["expect"].items():
            assert found[start].items() >= expected.items()
            if route := tuple(found[start].get("route", ())):
                assert (route[0], route[-1], len(set(route))) == (start, board.map.castle, len(route))
                assert all(there in joined(board, here) for here, there in pairwise(route))
                assert verdict(board, [route])[0] == {route: expected["length"]}


@pytest.mark.parametrize("name", ["wizard", "rlyeh"])
def test_records(name, tmp_path):
    every = cases(SHARED / "cases" / f"{name}.jsonl")
    texts = ["\n".join(map(json.dumps, case["record"])) for case in every]
    for case, found in zip(every, answers("replay", texts, tmp_path), strict=True):
        assert found.items() >= case["expect"].items()
