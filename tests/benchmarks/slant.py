"""Measures reading by a phone that leans at 45 degrees, through JPEG video, with hands and knocks."""

from collections import Counter, defaultdict
from statistics import median

from companion.games.wizard.rules.cards import may_stack
from companion.sim.lenses import FULL_HD, HD
from tests.support.slant import MODEL, Scene

SEEDS = range(40_000, 40_010)
PHONES = {
    "1280 x 720, from a side": (HD, 0),
    "1280 x 720, from a corner": (HD, 45),
    "720 x 1280, upright": (HD[::-1], 0),
    "1920 x 1080, from a side": (FULL_HD, 0),
    "1080 x 1920, upright": (FULL_HD[::-1], 0),
}
GESTURES, KNOCK_EVERY = 24, 12


def gesture(scene):
    """Lays a card or a sheet by hand, and returns which it was and where."""
    chance, stacks = scene.chance, scene.table.stacks
    sheets = [
        (square, sheet)
        for square, [card] in stacks.items()
        for sheet in ("heart", "thorn", "seal")
        if may_stack((*card.sheets, sheet))
    ]
    empty = [(square, None) for square in MODEL.spaces if square not in stacks]
    square, sheet = chance.choice(chance.choice([sheets, empty]))
    scene.exposure = chance.uniform(0.55, 1.15)
    scene.reach(square)
    scene.run(chance.uniform(0.1, 0.3))
    scene.table.lay_sheet(square, sheet) if sheet else scene.lay(square)
    scene.run(chance.uniform(0.1, 0.3))
    scene.table.arm = None
    return "sheet" if sheet else "card", square


def time_to_read(scene, square):
    return scene.wait(lambda: scene.verdict(square) in ("right", "sheets only"))


def knock(scene):
    """Knocks the phone, which then hunts for its focus. Returns how long the board and its cards took."""
    began, known = scene.now, set(MODEL.spaces) - set(scene.unread())
    scene.camera.knock(scene.chance)
    scene.reach(scene.chance.choice(sorted(MODEL.spaces)))
    scene.defocus = max(scene.camera.lens.size) / 640
    scene.run(1)
    scene.table.arm, scene.defocus = None, 0
    return scene.wait(lambda: known.isdisjoint(scene.unread()), 10) and scene.now - began


def measure(size, heading, seeds):
    waits, counts = defaultdict(list), Counter()
    for seed in seeds:
        scene = Scene(seed, heading + 90 * seed + seed % 21 - 10, size)
        scene.deal(14)
        scene.run(1)
        for number in range(1, GESTURES + 1):
            kind, square = gesture(scene)
            waits[kind].append(time_to_read(scene, square))
            counts["sheet read, face in doubt"] += scene.verdict(square) == "sheets only"
            scene.run(0.4)
            if number % KNOCK_EVERY == 0:
                waits["knock"].append(knock(scene))
        counts["wrong"] += len(scene.misread)
    return waits, counts


def main():
    for name, (size, heading) in PHONES.items():
        waits, counts = measure(size, heading, SEEDS)
        print(f"{name}: {dict(counts)}")
        for kind, every in sorted(waits.items()):
            read = [it for it in every if it is not None]
            print(
                f"  {kind}: {len(read)} of {len(every)}, median {median(read):.2f} s, most {max(read):.2f} s"
            )
