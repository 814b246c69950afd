"""This module keeps a table's boxes. A box is an edition with the pictures and tags that it was taught."""

import itertools
import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.games.base.errors import BadFields, BadInput, Mistake
from companion.games.base.message import Param, quoted
from companion.games.base.schema import plain_name
from companion.games.wizard.editions import FAVOURITE, EditionStore, Offered
from companion.games.wizard.rules.edition import Edition, default_edition
from companion.hosting.rooms import MAX_GAMES, Rooms
from companion.storage.calibration import BEFORE_BOXES, BoxCalibration, Calibration, Taught

MAX_NAME = 60
MAX_BOXES = 30

_CARRIED_OVER = "carried over"


class NoSuchBox(BadInput):
    """NoSuchBox says that an id belongs to no edition on offer."""


class Box(NamedTuple):
    """A Box is an edition on offer, with what it was taught."""

    id: str
    edition: Edition
    label: Param
    is_installed: bool  # the built-in edition and that of `--edition` are not, and cannot be removed
    calibration: BoxCalibration

    @property
    def taught(self) -> tuple[Taught, ...]:
        """Reads the box's pictures from the journal."""
        return self.calibration.taught


class Boxes:
    """Boxes lists, adds, changes and removes a table's boxes. Any thread may use it.

    Pictures and tags belong to an edition's name, so this is what keeps two boxes from sharing one.
    They are stored before the edition's file is, so a power cut never leaves a box on offer without them.
    """

    def __init__(self, editions: EditionStore, calibration: Calibration, rooms: Rooms) -> None:
        self.editions, self._calibration, self._rooms = editions, calibration, rooms
        self._lock = threading.RLock()

    def contents(self) -> tuple[list[Box], list[BadInput]]:
        """Returns the boxes, likeliest first, and what is wrong with any installed file that is not one."""
        offered, problems = self.editions.contents()
        return [self._box(it) for it in offered], problems

    def get(self, box_id: str) -> Box:
        return self._box(self._offered(box_id))

    def add(self, edition: Edition, taught: Sequence[Taught] = ()) -> Box:
        """Installs a new box, with a number after its name if that is taken.

        If the very same box is there already, it returns that one.
        """
        with self._lock:
            self._release_former_names()
            boxes = self.contents()[0]
            for named in _numbered(edition):
                holders = [it for it in boxes if plain_name(it.edition.name) == plain_name(named.name)]
                same = [it for it in holders if it.edition == named and set(taught) <= set(it.taught)]
                if kept := next((it for it in same if it.id != FAVOURITE), None):
                    return kept
                if same or not (holders or self._is_spoken_for(named.name, bool(taught))):
                    break
            self._check_room(boxes)
            if taught:
                self._calibration.of_box(named.name).change_pictures(taught)
            return self._box(self.editions.write(self.editions.new_place(), named))

    def replace(self, box_id: str, edition: Edition, taught: Sequence[Taught] | None = None) -> Box:
        """Changes a box's edition, and its pictures if they are given. A new name keeps what it was taught.

        A box that is not installed stays as it is, and the changed one is installed beside it.
        """
        with self._lock:
            old = self._offered(box_id)
            self.check_name(edition.name, box_id)
            if not old.path:
                self._check_room(self.contents()[0])
            before, box = self._calibration.of_box(old.edition.name), self._claim(edition.name)
            if box is not before:
                box.copy_from(before)
            if taught is not None:
                box.replace_pictures(taught)
            new = self.editions.write(old.path or self.editions.new_place(), edition)
            self._retire(old.edition.name, successor=edition.name)
            return self._box(new)

    def add_pictures(self, box_id: str, taught: Sequence[Taught]) -> Box:
        with self._lock:
            (box := self.get(box_id)).calibration.change_pictures(taught)
            return box

    def remove(self, box_id: str) -> None:
        """Withdraws a box. Its pictures and tags are dropped once no game is played with it."""
        with self._lock:
            if not (old := self._offered(box_id)).path:
                raise BadInput("box.not-installed", name=old.edition.name)
            self.editions.withdraw(old.path)
            self._retire(old.edition.name, successor=None)

    def check_name(self, name: str, box_id: str | None = None) -> None:
        """Refuses a name that is another box's. `box_id` is the box that wants it, unless that is new."""
        with self._lock:
            self._release_former_names()
            names = {it.id: it.edition.name for it in self.editions.contents()[0]}
            if (own := names.pop(box_id or "", None)) == name:
                return
            was_own = own and self._calibration.former_names.get(name) == own
            is_offered = plain_name(name) in map(plain_name, names.values())
            if is_offered or (self._is_spoken_for(name, has_pictures=True) and not was_own):
                taken = BadInput("box.name-taken", name=quoted(name))
                raise BadFields(taken.at("name"), [Mistake(("name",), taken.message)])

    def carry_over(self) -> None:
        """Gives a copy of what the table was taught before there were boxes to each edition that used it.

        Those are the ones that it has when this is first done. Nothing records which were given with
        `--edition`, so any such edition gets a copy when it is first seen.
        """
        if (shared := self._calibration.of_box(BEFORE_BOXES)).is_empty:
            return
        done = set(self._calibration.settings.get(_CARRIED_OVER, ()))
        offered = self.editions.contents()[0]
        if done:
            names = {it.edition.name for it in offered if it.id == FAVOURITE}
            names -= {it.edition.name for it in offered if it.path}
        else:
            names = {it.edition.name for it in offered} | self._names_in_play()
        for name in names - done:
            if (box := self._calibration.of_box(name)).is_empty:
                box.copy_from(shared)
        if names - done:
            self._calibration.keep_setting(_CARRIED_OVER, sorted(done | names))

    def _box(self, it: Offered) -> Box:
        return Box(it.id, it.edition, it.label, bool(it.path), self._calibration.of_box(it.edition.name))

    def _offered(self, box_id: str) -> Offered:
        for offered in self.editions.contents()[0]:
            if offered.id == box_id:
                return offered
        raise NoSuchBox("box.unknown")

    @staticmethod
    def _check_room(boxes: Sequence[Box]) -> None:
        if sum(it.is_installed for it in boxes) >= MAX_BOXES:
            raise BadInput("box.too-many", limit=MAX_BOXES)

    def _is_spoken_for(self, name: str, has_pictures: bool) -> bool:
        """Tells whether a name that is not on offer still stands for a box that a new one would disturb.

        An edition with no pictures disturbs nothing, and so finds again what was taught under its name.
        """
        if name in self._calibration.former_names:
            return True
        return has_pictures and (name in self._names_in_play() or not self._calibration.of_box(name).is_empty)

    def _claim(self, name: str) -> BoxCalibration:
        """Returns what is stored under a box's new name, which may be one that it had before."""
        former = self._calibration.former_names
        self._calibration.set_former_names({it: now for it, now in former.items() if it != name})
        return self._calibration.of_box(name)

    def _retire(self, name: str, successor: str | None) -> None:
        """Notes that a box has given up its name, unless an edition on offer still has it."""
        if any(it.edition.name == name for it in self.editions.contents()[0]):
            return
        stored, former = self._calibration.of_box(name), self._calibration.former_names
        if successor:
            former = {it: successor if now == name else now for it, now in former.items()}
        self._calibration.set_former_names({**former, name: successor})
        if successor:
            stored.clear()
        self._release_former_names()

    def _release_former_names(self) -> None:
        """Frees the former names that no game needs, and drops what removed boxes were taught."""
        if not (former := self._calibration.former_names):
            return
        needed = self._names_in_play()
        needed |= {now for it in needed if (now := former.get(it))}
        offered = {it.edition.name for it in self.editions.contents()[0]}
        for name, now in former.items():
            if now is None and name not in needed | offered:
                self._calibration.of_box(name).clear()
        self._calibration.set_former_names({it: now for it, now in former.items() if it in needed - offered})

    def _names_in_play(self) -> set[str]:
        """Returns the editions' names of the games in play, and of the one that the sensors last followed."""
        sensed = [self._rooms.sensed.snapshot.listing] if self._rooms.sensed else []
        headers = [it.header for it in (*self._rooms.games_in_play(MAX_GAMES), *sensed)]
        return {(it.get("edition") or {"name": default_edition().name})["name"] for it in headers}


def _numbered(edition: Edition) -> Iterator[Edition]:
    """Yields the edition as it is, and then with (2), (3) and so on after its name."""
    yield edition
    for number in itertools.count(2):
        suffix = f" ({number})"
        yield edition.model_copy(update={"name": edition.name[: MAX_NAME - len(suffix)] + suffix})
