"""Keeps one picture of each board that a game has had, for the dispute desk."""

from typing import TYPE_CHECKING

from companion.games.base.match import Match
from companion.games.wizard.disputes.history import Moment, last_change, moments, picture_name
from companion.hosting.snapshot import Snapshot
from companion.storage.evidence import EvidenceStore

if TYPE_CHECKING:
    from companion.sensing.camera.eye import Sight


class Witness:
    def __init__(self, evidence_store: EvidenceStore) -> None:
        self._evidence_store = evidence_store
        self._match: Match | None = None
        self._name: str | None = None  # for the picture of the game's present board
        self._awaited: Moment | None = None  # the change that it is to show, until it has been taken

    def step(self, snapshot: Snapshot, sight: "Sight | None") -> None:
        """`snapshot` is of the game that the sensors follow."""
        if sight is None:
            return
        from companion.sensing.camera.portrait import portrait  # only a table with a camera loads OpenCV

        if snapshot.match is not self._match:
            self._follow(snapshot)
        name, change = self._name, self._awaited
        if name and change and (jpeg := portrait(sight, change.state.board, change.changed)):
            self._awaited = None  # whether or not it can be written: a full disk is not tried on every frame
            self._evidence_store.add(name, jpeg)

    def _follow(self, snapshot: Snapshot) -> None:
        self._match = snapshot.match
        change = last_change(moments(snapshot.match))
        name = picture_name(snapshot.listing.id, change) if change else None
        if name != self._name:
            self._name, self._awaited = name, change if name and not self._evidence_store.get(name) else None
