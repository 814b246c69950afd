"""From a card laid on the simulated table to the view that holds it."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.cli.simulated import simulated_table
from companion.games.wizard.cards import Face
from companion.table.rooms import Rooms

CARDS = 20


def main():
    spans = []
    with (
        TemporaryDirectory() as folder,
        closing(Rooms(Path(folder))) as rooms,
        simulated_table(rooms) as (demo, _),
    ):
        for _ in range(CARDS):
            watcher = demo.new_game().watch(None)
            time.sleep(0.5)
            began = time.perf_counter()
            demo.table.lay("b1", Face("tee"), 90)
            next(view for view in watcher.views(patience=1) if view and view["cards"])
            spans.append(1000 * (time.perf_counter() - began))
            rooms.watchers.drop(watcher)
    print(f"simulated: median {median(spans):.0f} ms, worst {max(spans):.0f} ms")
