"""This module simulates people who send a photo every one to four turns, and never mend the record.

They cast on the board without a word. To enter what leaves no trace, they send a photo first.
"""

from collections import Counter
from contextlib import suppress
from random import Random

from companion.games.wizard.following.open_turn import needs_a_press
from companion.sim.camera import TableCamera
from companion.sim.lenses import FULL_HD, PhoneLens
from companion.tracking.photos import PhotoReader
from companion.web.photos import decoded
from tests.support.games import act
from tests.support.phone import jpeg_of
from tests.support.whole_game.hands import Hands
from tests.support.whole_game.plan import board_will_show, planned_game
from tests.support.whole_game.screen import Memory, same_record, turn_on
from tests.support.whole_game.stage import staged

SAME, ANSWERED = "the same record", "the same record after a question"
UNANSWERABLE, SILENT = "a question or a complaint, with no true answer", "a wrong record in silence"
MOST_ANSWERS = 8
# Tables differ in which turns they end: those with no card, as the manual says, or all, or not even a pass.
STYLES = ("end a pass", "end every turn", "end no turn")


class Lost(Exception):
    """The record is wrong, and only a correction would put it right."""


class Photographers:
    def __init__(self, stage, chance, style, trace):
        self.stage, self.chance, self.style, self.trace = stage, chance, style, trace
        self.hands, self.memory, self.counts = Hands(stage, chance), Memory(), Counter()
        self._photos, self._done = PhotoReader(stage.tracker), []
        self._unseen, self._photographed_in, self._gap = set(), -1, chance.randint(1, 4)

    def play(self, turns):
        for self._number, (*steps, end) in enumerate(turns):
            for index, step in enumerate(steps):
                self.trace("step", self._number, step.action)
                if step.is_on_the_board:
                    self.hands.perform(step.action)
                    self._unseen.add(self._number)
                elif not board_will_show(step, steps[index + 1 :]):
                    self._enter(step.action.to_json())
                self._note(step)
            self._end(end, is_last=end is turns[-1][-1])

    def _note(self, step):
        self.memory.note(self._number, step)
        self._done.append(step)

    def _end(self, end, is_last):
        action = act(end.action.seat, "end")
        is_a_pass = self.style == "end a pass" and not end.before.turn.placed
        if is_last or is_a_pass or needs_a_press(end.before):
            self._enter(action)
        else:
            if self._number - self._photographed_in >= self._gap:
                self._send_a_photo()
            if self.style == "end every turn":
                self.stage.game.play(action)
        self._note(end)
        self.stage.run(0.1)

    def _enter(self, action):
        """Enters an action, once the screen has come to this turn."""
        self._send_a_photo()
        while turn_on(screen := self.stage.screen) < self._number:
            self.stage.game.play(act(screen["turn"], "end"))
        self.stage.game.play(action)
        self.stage.run(0.1)

    def _send_a_photo(self):
        if not self._unseen:
            return
        self.counts[f"{len(self._unseen)} new turns"] += 1
        self._unseen, self._photographed_in, self._gap = set(), self._number, self.chance.randint(1, 4)
        self._photos.read(decoded(self._take_a_photo()), needs_board=True)
        outcome = self._answer()
        self.trace("PHOTO", outcome, [it["key"] for it in self.stage.screen["notices"]])
        self.counts.update(["photos", outcome])
        if outcome not in (SAME, ANSWERED):
            raise Lost

    def _take_a_photo(self):
        heading, tilt = self.chance.uniform(0, 360), self.chance.uniform(50, 85)
        lens = PhoneLens.leaning(self.stage.table.edition.map.size, heading, FULL_HD, tilt)
        return jpeg_of(TableCamera(self.stage.table, self.chance.randrange(2**32), lens=lens).expose())

    def _answer(self):
        for answers in range(MOST_ANSWERS):
            screen = self.stage.screen
            if same_record(self.stage.rooms.sensed.snapshot.match.standing(), self._done):
                return ANSWERED if answers else SAME
            if not (answer := self.memory.answer(screen, turn_on(screen))):
                break
            self.trace("ANSWER", answer[0]["key"], [it["key"] for it in answer[1]["label"]])
            self.stage.game.post(None, "/presses", act(screen["turn"], "answer", choice=answer[1]["choice"]))
        return UNANSWERABLE if self.stage.screen["notices"] else SILENT


def photograph_whole_game(seed, style, trace=lambda *words: None):
    """Plays one seeded game, up to any photo that leaves its record wrong, and counts the outcomes."""
    chance = Random(f"photos {seed}")
    header, turns = planned_game(chance)
    with staged("photos", seed) as stage:
        stage.new_game(header)
        people = Photographers(stage, chance, style, trace)
        with suppress(Lost):
            people.play(turns)
            people.counts["as meant"] += 1
    return people.counts + Counter(games=1, turns=len(turns))
