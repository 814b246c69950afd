import json

from companion import api
from tests.support import FIXTURES
from tests.support.games import act, auction_header, place, wizard_header
from tests.support.hosting import run

POSITION = {
    "format": 1,
    "board": ["S..S", ".C..", "S..S"],
    "cards": {"b1": {"roads": "SW"}, "c2": {"roads": "EW"}, "d2": {"roads": "NW", "marks": ["dragon"]}},
}


def lines(*objects):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in objects)


def test_judge_answers_for_every_start(answer):
    expected = {
        "a1": {"goal": True, "length": 1, "route": ["a1", "b1", "b2"]},
        "d1": {"goal": False, "reason": "monster"},
        "a3": {"goal": False, "reason": "no-road"},
        "d3": {"goal": False, "reason": "no-road"},
    }
    assert answer("judge", json.dumps(POSITION)) == (0, expected)
    assert api.judge(POSITION) == expected


def test_judge_draws_the_route_and_gives_the_reason(cloudtable, tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(POSITION))
    printed = cloudtable("judge", "p.json").stdout
    picture = """
 1   S════╗    ·    S
          ║         │
          ║        D│
 2   ·    C─────────┘
"""
    assert picture in printed
    assert (
        "d1: no goal. Every road to the castle passes a monster, such as the dragon on d2 (W10)." in printed
    )
    assert "assumed" in printed


def test_replay_numbers_lines_as_an_editor_does(answer):
    status, found = answer(
        "replay", lines(wizard_header()) + "\n" + lines(place(0, "d4", "NS"), act(0, "end"))
    )
    assert (status, found["illegal_line"], found["rule"]) == (1, 3, "W5")
    assert "d4" in found["message"]


def test_a_refusal_that_rests_on_an_assumption_says_so():
    too_dear = api.replay([wizard_header(), act(0, "buy", spell="ban")])
    out_of_turn = api.replay([wizard_header(), act(1, "end")])
    assert ["assum" in found["message"] for found in (too_dear, out_of_turn)] == [True, False]


def test_every_file_is_done_and_the_worst_status_wins(cloudtable, tmp_path):
    (tmp_path / "good").write_text(lines(auction_header()), encoding="utf-8")
    (tmp_path / "illegal").write_text(lines(wizard_header(), act(1, "end")))
    result = cloudtable("replay", "missing", "illegal", ".", "good", "--json")
    found = [next(iter(json.loads(line))) for line in result.stdout.splitlines()]
    assert (result.exit_code, found) == (2, ["error", "illegal_line", "error", "over"])
    assert cloudtable("replay", "illegal", "good").exit_code == 1
    assert cloudtable("replay").exit_code == 2


def test_replay_tells_a_person_how_the_game_went(cloudtable):
    wizard = cloudtable("replay", FIXTURES / "format-1" / "wizard-printed.jsonl").stdout
    assert "Aki: no goal. Every road to the castle passes a monster" in wizard
    assert "Route (the longest valid one): g7 f7 e7 d7 d6 d5 d4" in wizard
    assert "Bo won." in wizard
    assert "\n12. " in cloudtable("replay", FIXTURES / "format-1" / "rlyeh-dealt.jsonl").stdout


def test_a_console_without_box_letters_still_gets_its_ruling():
    result = run(
        "replay", FIXTURES / "format-1" / "wizard-printed.jsonl", env={"PYTHONIOENCODING": "ascii:strict"}
    )
    assert (result.returncode, result.stderr) == (0, "")
