import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import api
from tests.support.games import (
    SMALL_EDITION,
    TREASURES,
    act,
    auction_header,
    cast,
    place,
    random_header,
    random_play,
    wizard_header,
)

POSITION = '{"format": 1,\n "board": ["S.C"],\n "cards": {"b1": {"roads": "EW"}}}\n'
RECORD = "".join(
    json.dumps(line, ensure_ascii=False) + "\n" for line in (wizard_header(3), place(0, "b1", "EW", "star"))
)

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "no final newline": str.rstrip,
    "other case": lambda text: text.replace("b1", "B1").replace("EW", "we").replace("S.C", "s.c"),
}


@pytest.mark.parametrize("variant", SAVED_AS)
@pytest.mark.parametrize(
    ("command", "text"), [("judge", POSITION), ("replay", RECORD)], ids=["position", "record"]
)
def test_a_file_reads_the_same_however_it_was_saved(answer, command, text, variant):
    assert answer(command, SAVED_AS[variant](text)) == (0, answer(command, text)[1])


@pytest.mark.parametrize(
    ("command", "text", "said"),
    [
        (
            "judge",
            POSITION.replace("1,", "\uff11,"),
            "line 1, column 12: holds \uff11 (U+FF11 FULLWIDTH DIGIT ONE)",
        ),
        ("judge", POSITION.replace("\n ", "\n\u3000"), "line 2, column 1: holds a full-width or other"),
        ("judge", POSITION + "\u3000", "line 4, column 1: holds a full-width or other special space (U+3000"),
        ("judge", POSITION.replace(":", "\u200b:"), "holds an invisible character (U+200B ZERO WIDTH SPACE)"),
        ("replay", RECORD.replace('"seat": 0', '"seat": -\uff10'), "line 2, column 11: holds \uff10"),
        ("replay", RECORD.replace('"seat":', '"seat"\uff1a'), "where only the plain : can be read"),
        ("judge", f"```json\n{POSITION}```", "line 1, column 1: holds ```"),
        ("replay", f"{RECORD}// the end", "line 3, column 1: holds //, which starts a comment"),
        ("replay", RECORD.replace('"ちひろ"', "ちひろ"), "is not valid JSON"),
    ],
)
def test_a_stray_character_is_named(answer, command, text, said):
    assert said in answer(command, text)[1]["error"]


def position(**keys):
    return json.dumps({"format": 1, "cards": {}, **keys})


def card(**keys):
    return position(cards={"b1": {"roads": "EW", **keys}})


BROKEN_POSITIONS = {
    "is empty": "",
    "line 3, column 2: is not valid JSON": POSITION.replace('"],', '"]'),
    "ends in the middle": POSITION[:-9],
    "goes to `replay`": RECORD,
    "line 1: is not UTF-8": '{"ちひろ": 1}'.encode("shift-jis"),
    "limit of 4000 kB": " " * 4_000_001,
    "limit of 16 brackets": "[" * 100_000,
    "more than 100 digits": '{"format": ' + "1" * 9000 + "}",
    'line 2, column 2: the key "format" is given twice': POSITION.replace("board", r"form\u0061t"),
    'column 58: the key "a" is': r'{"a": 1, "b": [{"a": "\"a\":"}, {"a": 2}], "c": {"a": 3, "a": 4}, x',
    "column 1: nests deeper than": "[" * 17 + "]" * 17,
    'cards: the key "b1" is given twice': position(cards={"b1": {"roads": "EW"}, "B1": {"roads": "NS"}}),
    "must be an object": "[]",
    "format: 2 is not a format": position(format=2),
    "format: must be a whole number": position(format=True),
    "cards: is missing": '{"format": 1}',
    'cards.b1: unknown key "mark". Did you mean "marks"?': card(mark=["dragon"]),
    'cards.b1.marks[0]: "dargon" is not known here. Did you mean "dragon"?': card(marks=["dargon"]),
    "cards.b1.marks: must be a list": card(marks="dragon"),
    "Keep at most 16": card(marks=["star"] * 17),
    'cards.b1.roads: "NN" is not': card(roads="NN"),
    "is not a stack that W16 allows": card(sheets=["seal", "thorn"]),
    '"d4" is a start or the castle': position(cards={"d4": {"roads": "EW"}}),
    r'no square "\x9b2j"': position(cards={"\x9b2J": {"roads": "EW"}}),
    "board: the map is 10 by 1": position(board=["S........C"]),
    "row 2 has 1 square and": position(board=["SC", "."]),
    "0 castles": position(board=[]),
    "no start": position(board=["C."]),
    'row 1 holds "x"': position(board=["SxC"]),
    "house.length": position(house={"length": "long"}),
}


@pytest.mark.parametrize("expected", BROKEN_POSITIONS)
def test_a_broken_position_gets_the_file_the_place_and_the_cure(answer, expected):
    status, found = answer("judge", BROKEN_POSITIONS[expected])
    assert status == 2
    assert found["error"].startswith("input.json: ")
    assert expected in found["error"]


BROKEN_RECORDS = {
    "A record starts with a header": [],
    "line 1: game: is missing": [act(0, "end")],
    "line 1: players: this game takes 2 to 4": [wizard_header(5)],
    "players[0]": [{**wizard_header(), "players": ["\x1b[2J", "Bo"]}],
    "two players start on a1": [wizard_header(starts=["a1", "A1"])],
    "line 1: deal: is missing": [wizard_header(mode="dealt")],
    "deal.clouds: holds 0": [wizard_header(mode="dealt", deal={"clouds": [], "spells": [], "seed": ""})],
    "edition.spells.ban.price: -1 is too small": [
        wizard_header(edition={**SMALL_EDITION, "spells": {"ban": {"copies": 1, "price": -1}}})
    ],
    "one of them text": [auction_header(("usurp", "rebid", "refuse"))],
    "there are 11 treasures": [auction_header(treasures=TREASURES[1:])],
    "treasures[0]: no deep treasure is worth 7": [auction_header(treasures=[["deep", 7], *TREASURES[1:]])],
    'line 2: do: "plcae" is not known here. Did you mean "place"?': [wizard_header(), act(0, "plcae")],
    "line 2: seat: must be a whole number": [wizard_header(), act("0", "end")],
    "line 2: power: must be a whole number": [auction_header(), act(0, "bid", power=9.0)],
    "line 2: to: is missing": [wizard_header(), cast(0, "move", at="b1", roads="NS")],
    'line 3: unknown key "at"': [wizard_header(), act(1, "end"), cast(0, "ban", at="b1")],
}


@pytest.mark.parametrize("expected", BROKEN_RECORDS)
def test_a_broken_record_gets_the_line_and_the_cure(answer, expected):
    status, found = answer("replay", "\n".join(map(json.dumps, BROKEN_RECORDS[expected])))
    assert status == 2
    assert expected in found["error"]


ODD_VALUES = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "x",
    "\ud800",
    "{x}",
    "a1",
    [],
    [[]],
    ["x"],
    [1, 2, 3],
    {},
    {"\ud800": 1},
]


def damaged(value, chance):
    """The value with one part, at any depth, dropped or replaced."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.15:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if chance.random() < 0.1:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], chance)
    return copy


@given(st.integers(0, 2**32).map(Random))
def test_damage_anywhere_gets_an_answer_or_a_printable_message(chance):
    header = random_header(chance, chance.choice(["wizard", "rlyeh"]))
    record = [header, *(action.to_json() for _, action in random_play(header, chance, limit=20))]
    for _ in range(40):
        line = chance.choice([0, chance.randrange(len(record))])
        for verb, data in (
            (api.replay, [*record[:line], damaged(record[line], chance), *record[line + 1 :]]),
            (api.judge, damaged(json.loads(card(marks=["thorn"], sheets=["seal"])), chance)),
        ):
            try:
                said = verb(data).get("message", "")
            except api.InputError as error:
                said = str(error)
            assert said.isprintable()
