import json

import pytest

from companion import api
from companion.cli import rulings
from companion.games.base.errors import BadInput
from companion.games.base.schema import parse, plain_name
from companion.games.wizard.rules.edition import Edition
from companion.text import words
from tests.support.games import SMALL_EDITION, act, begin, cast, place, play, read_header, wizard_header

FAMILY = "\N{MAN}\u200d\N{WOMAN}\u200d\N{GIRL}"
WALES = "\N{WAVING BLACK FLAG}" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")
BLANKS = ["\u200b", "\u200d", "\u3164", "\u2800", "\ufeff \u2060", "\ufe0f", "\u202e"]


def wide(value):
    """Returns the value as it is typed with a Japanese keyboard left on."""
    if isinstance(value, list):
        return [wide(item) for item in value]
    return "".join(chr(ord(letter) + 0xFEE0) for letter in value)


def widened(line):
    return {key: value if key in ("seat", "do") else wide(value) for key, value in line.items()}


def test_a_record_in_full_width_letters_is_played_as_the_plain_one():
    game = play(
        begin(wizard_header(starts=wide(["A1", "g7"]))),
        act(0, "correct", mana=[9, 0], cards={wide("c3"): {"roads": wide("ns"), "sheets": wide(["heart"])}}),
        act(1, "consent", agree=True),
    )
    lines = [
        place(0, "b1", "EW", "star"),
        act(0, "buy", spell="shift"),
        cast(0, "shift", at="c3", to="b1", sheet="heart"),
    ]
    assert play(game, *map(widened, lines)) == play(game, *lines)
    assert play(game, place(0, "b1\u3000", "\u200bEW")) == play(game, place(0, "b1", "EW"))


def test_a_position_in_full_width_letters_is_judged_as_the_plain_one():
    card = {"roads": "EW", "marks": ["thorn"], "sheets": ["heart"]}
    typed = {"format": 1, "board": wide(["S.C"]), "cards": {wide("b1"): widened(card)}}
    assert api.judge(typed) == api.judge({"format": 1, "board": ["S.C"], "cards": {"b1": card}})
    with pytest.raises(api.InputError, match="given twice"):
        api.judge({**typed, "cards": {"b1": card, wide("b1"): card}})


def test_an_edition_in_full_width_letters_is_the_plain_one():
    typed = {
        **SMALL_EDITION,
        "board": wide(SMALL_EDITION["board"]),
        "starts": {wide(count): wide(starts) for count, starts in SMALL_EDITION["starts"].items()},
        "clouds": [{**row, "marks": wide(row["marks"])} for row in SMALL_EDITION["clouds"]],
    }
    assert parse(Edition, typed).to_json() == parse(Edition, SMALL_EDITION).to_json()


@pytest.mark.parametrize("name", BLANKS)
def test_a_name_that_shows_nothing_is_refused_in_a_new_game_and_opens_in_a_stored_one(name):
    header = {**wizard_header(), "players": [name, "Bo"]}
    with pytest.raises(BadInput) as caught:
        read_header(header)
    assert "would show as nothing" in words(caught.value.message)
    assert begin(header).view(None)["names"] == ["\N{REPLACEMENT CHARACTER}", "Bo"]


@pytest.mark.parametrize("name", ["Aki\u200b", "A\u200dki", "\u202eAki", wide("AKI"), " aki\u3000"])
def test_names_that_read_alike_are_the_same(name):
    assert plain_name(name) == plain_name("Aki") != plain_name("Akí")


@pytest.mark.parametrize("name", [FAMILY, WALES, "❤\ufe0f", "葛\U000e0100城", "山田\u3000太郎", "ﾁﾋﾛ"])
def test_emoji_and_japanese_names_are_kept_as_typed(name):
    assert read_header({**wizard_header(), "players": [name, "Bo"]}).players[0] == name


def test_replay_prints_nothing_that_reorders_a_terminal(tmp_path):
    spells = {"ban": {"copies": 1, "price": 9, "name": "B\u2067an"}}
    header = {**wizard_header(edition={**SMALL_EDITION, "spells": spells}), "players": ["A\u202eki", "Bo"]}
    path = tmp_path / "game.jsonl"
    path.write_text(f"{json.dumps(header)}\n{json.dumps(act(0, 'buy', spell='ban'))}\n")
    report = rulings.replay(path).report
    assert all(line.isprintable() for line in report)
    assert "Aki" in report[-2]
    assert "Ban costs 9" in report[-1]


def test_too_many_players_for_an_edition_are_told_how_many_it_seats():
    edition = {**SMALL_EDITION, "board": ["S..C..S"], "starts": {}}
    with pytest.raises(BadInput) as caught:
        read_header(wizard_header(3, edition=edition))
    assert "Play with 2 or fewer" in words(caught.value.message)
