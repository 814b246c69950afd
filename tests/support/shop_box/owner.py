"""This module is an owner who adds the box on a phone. The owner sees only the page and the box."""

import base64
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.games.base.message import Message
from companion.games.wizard.rules.cards import SIDES, Card, rotated
from companion.games.wizard.rules.map import Map
from companion.text import words
from tests.support.browser import Devices
from tests.support.hosting import running
from tests.support.shop_box import art
from tests.support.shop_box.contents import BOARD, DECK, SHEETS
from vision.decoding import decode

_FINGER = 3  # pixels by which a dragged corner may be off
_GLANCE = 32  # pixels


def _glance(picture):
    small = cv2.resize(picture, (_GLANCE, _GLANCE), interpolation=cv2.INTER_AREA)[2:-2, 2:-2]
    detail = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.8)
    detail -= detail.mean(axis=(0, 1))
    return detail.ravel() / np.linalg.norm(detail)


def _on_screen(canvas):
    """Returns what a canvas shows, as its style rotates it."""
    url, rotation = canvas.evaluate("it => [it.toDataURL(), parseInt(getComputedStyle(it).rotate) || 0]")
    return np.ascontiguousarray(np.rot90(decode(base64.b64decode(url.split(",")[1])), -rotation // 90))


def _likest(canvas, pictures):
    expect(canvas).to_have_attribute("width", "128")
    seen = _glance(_on_screen(canvas))
    return max(pictures, key=lambda it: _glance(it[1]) @ seen)[0]


def card_on(canvas):
    """Returns the card of the real box that a picture shows, with its roads as they run on the screen."""
    cards = [
        (
            Card(rotated(art.printed_roads(face), 90 * turns), face.marks),
            np.rot90(art.card(face), -turns)[..., :3],
        )
        for face in DECK
        for turns in range(4)
    ]
    return _likest(canvas, cards)


@contextmanager
def at_a_fresh_table(browser, language):
    """Yields a new server, and an owner who has opened "Add my box" on it."""
    with (
        TemporaryDirectory() as data,
        running("serve", Path(data)) as server,
        closing(Devices(browser, server)) as devices,
    ):
        owner = Owner(devices.open(locale=language), language)
        owner.page.goto(f"/boxes/new#key={server.host_key}")
        yield server, owner


class Owner:
    """An Owner counts every photo, and every tap, drag and typed field."""

    def __init__(self, page, language):
        self.page, self.language = page, language
        self.taps = self.photos = self.corrections = self.kinds = 0
        self._chance = np.random.default_rng(0)
        page.clock.install()

    def say(self, key, **params):
        return words(Message(key, **params), self.language)

    def control(self, key, role="button", **params):
        return self.page.get_by_role(role, name=self.say(key, **params), exact=True)

    def _get_ready(self, control):
        """Waits for a control, and skips the moment for which it ignores a finger aimed at another."""
        expect(self.page.locator(".step[inert]")).to_have_count(0)
        expect(control).to_be_attached()
        self.page.clock.fast_forward(700)
        self.taps += 1

    def tap(self, control):
        self._get_ready(control)
        control.tap()

    def press(self, key, role="button", **params):
        self.tap(self.control(key, role, **params))

    def type(self, field, text):
        self._get_ready(field)
        field.fill(text)

    def photograph(self, key, photo):
        self._get_ready(button := self.page.get_by_label(self.say(key), exact=True))
        self.photos += 1
        button.set_input_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": photo.jpeg})

    def at(self, step):
        expect(self.page.locator(f"[data-step={step}]:not([inert])")).to_be_visible()

    def add_the_box(self, board, cards, sheets, name):
        """Goes through "Add my box" with these photos, and leaves the spells as they are."""
        self.show_the_board(board)
        self.mark_the_map()
        self.show_the_cards(cards)
        self.kinds = len(list(self.answer_each_kind()))
        self.show_the_sheets(sheets)
        self.at("spells")
        self.press("adding.next")
        self.install(name)

    def show_the_board(self, photo):
        self.photograph("adding.take", photo)
        self.drag_the_corners(photo)
        for key, count in zip(("editor.columns", "editor.rows"), Map(BOARD).size, strict=True):
            self.tap(self.control(key, "group").get_by_role("button", name=str(count)))

    def drag_the_corners(self, photo):
        expect(picture := self.page.locator(".viewfinder canvas[width]")).to_be_visible()
        for corner, handle in zip(photo.corners, self.page.locator(".handles circle").all(), strict=True):
            self._get_ready(handle)
            handle.hover()
            frame = picture.bounding_box()
            aim = np.add((frame["x"], frame["y"]), np.multiply(corner, (frame["width"], frame["height"])))
            self.page.mouse.down()
            self.page.mouse.move(*aim + self._chance.uniform(-_FINGER, _FINGER, 2))
            self.page.mouse.up()

    def mark_the_map(self):
        self.press("adding.next")
        self.at("castle")
        self._tap_each("C")
        self.at("starts")
        self.press("desk.map.corners")
        self.press("adding.next")
        self.at("gaps")
        self._tap_each("#")
        self.press("adding.next")

    def _tap_each(self, kind):
        for row, line in enumerate(BOARD):
            for column in (at for at, it in enumerate(line) if it == kind):
                self.tap(self.page.locator(".rank").nth(row).locator("button").nth(column))

    def show_the_cards(self, photos):
        for number, photo in enumerate(photos):
            self.photograph("adding.take-another" if number else "adding.take", photo)
            expect(self.page.locator(".found canvas[width]")).to_have_count(number + 1)

    def answer_each_kind(self):
        """Yields each card once the page has it right, and then confirms it."""
        self.press("adding.next")
        self.at("kinds")
        while self.control("adding.right").count():
            before = self.taps
            self._sort_out_the_copies()
            self.put_right(card := card_on(self.page.locator(".compass canvas")))
            self.corrections += self.taps - before
            yield card
            self.press("adding.right")
            self.at("kinds")
        self.press("adding.next")

    def _sort_out_the_copies(self):
        copies = self.page.locator(".copies button").all()
        faces = [card_on(it.locator("canvas")).face for it in copies]
        if strays := [it for it, face in zip(copies, faces, strict=True) if face != faces[0]]:
            for stray in strays:
                self.tap(stray)
            self.press("adding.split")

    def put_right(self, card):
        """Taps the roads and the marks on show until they are this card's."""
        for side in SIDES:
            if (self.control(f"editor.road.{side}").get_attribute("aria-pressed") == "true") != (
                side in card.roads
            ):
                self.press(f"editor.road.{side}")
        missing = list(card.marks)
        for mark in [it.get_attribute("data-mark") for it in self.page.locator(".held").all()]:
            if mark in missing:
                missing.remove(mark)
            else:
                self.tap(self.control("editor.take-off", mark=Message(f"mark.{mark}")).first)
        for mark in missing:
            self.press("editor.add-mark", mark=Message(f"mark.{mark}"))

    def show_the_sheets(self, photo):
        self.at("sheets")
        self.photograph("adding.take", photo)
        expect(self.page.locator(".sheet")).to_have_count(len(SHEETS))
        for row, name in zip(self.page.locator(".sheet").all(), SHEETS, strict=True):
            choice = row.get_by_role("button", name=self.say(f"spell.{name}"))
            if choice.get_attribute("aria-pressed") != "true":
                self.tap(choice)
        self.press("adding.next")

    def install(self, name):
        self.type(self.page.get_by_label(self.say("editor.name")), name)
        self.press("adding.install")
        done = self.control("editor.play", "link")
        expect(done.or_(self.page.locator("[data-step=check]"))).to_be_visible()
        if not done.count():  # the owner's answers were right, whatever is doubted
            self.press("adding.install")
        expect(done).to_be_visible()
