"""Finds, groups and guesses cards that were never taught: real tiles, and boxes that were not tuned on."""

from collections import Counter

import numpy as np

from tests.support import outside
from tests.support.invented import invented_box, mid_game
from tests.support.sorting import (
    found_cards,
    our_groups,
    real_tiles,
    score_groups,
    score_guesses,
    score_real_finding,
    score_settling,
    score_untaught_board,
)
from vision.pictures import resized

SEEDS = range(70_000, 70_020)
TUNED_ON, NEVER_TUNED_ON = ("03.jpg", "04.jpg"), ("01.jpg",)
_SIDE, _MIDDLE = 40, 34
LEAST_CORRELATION = 0.9  # which needs the fewest taps on the photos that were tuned on


def correlation_groups(pictures, least=LEAST_CORRELATION):
    """Puts each picture with the group whose first picture correlates best with it, at any small shift."""

    def rows(windows):
        centred = (windows - windows.mean(axis=(1, 2), keepdims=True)).reshape(len(windows), -1)
        return centred / np.linalg.norm(centred, axis=1, keepdims=True)

    groups, firsts, rim = [], [], (_SIDE - _MIDDLE) // 2
    for number, picture in enumerate(resized(it, _SIDE, _SIDE) for it in pictures):
        shifted = np.lib.stride_tricks.sliding_window_view(picture, (_MIDDLE, _MIDDLE, 3))
        scores = np.array(
            [(it @ rows(shifted.reshape(-1, _MIDDLE, _MIDDLE, 3)).T).max(axis=1) for it in firsts]
        )
        if firsts and scores.max() > least:
            group, quarters = divmod(int(scores.argmax()), 4)
            groups[group].append((number, 90 * quarters))
        else:
            groups.append([(number, 0)])
            firsts.append(rows(np.array([np.rot90(picture[rim:-rim, rim:-rim], -it) for it in range(4)])))
    return groups


GROUPERS = {"cloudtable": our_groups, "plain correlation": correlation_groups}


def show(title, counts):
    print(f"  {title}: {', '.join(f'{name} {number}' for name, number in counts.items())}", flush=True)


def real(title, names):
    print(f"real, carcassonne, {title}")
    tiles = [tile for name in names for tile in real_tiles(name).values()]
    for name, group in GROUPERS.items():
        show(f"{name}, grouping", score_groups(tiles, group([it.picture for it in tiles])))
    for name in names:
        show(f"finding the tiles of {name}, which all touch", score_real_finding(name))
        show(f"settling each tile of {name}", score_settling(name))


def simulated():
    print(f"simulated, {len(SEEDS)} invented boxes in two photos each")
    totals = {name: Counter() for name in ("finding", *GROUPERS, "guessing", "at the desk")}
    for seed in SEEDS:
        box, cards = invented_box(seed), []
        for half in (0, 1):
            found, counts = found_cards(box, box.deck[half::2], 2 * seed + half)
            cards += found
            totals["finding"].update(
                counts, **{"photos with under half found": 2 * len(found) < counts["whole"]}
            )
        groups = {name: group([it.picture for it in cards]) for name, group in GROUPERS.items()}
        for name, each in groups.items():
            totals[name].update(score_groups(cards, each))
        totals["guessing"].update(score_guesses([cards[it[0][0]] for it in groups["cloudtable"]]))
        totals["at the desk"].update(score_untaught_board(mid_game(box, seed)))
    for name, counts in totals.items():
        show(name, counts)


def main():
    if outside.PHOTOS.is_dir():
        real("used in tuning", TUNED_ON)
        real("never tuned on", NEVER_TUNED_ON)
    simulated()
