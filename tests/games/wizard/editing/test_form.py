import pytest

from companion.games.wizard.editing.form import Form, check, form_of
from companion.games.wizard.editions import read_edition
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.edition import default_edition
from companion.text import words
from tests.support import FIXTURES


def checked(**changes):
    """Checks the built-in edition's form with some fields changed. `spells__0__price` is one."""
    form = form_of(default_edition()).model_dump(mode="json")
    for field, value in changes.items():
        *path, last = (int(it) if it.isdigit() else it for it in field.split("__"))
        holder = form
        for step in path:
            holder = holder[step]
        holder[last] = value
    return check(Form.model_validate(form))


@pytest.mark.parametrize("edition", [default_edition(), read_edition(FIXTURES / "format-1" / "lagoon.toml")])
def test_an_untouched_form_gives_its_edition_back(edition):
    again = check(form_of(edition)).edition
    assert again.deck == edition.deck
    assert again.model_dump(exclude={"clouds"}) == edition.model_dump(exclude={"clouds"})


def test_full_width_digits_are_numbers():
    edition, _ = checked(kinds__0__count="１２", spells__0__price=" ７ ", card_mm="５２．５")  # noqa: RUF001
    assert (edition.deck[Face("straight")], edition.spells["move"].price, edition.card_mm) == (12, 7, 52.5)


def test_kinds_with_the_same_answer_add_up_whichever_way_they_lie():
    edition, _ = checked(kinds__1__roads="EW")
    assert (edition.deck[Face("straight")], edition.deck[Face("corner")]) == (11, 0)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"name": "　"}, {"name": "Fill this in."}),
        ({"kinds__3__count": "2.5"}, {"kinds.3.count": "Use a whole number, not 2.5."}),
        ({"kinds__3__count": "100"}, {"kinds.3.count": "100 is too great. The most is 99."}),
        (
            {"spells__2__price": "", "kinds__0__roads": "N"},
            {
                "spells.2.price": "Fill this in.",
                "kinds.0.roads": "A card has at least two roads. Tap the sides that they run to.",
            },
        ),
        ({"board__3": "......."}, {"board": "The map needs a castle. Tap its square."}),
        (
            {"board__0": "S#....S", "board__1": "#......"},
            {"board": "No way leads from the start on a1 to the castle. Check the gaps."},
        ),
        ({"starts": {"2": ["a1", "a1"]}}, {"starts.2": "two players start on a1. Give each their own."}),
        ({"card_mm": "80"}, {"card_mm": "A card cannot be larger than the distance between squares."}),
        (
            {"spells__9__key": "own-1", "spells__9__by_hand": True},
            {"spells.9.text": "Say what this spell does."},
        ),
    ],
)
def test_each_mistake_is_under_its_field(changes, expected):
    edition, mistakes = checked(**changes)
    assert edition is None
    assert {field: words(it) for field, it in mistakes.items()} == expected


def test_starts_for_more_players_than_the_map_seats_are_left_out():
    edition, _ = checked(board__6="......S")
    assert list(edition.starts) == ["2", "3"]
