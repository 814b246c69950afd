"""This module is a game in its fifth round, and an owner who takes it to the desk with no box installed."""

from collections import Counter

import numpy as np
from playwright.sync_api import expect

from companion.games.base.message import Message
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.map import Map
from companion.squares import square_at
from tests.support.shop_box.contents import BOARD
from tests.support.shop_box.owner import Owner

MID_GAME = {
    "b1": Card("EW"),
    "c1": Card("SW", ("star",)),
    "c2": Card("NES"),
    "d2": Card("EW", ("thorn",)),
    "e2": Card("SW", ("heart",)),
    "g1": Card("ES", ("star",)),
    "g2": Card("NW"),
    "f2": Card("ESW", ("dragon", "star", "star"), ("seal",)),
    "f3": Card("NW", ("star",)),
    "b6": Card("EW", ("star",)),
    "c6": Card("NW"),
    "c5": Card("NESW"),
    "d5": Card("EW"),
    "g6": Card("NE", ("thorn",)),
    "g5": Card("NS"),
    "g4": Card("SW", ("mimic",)),
    "h5": Card("NS", ("magic", "star")),
}


class Disputant(Owner):
    """A Disputant is an owner at the desk, who compares what the page shows with the real board."""

    def square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def show_the_board(self, photo):
        self.photograph("desk.photo.take", photo)
        self.drag_the_corners(photo)
        self.press("camera.keep")

    def mark_the_map(self):
        board = Map(BOARD)
        for field, count in zip(("desk.map.columns", "desk.map.rows"), board.size, strict=True):
            if (chosen := self.page.get_by_label(self.say(field))).input_value() != str(count):
                self.taps += 2
                chosen.select_option(str(count))
        self.tap(self.square(board.castle))
        self.press("desk.map.corners")
        expect(self.control("desk.map.gap")).to_have_attribute("aria-pressed", "true")
        for name in (square_at(*it) for it in np.ndindex(board.size)):
            if name not in board.kinds:
                self.tap(self.square(name))
        self.press("desk.map.done")

    def check_the_guesses(self, cards):
        """Puts the first wrong guess right until none is, and then accepts them all."""
        while self.is_asked():
            heads = [it.get_attribute("data-key") for it in self.page.locator(".guess").all()]
            wrong = [
                at
                for at in heads
                if not self._guess(at, cards.get(at)).and_(self.page.locator(".first")).count()
            ]
            wrong += [at for at in cards if self.control("desk.entry.title", square=at).count()]
            if wrong:
                self.corrections += 1
                self.settle(wrong[0], cards.get(wrong[0]))
            else:
                self.press("desk.guess.accept")

    def is_asked(self):
        """Waits until the page has compared the squares, and returns whether any is still unsure."""
        expect(self.page.locator(".desk")).to_be_visible()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=60_000)
        return self.page.locator(".doubted").count() > 0

    def settle(self, at, card):
        if self._guess(at, card).count():
            return self.tap(self._guess(at, card))
        self.tap(self.square(at))
        if card and (likely := self._named(self.page.locator(".likely"), card)).count():
            return self.tap(likely)
        if card:
            self._choose_marks(card.marks)
            self._choose("-".join(("sheets", *card.sheets)))
        return self._choose(card.roads if card else "none")

    def _choose_marks(self, marks):
        held = Counter(
            it.get_attribute("data-choice").split("-")[1] for it in self.page.locator(".held button").all()
        )
        for mark in (held - Counter(marks)).elements():
            self._choose(f"remove-{mark}")
        for mark in (Counter(marks) - held).elements():
            self._choose(f"add-{mark}")

    def _choose(self, choice):
        if (button := self.page.locator(f"[data-choice={choice}]").first).get_attribute(
            "aria-pressed"
        ) != "true":
            self.tap(button)

    def _guess(self, at, card):
        return self._named(self.page.locator(f".guess[data-key={at}]"), card)

    def _named(self, within, card):
        name = card.in_words() if card else Message("desk.entry.empty")
        return within.get_by_role("button", name=self.say(name.key, **name.params), exact=True)
