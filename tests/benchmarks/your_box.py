"""Adds the painted box in Chromium, and reads hand-held photos of games on it, on seeds that no test uses."""

from collections import Counter

import numpy as np

from companion.games.wizard.box_file import unpack
from companion.games.wizard.photos import NoBoard, position_in_photo
from companion.games.wizard.rules.cards import ROTATIONS, SHEETS, Card
from companion.games.wizard.rules.map import Map
from tests.support.browser import chromium
from tests.support.hosting import bearer
from tests.support.shop_box.contents import BOARD, DECK
from tests.support.shop_box.owner import at_a_fresh_table
from tests.support.shop_box.photos import board_photo, deck_photos, sheets_photo
from vision.decoding import decode

SEEDS, PHOTOS = range(70_000, 70_003), 10


def added(seed):
    with chromium() as browser, at_a_fresh_table(browser, "ja") as (server, owner):
        key = bearer(server.host_key)
        owner.add_the_box(board_photo(seed=seed), deck_photos(seed), sheets_photo(seed), "箱")
        box = server.get("/api/editions", key).json["editions"][0]
        return owner, unpack(server.get(f"/api/editions/{box['id']}/box", key).data)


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


def main():
    for seed in SEEDS:
        owner, box = added(seed)
        print(
            f"simulated: {owner.photos} photos, {owner.kinds} kinds, {owner.taps} taps,",
            f"{owner.corrections} of them corrections,",
            f"deck {'right' if box.edition.deck == DECK else 'WRONG'}",
        )
        scores = sum((score(box, PHOTOS * seed + it) for it in range(PHOTOS)), Counter())
        print(f"  {PHOTOS} photos of games:", dict(sorted(scores.items())))
