"""Adds three painted boxes in Chromium, and reads photos of games on them, on seeds that no test uses."""

import json
from collections import Counter
from contextlib import nullcontext

import numpy as np

from companion.games.wizard.box_file import unpack
from companion.games.wizard.disputes.report import as_position
from companion.games.wizard.photos import NoBoard, position_in_photo
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import ROTATIONS, SHEETS, Card
from companion.games.wizard.rules.header import House
from companion.games.wizard.rules.map import Map
from tests.support.browser import chromium, saved
from tests.support.hosting import bearer
from tests.support.shop_box import crayon_art, night_art
from tests.support.shop_box.contents import BOARD, DECK
from tests.support.shop_box.dispute import MID_GAME, Disputant
from tests.support.shop_box.owner import at_a_fresh_table
from tests.support.shop_box.photos import board_photo, deck_photos, sheets_photo
from vision.decoding import decode

ARTS = {
    "twilight": (nullcontext, [70_000]),
    "night": (night_art.in_the_box, [71_000]),
    "crayon, held out": (crayon_art.in_the_box, range(72_000, 72_003)),
}
PHOTOS = 10


def added(seed):
    with chromium() as browser, at_a_fresh_table(browser, "ja") as (server, owner):
        key = bearer(server.host_key)
        owner.add_the_box(board_photo(seed=seed), deck_photos(seed), sheets_photo(seed), "箱")
        box = server.get("/api/editions", key).json["editions"][0]
        return owner, unpack(server.get(f"/api/editions/{box['id']}/box", key).data)


def disputed(seed):
    """Takes a game to a fresh table's desk. Returns the owner, and whether the position came out true."""
    with chromium() as browser, at_a_fresh_table(browser, "ja") as (_, other):
        owner = Disputant(page := other.page.context.new_page(), "ja")
        page.goto("/desk")
        owner.show_the_board(board_photo(MID_GAME, seed))
        owner.mark_the_map()
        owner.check_the_guesses(MID_GAME)
        position = json.loads(saved(page, owner.say("desk.position.save")))
        return owner, position == as_position(Board(Map(BOARD), MID_GAME), House())


def random_cards(chance):
    """Lays 1 to 35 cards, of which one in six has a sheet."""
    deck, cards = list(DECK.elements()), {}
    squares = chance.permutation(Map(BOARD).spaces)[: chance.integers(1, 36)]
    for square, number in zip(squares, chance.permutation(len(deck)), strict=False):
        shape, marks = deck[number]
        sheets = (str(chance.choice(SHEETS)),) if chance.random() < 1 / 6 else ()
        cards[str(square)] = Card(str(chance.choice(ROTATIONS[shape])), marks, sheets)
    return cards


def score(box, seed):
    chance = np.random.default_rng(seed)
    cards = random_cards(chance)
    photo = board_photo(cards, seed, roll=chance.uniform(0, 360), tilt=chance.uniform(0, 45))
    try:
        read = position_in_photo(decode(photo.jpeg), *box)
    except NoBoard:
        return Counter(["board not found"])
    return Counter(
        f"{'card' if at in cards else 'empty'} "
        + (
            "unsure"
            if at in read.unsure
            else "right"
            if read.board.cards.get(at) == cards.get(at)
            else "WRONG"
        )
        for at in box.edition.map.spaces
    )


def report(name, seed):
    owner, is_right = disputed(seed)
    print(f"simulated, {name}: a first dispute in {owner.taps} taps, {'right' if is_right else 'WRONG'}")
    owner, box = added(seed)
    print(
        f"  adding it: {owner.photos} photos, {owner.kinds} kinds, {owner.taps} taps,",
        f"{owner.corrections} of them corrections,",
        f"deck {'right' if box.edition.deck == DECK else 'WRONG'}",
    )
    scores = sum((score(box, PHOTOS * seed + it) for it in range(PHOTOS)), Counter())
    print(f"  {PHOTOS} photos of games:", dict(sorted(scores.items())), flush=True)


def main():
    for name, (painted, seeds) in ARTS.items():
        with painted():
            for seed in seeds:
                report(name, seed)
