"""Lists the ways in which a game can go on for ever."""

from itertools import chain, cycle, islice
from typing import NamedTuple

from companion.hosting.journal import Entry
from tests.support.games import ROAD, act, auction_header, place, wizard_header


class Pattern(NamedTuple):
    """A Pattern is a game's header and opening, with some lines that can be repeated without end."""

    header: dict
    repeated: list
    opening: tuple = ()

    def lines(self, count):
        """Returns the opening, and then this many lines of the repeated part."""
        return [*self.opening, *islice(cycle(self.repeated), count)]

    def entries(self, count):
        """Returns the journal of a hosted game whose seats are taken, and which then plays those lines."""
        seats = range(len(self.header["players"]))
        seated = (Entry("seat", {"seat": seat, "digest": str(seat)}) for seat in seats)
        return list(chain(seated, map(_entry, self.lines(count))))


def _entry(line):
    return line if isinstance(line, Entry) else Entry("action", {"action": line, "key": None})


def _agreed(do, **keys):
    return [act(0, do, **keys), act(1, "consent", agree=True)]


def _seen(square):
    return Entry("revision", {"lines": [{"action": place(0, square, "NESW"), "sensed": True}]})


_VOTES = [act(0, "vote", choice="draw"), act(1, "vote", choice="play-on")]
_TWO_ROUNDS = (0, 1, 1, 0)
_DEAL = {"clouds": ["cross"] * 12, "spells": [], "seed": ""}
_CROSSES = {"format": 1, "name": "Crosses", "board": ["S.C.S"], "clouds": [{"cross": 12}], "spells": {}}

RECORDS = {
    "placing and taking back": Pattern(wizard_header(), [place(0, "b1", "EW"), act(0, "take-back")]),
    "ending and taking back": Pattern(wizard_header(), [act(0, "end"), *_agreed("take-back")]),
    "passing": Pattern(wizard_header(), [act(seat, "end") for seat in _TWO_ROUNDS]),
    "redrawing": Pattern(
        wizard_header(mode="dealt", deal=_DEAL, edition=_CROSSES),
        [act(seat, "redraw") for seat in _TWO_ROUNDS],
    ),
    "votes": Pattern(wizard_header(), _VOTES),
    "refused motions": Pattern(
        wizard_header(), [act(0, "correct", mana=[1, 0]), act(1, "consent", agree=False)]
    ),
    "corrections": Pattern(
        wizard_header(), _agreed("correct", mana=[1, 0]) + _agreed("correct", mana=[-1, 0])
    ),
    "overrulings": Pattern(
        wizard_header(),
        _agreed("overrule", player=0, goal=False) + _agreed("overrule", player=0, goal=True),
        (*_agreed("correct", cards=ROAD), act(0, "declare"), act(0, "end"), act(1, "end")),
    ),
    "votes in an auction": Pattern(auction_header(), _VOTES),
    "entering treasures": Pattern(
        auction_header(mode="printed"),
        [act(0, "enter", auction=1, tier="deep", value=value) for value in (0, 22)],
    ),
}

JOURNALS = {
    **RECORDS,
    "votes while a card is slid about": Pattern(wizard_header(), [*_VOTES, _seen("b1"), _seen("a2")]),
}
