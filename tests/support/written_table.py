"""This module runs the reconciler against a real game, with the sensors' observations written out."""

from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.following.reconciler import GRACE_SECONDS, Reconciler
from companion.games.wizard.following.revisions import Revision
from companion.games.wizard.following.seen import roads_of
from companion.games.wizard.rules.cards import Card, Face
from companion.games.wizard.rules.edition import default_edition
from companion.hosting.transcript import Line, Transcript
from companion.sim.table import degrees_for
from companion.text import words
from companion.tracking.observation import EMPTY, Observation, SquareState
from companion.tracking.status import TableStatus
from tests.support.games import act, begin, wizard_header

EDITION = default_edition()


def card(roads, *marks, sheets=(), tag=b""):
    face = Card(roads, marks).face
    return SquareState("card", face.name, degrees_for(face, roads), sheets, tag)


def opaque(sheet):
    return SquareState("card", sheets=(sheet,))


# It joins a1 to g7, and is open at b2, e7, g5 and g6.
SHARED_ROAD = {
    **{at: card("NESW") for at in ("b1", "f7")},
    **{at: card("EW") for at in ("c1", "d1", "e1")},
    "f1": card("SW"),
    **{at: card("NS", "star") for at in ("f2", "f3", "f4")},
    **{at: card("NES") for at in ("f5", "f6")},
}


def _in_words(action):
    return " ".join(it for it in action.to_json().values() if isinstance(it, str))


class Table:
    """Aki is on turn, and starts from a1. With two players Bo starts from g7, and with more from g1."""

    def __init__(self, holds=(), mana=0, players=2, bo=((), 1), by_photo=False, **cards):
        """`holds` and `mana` are Aki's, and `bo` has Bo's."""
        self.reconciler, self.now, self.seen_until, self.changing = Reconciler(), 0, 0, {}
        self.transcript, self.players = Transcript.begin(begin(wizard_header(players))), players
        self.lying, self.by_photo = dict.fromkeys(EDITION.map.spaces, EMPTY) | cards, by_photo
        entered = {
            at: {"roads": roads_of(it), "marks": Face.named(it.face).marks, "sheets": it.sheets}
            for at, it in cards.items()
        }
        others = players - 2
        spells = [list(holds), list(bo[0]), *[[]] * others]
        self.agree("correct", cards=entered, mana=[mana, bo[1], *[0] * others], spells=spells)
        assert self.sees() == []

    def enter(self, *lines):
        for line in lines:
            self.transcript = self.transcript.after(Line(self.transcript.match.read_line(line)))
            self.now += 0.01
            self._reconcile()

    def agree(self, do, **keys):
        for line in (act(0, do, **keys), *(act(it, "consent", agree=True) for it in range(1, self.players))):
            self.transcript = self.transcript.after(Line(self.transcript.match.read_line(line)))

    def sees(self, seconds=GRACE_SECONDS, looks=3, **changes):
        """Returns what stands in the open turn, and then what the screen says."""
        self.lying |= changes
        for wait in (0.01, seconds, 0)[:looks]:
            self.now += wait
            self.seen_until = self.now if wait == 0.01 or not self.by_photo else self.seen_until
            self._reconcile()
        notices = [f"{it.square or ''}:{it.message.key.split('.')[1]}" for it in self.proposal.notices]
        return [*(_in_words(line.action) for line in self.transcript.played), *notices]

    def _reconcile(self):
        seen = Observation(dict(self.lying), self.changing)
        status = TableStatus(
            self.now, None, None, None, seen, seen_until=self.seen_until, by_photo=self.by_photo
        )
        turn = OpenTurn.of("x", self.transcript)
        self.proposal = self.reconciler.reconcile(turn, status)
        if self.proposal.revision != Revision(turn.lines):
            self.transcript = self.transcript.revised(*self.proposal.revision)
            self.reconciler.note_accepted()
            self._reconcile()

    @property
    def record(self):
        """Returns each action since the table was set, after its seat."""
        return [f"{it.action.seat} {_in_words(it.action)}" for it in self.transcript.match.standing()[1:]]

    @property
    def choices(self):
        return {
            " ".join(map(words, it.label)): it.key
            for notice in self.proposal.notices
            for it in notice.choices
        }

    @property
    def objection(self):
        return self.proposal.objection and self.proposal.objection.key.split(".")[1]

    def answer(self, saying):
        self.reconciler.answer(next(key for label, key in self.choices.items() if saying in label))
        self._reconcile()
        return self.sees(looks=0)
