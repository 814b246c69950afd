"""This module plays the demo's example game. Cards reach the companion only through the simulated table."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from companion.games.base.errors import Illegal
from companion.games.base.message import Json, Message
from companion.games.wizard.rules.actions import read_action
from companion.games.wizard.rules.cards import Face
from companion.hosting.room import Room
from companion.sim.table import ImpossibleGesture, SimulatedTable, degrees_for
from companion.squares import Square

AKI, BO = 0, 1

_PATIENCE_SECONDS = 20


class _Interrupted(Exception):
    """This ends the example when a visitor takes over, or when the companion never notices a card."""


class Example(threading.Thread):
    """An Example is a thread that plays a scripted game, and keeps a caption that explains it."""

    def __init__(self, table: SimulatedTable, room: Room) -> None:
        super().__init__(name="example game", daemon=True)
        self.caption = Message("example.begin")
        self.pause: int | None = None
        """This numbers the pause that the example is making for its caption to be read, if any."""
        self._table, self._room = table, room
        self._stopping = threading.Event()
        self._skipped = -1
        self._wake = threading.Condition()

    def skip(self, pause: int) -> None:
        """Ends that pause early. A second tap, or a late one, leaves the next pause alone."""
        with self._wake:
            self._skipped = pause
            self._wake.notify()

    def stop(self) -> None:
        with self._wake:
            self._stopping.set()
            self._wake.notify()
        self.join()

    def run(self) -> None:
        try:
            for number, (caption, seconds) in enumerate(self._script()):
                self.caption = caption
                self._make_pause(number, seconds)
        except (_Interrupted, Illegal, ImpossibleGesture):  # a visitor has taken over
            self.caption = Message("example.stopped")

    def _make_pause(self, number: int, seconds: float) -> None:
        with self._wake:
            self.pause = number
            self._wake.wait_for(lambda: self._skipped == number or self._stopping.is_set(), seconds)
            self.pause = None
        if self._stopping.is_set():
            raise _Interrupted

    def _script(self) -> Iterator[tuple[Message, float]]:
        """Plays on, and stops now and then to give a caption and how many seconds to pause for it."""
        yield Message("example.begin"), 2
        self._table.lay("b1", Face.named("straight-star"), degrees=0)
        self._until(lambda view: bool(view["notices"]))
        yield Message("example.wrong-turn"), 4
        self._table.rotate("b1")
        self._until(lambda view: "b1" in view["cards"])
        yield Message("example.turned"), 3
        self._lay("f7", "straight-star", "EW")
        yield Message("example.no-press"), 4
        for square, face, roads in (
            ("e7", "tee-thorn-star", "NEW"),
            ("c1", "straight", "EW"),
            ("d1", "corner-star-star", "SW"),
            ("d7", "corner-heart", "NE"),
            ("d6", "straight-dragon-star-star-star", "NS"),
            ("d2", "straight", "NS"),
        ):
            self._lay(square, face, roads)
            yield Message("example.building"), 1
        self._lay("d3", "cross", "NESW")
        self._press(AKI, "declare")
        yield Message("example.declared"), 4
        self._lay("d5", "tee-star", "NES")
        try:
            self._press(BO, "declare")
        except Illegal as refusal:
            yield Message("example.dragon", rule=refusal.rule, why=refusal.explanation), 5
        self._press(BO, "buy", spell="swap")
        yield Message("example.swap"), 4
        self._table.swap("d2", "d6")
        self._until(lambda view: view["this_turn"]["cast"])
        self._press(BO, "declare")
        yield Message("example.swapped"), 3
        self._press(BO, "end")
        yield Message("example.end"), 0

    def _lay(self, square: Square, name: str, roads: str) -> None:
        face = Face.named(name)
        self._table.lay(square, face, degrees_for(face, roads))
        self._until(lambda view: square in view["cards"])

    def _press(self, seat: int, do: str, **keys: Any) -> None:
        self._room.act(read_action({"seat": seat, "do": do, **keys}))

    def _until(self, noticed: Callable[[Json], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not noticed(self._room.snapshot.view(None)):
            if self._stopping.wait(0.02) or time.monotonic() > deadline:
                raise _Interrupted
