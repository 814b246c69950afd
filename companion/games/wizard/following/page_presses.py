"""This module keeps a page's presses on disk until they are acted on, so that a restart loses none."""

from collections.abc import Iterable

from companion.games.base.message import Json
from companion.games.wizard.following.presses import Press, PressKind
from companion.storage.calibration import Calibration

_SETTING = "presses"


class PagePresses:
    """PagePresses are those that a page has been told were taken. The panel makes no such promise."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._new = self._stored

    @property
    def _stored(self) -> list[Json]:
        return list(self._calibration.settings.get(_SETTING, ()))

    def add(self, do: PressKind, seat: int | None, view: Json) -> None:
        """Stores a press, with the view of the game in which it was made."""
        press = {"do": do, "seat": seat, "turn": _turn_in(view)}
        if press not in self._stored:
            self._calibration.keep_setting(_SETTING, [*self._stored, press])
        self._new.append(press)

    def take(self, view: Json | None, now: float) -> list[Press]:
        """Returns those not yet handed over. They count as made now. Only a declaration outlasts a turn."""
        new, self._new = self._new, []
        return [Press(it["do"], now, it["seat"]) for it in new if view and _applies(it, view)]

    def forget_all_but(self, held: Iterable[Press]) -> None:
        buttons = {(press.do, press.seat) for press in held}
        kept = [it for it in self._stored if (it["do"], it["seat"]) in buttons]
        if kept != self._stored:
            self._calibration.keep_setting(_SETTING, kept)


def _turn_in(view: Json) -> list[object]:
    return [view["id"], view["round"], view["turn"], view["last_call"]]


def _applies(press: Json, view: Json) -> bool:
    return bool(
        press["turn"][0] == view["id"] if press["do"] == "declare" else press["turn"] == _turn_in(view)
    )
