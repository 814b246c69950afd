"""This module keeps the wizard game that is played on the table in step with it."""

import math
from collections.abc import Sequence

from companion.devices.cues import Cues, Sound
from companion.games.base.errors import Illegal
from companion.games.base.message import Json, Message
from companion.games.base.rules import Action
from companion.games.wizard.following.board_model import EditionModel
from companion.games.wizard.following.cues import cues_for
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.following.open_turn import OpenTurn, needs_a_press, open_turn
from companion.games.wizard.following.pad_taps import PadTaps
from companion.games.wizard.following.page_presses import PagePresses
from companion.games.wizard.following.presses import Press, PressQueue
from companion.games.wizard.following.proposals import Proposal
from companion.games.wizard.following.reconciler import Reconciler
from companion.games.wizard.following.revisions import Revision
from companion.games.wizard.following.spell_taps import SpellTaps
from companion.games.wizard.following.unreadable import unreadable_squares, wrong_size
from companion.games.wizard.rules.actions import Buy, Declare, End
from companion.hosting.room import Room
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot
from companion.hosting.transcript import Line
from companion.storage.calibration import Calibration
from companion.tracking.observation import NOTHING
from companion.tracking.status import Focus, TableStatus

_MOST_REVISIONS = 200  # in one round. Each is a turn that is caught up.
_UNANSWERED = Message("objection.question")


class WizardFollower:
    """A WizardFollower plays what the sensors see into the newest game that asked for them."""

    def __init__(self, rooms: Rooms, calibration: Calibration) -> None:
        self.reconciler, self.page_presses = Reconciler(), PagePresses(calibration)
        self._rooms, self._calibration = rooms, calibration
        self._presses, self._pad, self._spells = PressQueue(), PadTaps(calibration), SpellTaps()
        self._snapshot: Snapshot | None = None
        self._view: Json | None = None  # the public one
        self._turn: OpenTurn | None = None
        self._room: Room | None = None  # while a turn is open
        self._began_at = self._turn_began_at = -math.inf

    def focus(self, now: float) -> Focus | None:
        """Says what the game needs the tracker to look for, or None while no turn is open."""
        if self._turn is None:
            return None
        return Focus(
            EditionModel(self._turn.state.header.box), self._pad.faces, self._presses.pressed_at(now)
        )

    def step(self, status: TableStatus) -> Cues:
        before = self._view
        self._catch_up(status)
        if status.by_photo and status.seen_until < self._began_at:  # the photo is of another game
            status = status._replace(squares=NOTHING)
        turn = None if status.paused else self._turn
        sound = self._queue_presses(status, turn)
        misfit = turn and status.readers and wrong_size(turn.state.board.map, status.readers)
        seen = status._replace(squares=NOTHING) if misfit else status
        proposal = self.reconciler.reconcile(turn, seen, bool(self._presses.waiting))
        for _ in range(_MOST_REVISIONS):
            if not (turn and self._revise(turn, proposal, status)):
                break
            turn = self._turn
            self._presses.update((), turn, status.at)
            proposal = self.reconciler.reconcile(turn, seen, bool(self._presses.waiting))
        if self._room and turn:
            sound = self._respond(self._room, turn, proposal, status, misfit or None) or sound
        elif self._room:
            self._room.post_notices([Notice(None, Message("notice.setting-up")).to_json()])
        self.page_presses.forget_all_but(self._presses.waiting)
        cues = cues_for(before, self._view)
        return cues._replace(sound=sound or cues.sound)

    def _catch_up(self, status: TableStatus) -> None:
        """Takes in whatever has happened to the game since it was last looked at."""
        room = self._rooms.sensed
        if room and (snapshot := room.snapshot) is not self._snapshot:
            if not (self._snapshot and self._snapshot.listing.id == room.id):
                self.reconciler = Reconciler(
                    it["square"] for it in snapshot.notices if "choices" in it and it["square"]
                )
                self._began_at = status.at
            before, self._turn = self._turn, open_turn(snapshot)
            self._snapshot, self._view = snapshot, snapshot.view(None)
            if not (before and self._turn and before.key == self._turn.key):
                self._pad.faces, self._turn_began_at = {}, status.at
                self._spells.forget_spent(self._turn)
        playing = room if self._turn else None
        if self._room and self._room is not playing:
            self._room.post_notices([])
        self._room = playing

    def _revise(self, turn: OpenTurn, proposal: Proposal, status: TableStatus) -> bool:
        """Rewrites the end of the record if the proposal asks for that, and says whether to look again."""
        room, snapshot, revision = self._room, self._snapshot, proposal.revision
        if not (room and snapshot) or revision == Revision(turn.lines):
            return False
        # Any change makes a motion lapse, so the sensors wait for its outcome unless the players do not.
        if snapshot.match.motion and not self._presses.waiting:
            return False
        if room.revise(revision.lines, revision.back, snapshot.version):
            self.reconciler.note_accepted()
            if any(line.sensed and isinstance(line.action, End) for line in revision.lines[-1:]):
                self._presses.note_passed(status.at)
        self._catch_up(status)
        return True

    def _queue_presses(self, status: TableStatus, turn: OpenTurn | None) -> Sound | None:
        now = status.at
        panel = [Press("end" if seat is None else "declare", now, seat) for seat in status.buttons]
        spells, sound = self._pad.sort(status) if turn else ([], None)
        self._presses.update([*panel, *self.page_presses.take(self._view, now), *spells], turn, now)
        return sound

    def _respond(
        self, room: Room, turn: OpenTurn, proposal: Proposal, status: TableStatus, misfit: Notice | None
    ) -> Sound | None:
        """Acts on a press that is due, or else posts the notices."""
        snapshot = self._snapshot
        assert snapshot, "an open turn comes from one"
        unread = (
            [misfit] if misfit else list(unreadable_squares(turn.state.board, status, self._pad.last_face))
        )
        ruled_until = -math.inf if status.squares.changing and not misfit else status.noticed_until
        sound = None
        if press := self._presses.due(ruled_until, status.at):
            objection = proposal.objection or self._doubt(turn, press, status, unread)
            sound = self._act(
                room, snapshot.version, turn, press, proposal._replace(objection=objection), status.at
            )
        if press is None or room.snapshot is snapshot:
            notices = [*proposal.notices, *unread, *self._general_notices(turn, status)]
            room.post_notices([notice.to_json() for notice in notices])
        return sound

    def _act(
        self, room: Room, version: int, turn: OpenTurn, press: Press, proposal: Proposal, now: float
    ) -> Sound | None:
        """Carries out a press or refuses it. A second press overrides an objection to ending the turn."""
        why = proposal.objection if press.do == "end" else None
        refusal = Message("notice.press-again", why=why) if why else None
        if refusal is None or refusal == self._presses.refusal(turn, now):
            try:
                refusal, action = None, self._action(turn, press, proposal)
                if action and not _commit(room, version, turn, press, action):
                    return None  # it is tried again on the game as it now is
                if isinstance(action, Buy):
                    self._spells.bought(turn, press.tag, action.spell)
            except Illegal as illegal:
                refusal = Message("notice.press-refused", rule=illegal.rule, why=illegal.explanation)
        self._presses.done(press, turn, refusal, now)
        return Sound.REFUSED if refusal else Sound.ACCEPTED if press.do == "spell" else None

    def _action(self, turn: OpenTurn, press: Press, proposal: Proposal) -> Action | None:
        """Returns what a press means, or None for the tap of a spell that the board itself will show."""
        if press.do == "end":
            return End(seat=turn.state.turn.seat)
        if press.do == "begin":
            if turn.state.turn.may_place or needs_a_press(turn.state) or proposal.objection == _UNANSWERED:
                raise Illegal("W2", "notice.cannot-begin", player=turn.state.player.name)
            return End(seat=turn.state.turn.seat)
        if press.seat is not None:
            return Declare(seat=press.seat)
        spell = self._calibration.spell_tags.get(press.tag, "")
        if proposal.early and not self.reconciler.offers(spell):
            raise Illegal("W2", "notice.whose-tap", player=turn.state.player.name)
        if (action := self._spells.meaning(turn, press.tag, spell)) is None:
            self.reconciler.expect(spell)
        return action

    def _general_notices(self, turn: OpenTurn, status: TableStatus) -> list[Notice]:
        refusal = self._presses.refusal(turn, status.at)
        return [
            *(Notice(None, problem) for problem in status.problems),
            *self._pad.notices(status.at),
            *([Notice(None, refusal)] if refusal else []),
        ]

    def _doubt(
        self, turn: OpenTurn, press: Press, status: TableStatus, unread: Sequence[Notice]
    ) -> Message | None:
        """Returns an objection to ending the turn if the game may have missed something."""
        photo_is_old = status.by_photo and self._began_at <= status.seen_until < self._turn_began_at
        if photo_is_old and needs_a_press(turn.state):
            return Message("objection.no-photo")
        blind = status.problems and not status.squares.at_rest
        hidden = any(notice.square not in (None, *turn.state.board.cards) for notice in unread)
        # Where turns pass by themselves, a late press of a shared button can run one turn ahead.
        is_ahead = (
            press.is_shared_end
            and turn.state.turn.untouched
            and any(it.end.sensed for it in turn.earlier[-2:])
        )
        if turn.state.turn.may_place and (blind or hidden or is_ahead):
            return Message("objection.no-card")
        return Message("objection.lost") if press.at < status.lost_at else None


def _commit(room: Room, version: int, turn: OpenTurn, press: Press, action: Action) -> bool:
    """Enters what a press means. A turn that the next player ends stays open to late purchases."""
    if press.do == "begin":
        return room.revise((*turn.lines, Line(action, sensed=True)), 0, version)
    return room.propose(action, version)
