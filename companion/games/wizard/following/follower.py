"""Keeps the game that is played on the table in step with it."""

import math
from collections.abc import Iterable, Sequence

from companion.games.base.errors import Illegal
from companion.games.base.message import Json, Message
from companion.games.base.rules import Action
from companion.games.wizard.following.buttons import Buttons
from companion.games.wizard.following.notices import Notice
from companion.games.wizard.following.reconciler import Findings, OpenTurn, Reconciler
from companion.games.wizard.following.spell_taps import SpellTaps
from companion.games.wizard.following.troubles import misfit, troubles
from companion.games.wizard.rules.actions import Buy, Declare, End
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.from_view import state_from_view
from companion.games.wizard.rules.header import WizardHeader
from companion.hosting.room import Room
from companion.hosting.rooms import Rooms
from companion.hosting.snapshot import Snapshot
from companion.sensing.cues import Press, Sound
from companion.sensing.fusion import NOTHING
from companion.sensing.rig import Rig
from companion.sensing.senses import Sensed, Senses

_STRANGER_SHOWN_SECONDS = 30.0


class Follower:
    def __init__(self, rooms: Rooms, rig: Rig) -> None:
        self.view: Json | None = None
        """The public view of the game that the sensors follow, whether or not it is being played."""
        self.seen_at_rest = False
        self.reconciler = Reconciler()
        self._rooms, self._rig = rooms, rig
        self._senses, self._buttons, self._spells = Senses(rig), Buttons(), SpellTaps()
        self._snapshot: Snapshot | None = None
        self._turn: OpenTurn | None = None
        self._room: Room | None = None
        self._stranger, self._stranger_until = b"", -math.inf

    def step(self, presses: Iterable[Press], taps: Sequence[bytes], paused: bool, now: float) -> Sound | None:
        """Returns the sound of a press or a tap that left the game as it was."""
        edition = self._turn.state.header.box if self._turn and not paused else self._rig.edition
        sensed = self._senses.sense(edition, now, self._buttons.pressed_at(now))
        self.seen_at_rest |= sensed.readers is not None and not sensed.observation.changing
        self._follow()
        room, turn = self._room, None if paused else self._turn
        spells, sound = self._sort(taps if turn else (), now)
        self._buttons.take([*presses, *spells], turn, now)
        wrong_board = turn and sensed.readers and misfit(turn.state.board.map, sensed.readers)
        observation = NOTHING if wrong_board else sensed.observation
        findings = self.reconciler.reconcile(turn, observation, now, sensed.last_gap, self._buttons.waiting)
        if room is None or self.view is None:
            return None
        if turn is None:
            room.post_notices([Notice(None, Message("notice.setting-up")).to_json()])
            return None
        # A proposal lapses with any change to the game, so the sensors wait for it unless the players do not.
        if findings.lines != turn.lines and (self._buttons.waiting or not self.view["motion"]):
            if room.revise(findings.lines, self.view["version"]):
                self.reconciler.was_taken()
            return sound  # the game has moved on, so the rest is looked at afresh

        board = turn.state.board
        unread = [wrong_board] if wrong_board else list(troubles(board.map, board.cards, sensed))
        ruled_until = -math.inf if observation.changing else sensed.noticed_until
        if press := self._buttons.due(ruled_until, now):
            objection = findings.objection or _doubt(turn, press, sensed, unread)
            sound = self._act(
                room, self.view["version"], turn, press, findings._replace(objection=objection), now
            )
            if room.snapshot is not self._snapshot:
                return sound
        room.post_notices([it.to_json() for it in self._notices(turn, findings, unread, sensed, now)])
        return sound

    def _follow(self) -> None:
        room = self._rooms.sensed
        if room and (snapshot := room.snapshot) is not self._snapshot:
            self._snapshot, self.view = snapshot, snapshot.view(None)
            before, self._turn = self._turn, _open_turn(snapshot, self.view)
            if not (before and self._turn and before.key == self._turn.key):
                self._senses.forget_names()
                self._spells.forget_spent(self._turn)
        playing = room if self._turn else None
        if self._room and self._room is not playing:
            self._room.post_notices([])
        self._room = playing

    def _sort(self, taps: Sequence[bytes], now: float) -> tuple[list[Press], Sound | None]:
        calibration, spells, sound = self._rig.calibration, [], None
        for tag in taps:
            if tag in calibration.spell_tags:
                spells.append(Press("spell", now, tag=tag))
            elif tag in calibration.tags:
                self._senses.name(Face.named(calibration.tags[tag]))
                sound = Sound.ACCEPTED
            else:
                self._stranger, self._stranger_until = tag, now + _STRANGER_SHOWN_SECONDS
                sound = Sound.REFUSED
        return spells, sound

    def _act(
        self, room: Room, version: int, turn: OpenTurn, press: Press, findings: Findings, now: float
    ) -> Sound | None:
        why = findings.objection if press.do == "end" else None
        refusal = Message("notice.press-again", why=why) if why else None
        if refusal is None or refusal == self._buttons.refusal(turn, now):
            try:
                refusal, action = None, self._action(turn, press, findings)
                if action and not room.propose(action, version):
                    return None  # it is tried again on the game as it now is
                if isinstance(action, Buy):
                    self._spells.bought(turn, press.tag, action.spell)
            except Illegal as illegal:
                if findings.early and press.do == "declare" and press.seat == turn.next_seat:
                    self._buttons.defer(press, turn)  # it rests on a card that does not count yet
                else:
                    refusal = Message("notice.press-refused", rule=illegal.rule, why=illegal.explanation)
        self._buttons.done(press, turn, refusal, now)
        return Sound.REFUSED if refusal else Sound.ACCEPTED if press.do == "spell" else None

    def _action(self, turn: OpenTurn, press: Press, findings: Findings) -> Action | None:
        if press.do == "end":
            return End(seat=turn.state.turn.seat)
        if press.seat is not None:
            return Declare(seat=press.seat)
        spell = self._rig.calibration.spell_tags.get(press.tag, "")
        if findings.early and not self.reconciler.offers(spell):
            raise Illegal("W2", "notice.whose-tap", player=turn.state.player.name)
        if (action := self._spells.meaning(turn, press.tag, spell)) is None:
            self.reconciler.expect(spell)
        return action

    def _notices(
        self, turn: OpenTurn, findings: Findings, unread: list[Notice], sensed: Sensed, now: float
    ) -> list[Notice]:
        notices = [*findings.notices, *unread, *(Notice(None, problem) for problem in sensed.problems)]
        calibration = self._rig.calibration
        if now < self._stranger_until and self._stranger not in {
            **calibration.tags,
            **calibration.spell_tags,
        }:
            notices.append(Notice(None, Message("notice.unknown-tap"), tag=self._stranger))
        if refusal := self._buttons.refusal(turn, now):
            notices.append(Notice(None, refusal))
        return notices


def _open_turn(snapshot: Snapshot, view: Json) -> OpenTurn | None:
    header, transcript = snapshot.match.header, snapshot.transcript
    if not isinstance(header, WizardHeader) or not view["started"] or view["over"] or view["sale"]:
        return None
    start = state_from_view(transcript.base.view(None), header.box)
    return OpenTurn(view["id"], start, transcript.played, state_from_view(view, header.box))


def _doubt(turn: OpenTurn, press: Press, sensed: Sensed, unread: Sequence[Notice]) -> Message | None:
    """Whether something may have been played that the game has not taken."""
    blind = sensed.problems and not sensed.observation.at_rest
    hidden = any(notice.square not in (None, *turn.state.board.cards) for notice in unread)
    if turn.state.turn.may_place and (blind or hidden):
        return Message("objection.no-card")
    return Message("objection.lost") if press.at < sensed.lost_at else None
