"""This module moves the cards, tidily or not, with an arm in the picture."""

from contextlib import contextmanager

from companion.games.wizard.rules.actions import Move, Place, Shift, Swap
from companion.games.wizard.rules.cards import ROTATIONS, Card
from companion.sim.table import Arm, degrees_for
from companion.squares import column_and_row

SHOULDERS = (-3 + 1j, 10 + 6j, 6 - 3j, 1 + 10j)


class Hands:
    def __init__(self, stage, chance):
        self.stage, self.table, self.chance, self.seat = stage, stage.table, chance, 0
        self.on_the_floor, self.fell_at = None, 0

    def pause(self, least, most):
        self.stage.run(self.chance.uniform(least, most))

    def _over(self, square):
        self.table.arm = Arm(SHOULDERS[self.seat], complex(*column_and_row(square)) + 0.5 + 0.5j)

    @contextmanager
    def reaching(self, square):
        self._over(square)
        self.pause(0.1, 0.2)
        yield
        self.pause(0.1, 0.3)
        self.table.arm = None

    def take(self, square):
        with self.reaching(square):
            return self.table.pick_up(square)

    def put(self, square, card, roads=None):
        with self.reaching(square):
            self.table.put_down(
                square, card._replace(degrees=degrees_for(card.face, roads)) if roads else card
            )

    def perform(self, action, habits=()):
        """Returns the habits that it found room for."""
        match action:
            case Place():
                return self._lay(action, habits)
            case Move():
                self.put(action.to, self.take(action.at), action.roads)
            case Swap():
                self.swap(action.at, action.to, action.roads, action.back)
            case Shift():
                self._sheet(self.table.lift_sheet, action.at, action.sheet)
                self._sheet(self.table.lay_sheet, action.to, action.sheet)
            case _ if action.spell == "remove":
                self.table.discard(self.take(action.at))
            case _:
                self._sheet(self.table.lay_sheet, action.at, action.spell)
        return set()

    def _sheet(self, handle, square, sheet):
        with self.reaching(square):
            handle(square, sheet)

    def _lay(self, place, habits):
        card, shown = self.table.draw(Card(place.roads, place.marks).face), set()
        if self.stage.devices.pad:
            self.stage.tap(card.uid)
        if "hovered" in habits and (empty := self.empty_spaces()):
            self.hover(self.chance.choice(empty), card)
            shown.add("hovered")
        if "slid" in habits and (path := self._way_to(place.at)):
            self.slide(path, card)
            shown.add("slid")
        other_turns = [roads for roads in ROTATIONS[card.face.shape] if roads != place.roads]
        if "turned" in habits and other_turns:
            self.put(place.at, card, self.chance.choice(other_turns))
            self.pause(0.5, 2.5)
            with self.reaching(place.at):
                laid = self.table.stacks[place.at][-1].degrees
                self.table.rotate(place.at, degrees_for(card.face, place.roads) - laid)
            return shown | {"turned"}
        self.put(place.at, card, place.roads)
        return shown

    def empty_spaces(self):
        return [square for square in self.table.edition.map.spaces if square not in self.table.stacks]

    def loose_cards(self):
        return [square for square, stack in self.table.stacks.items() if not stack[-1].sheets]

    def _way_to(self, square):
        path = [square]
        for _ in range(3):
            near = self.table.edition.map.neighbours[path[0]].values()
            if free := [at for at in near if at in self.empty_spaces() and at not in path]:
                path.insert(0, self.chance.choice(free))
        return path[:-1]

    def hover(self, square, card):
        """Low enough for the reader."""
        self._over(square)
        self.table.put_down(square, card)
        self.pause(0.4, 2)
        self.table.pick_up(square)
        self.table.arm = None

    def slide(self, path, card):
        for square in path:
            self._over(square)
            self.table.put_down(square, card)
            self.pause(0.08, 0.4)
            self.table.pick_up(square)

    def nudge(self, square):
        with self.reaching(square):
            self.table.rotate(square, 0)

    def lift_and_put_back(self, square):
        card = self.take(square)
        self.pause(0.5, 4)
        self.put(square, card)

    def swap(self, one, other, roads=None, back=None):
        first = self.take(one)
        self.pause(0.3, 3)
        self.put(one, self.take(other), back)
        self.pause(0.3, 3)
        self.put(other, first, roads)

    def knock_off(self, square):
        self.on_the_floor, self.fell_at = (square, self.take(square)), self.stage.now

    def pick_up_from_the_floor(self):
        (square, card), self.on_the_floor = self.on_the_floor, None
        self.put(square, card)
