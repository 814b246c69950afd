"""This module plays any game by its rules, and adds the players' power to amend or end it by consent."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from companion.games.base.chain import Chain
from companion.games.base.errors import Illegal
from companion.games.base.game import Game
from companion.games.base.message import Json, quoted
from companion.games.base.motions import Consent, Motion, TakeBack
from companion.games.base.rules import Action, Amending, Amendment, GameState, Header, Rules
from companion.games.base.schema import parse, select
from companion.games.base.tuples import replaced

Ending = Literal["draw", "abandon"]


class Vote(Action):
    """A Vote asks to end the game, which it does once all seats agree. One `play-on` clears every vote."""

    do: Literal["vote"] = "vote"
    choice: Ending | Literal["play-on"]


class Step(NamedTuple):
    """A Step is one action or amendment, with the states before and after it. A take-back undoes one."""

    action: Action
    before: Any
    after: Any


@dataclass(frozen=True)
class Match:
    """A Match is one playing of a game, as an immutable value. `apply` returns the next one."""

    game: Game = field(repr=False)
    header: Header
    state: GameState
    votes: tuple[Ending | None, ...]
    motion: Motion | None = None
    steps: Chain[Step] = field(default=Chain(), compare=False, repr=False)

    @classmethod
    def begin(cls, game: Game, data: Any) -> Self:
        """Starts a match from a record's first line, in which everything must already be dealt."""
        header = parse(game.rules.header, data)
        return cls(game, header, game.rules.start(header), votes=(None,) * len(header.players))

    @property
    def rules(self) -> Rules[Any, Any]:
        return self.game.rules

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def ended_by(self) -> Ending | None:
        return self.votes[0] if len(set(self.votes)) == 1 else None

    def standing(self) -> list[Step]:
        """Returns the steps so far, without those that were taken back."""
        return list(self.steps)

    def read_line(self, data: Any) -> Action:
        """Reads a line of a record, which is one of the game's own actions or else a table action."""
        do = data.get("do") if isinstance(data, dict) else None
        if isinstance(do, str) and do in self._table_actions:
            return self.read_table_action(data)
        return self.rules.read_action(data)

    def read_table_action(self, data: Any) -> Action:
        """Reads a vote, a consent or an amendment, which the players make outside the game's rules."""
        return parse(select(data, "do", self._table_actions), data)

    @property
    def _table_actions(self) -> dict[str, type[Action]]:
        if amending := self.rules.amending:
            return {"vote": Vote, "consent": Consent, "take-back": TakeBack, **amending.models}
        return {"vote": Vote}

    def apply(self, action: Action) -> Self:
        """Returns the match after the action, or raises `Illegal`."""
        # A finished game can still be amended, unless the players themselves voted to end it.
        if self.ended_by or (self.over and not isinstance(action, Amendment | Consent)):
            raise Illegal(self.rules.ending_rule, "rules.over")
        if action.seat not in range(seats := len(self.votes)):
            raise Illegal(self.rules.seating_rule, "rules.no-seat", seat=quoted(action.seat), last=seats - 1)
        match action:
            case Vote():
                return self._count(action)
            case Amendment():
                return self._propose(action)
            case Consent():
                return self._consent(action)
        return self._step(action, self.rules.apply(self.state, action))

    def plays_on_from(self, base: "Match") -> bool:
        """Tells whether this is still `base`'s turn, with no secret shown and no correction since."""
        turn_of = self.rules.amending and self.rules.amending.turn_of
        return bool(
            turn_of and self.has_only_played_since(base) and turn_of(base.state) == turn_of(self.state)
        )

    def has_only_played_since(self, base: "Match") -> bool:
        """Tells whether the steps since `base` could be rewritten: none corrects it, or shows a secret."""
        amending, added = self.rules.amending, len(self.steps) - len(base.steps)
        if amending is None or added < 0:
            return False
        since = islice(reversed(self.steps), added)
        return not any(
            isinstance(action, Amendment) or amending.shows_secret(*states) for action, *states in since
        )

    def _step(self, action: Action, state: GameState) -> Self:
        """Adds a step. Any open motion lapses, since it spoke of the game as it was."""
        return replace(self, state=state, motion=None, steps=self.steps.then(Step(action, self.state, state)))

    @property
    def _amending(self) -> Amending[Any]:
        assert self.rules.amending, "no amendment can be read for this game"
        return self.rules.amending

    def _propose(self, amendment: Amendment) -> Self:
        if self.motion:
            raise Illegal(self.rules.seating_rule, "amend.motion-open")
        amended = self._amended(amendment)
        if isinstance(amendment, TakeBack) and self._own_step() == amendment.seat:
            return amended
        _, before, after = (self if isinstance(amendment, TakeBack) else amended).steps[-1]
        motion = Motion(amendment, self._amending.events(before, after), frozenset([amendment.seat]))
        return replace(self, motion=motion)

    def _consent(self, consent: Consent) -> Self:
        if self.motion is None:
            raise Illegal(self.rules.seating_rule, "amend.no-motion")
        if not consent.agree:
            return replace(self, motion=None)
        motion = replace(self.motion, agreed=self.motion.agreed | {consent.seat})
        unanimous = len(motion.agreed) == len(self.votes)
        return self._amended(motion.amendment) if unanimous else replace(self, motion=motion)

    def _amended(self, amendment: Amendment) -> Self:
        amending = self._amending
        if not isinstance(amendment, TakeBack):
            return self._step(amendment, amending.apply(self.state, amendment))
        _, before, after = self._step_to_take_back()
        state = amending.undone(self.state, before, amending.events(before, after)[0])
        return replace(self, state=state, motion=None, steps=self.steps.without_last())

    def _step_to_take_back(self) -> Step:
        if self.ended_by:
            raise Illegal(self.rules.ending_rule, "rules.over")
        if not self.steps:
            raise Illegal(self.rules.seating_rule, "amend.nothing-to-take-back")
        step = self.steps[-1]
        if self._amending.shows_secret(step.before, step.after):
            raise Illegal(self._amending.rule, "amend.secret-shown")
        return step

    def _own_step(self) -> int | None:
        """Returns the seat that may take the last step back unasked, having made it in this turn."""
        action, before, _ = self.steps[-1]
        same_turn = self._amending.turn_of(before) == self._amending.turn_of(self.state)
        return action.seat if same_turn and not isinstance(action, Amendment) else None

    def _take_back_view(self) -> Json:
        """Returns what a take-back would undo, or else why it would be refused."""
        if not self.rules.amending:
            return {"take_back": None}
        try:
            _, before, after = self._step_to_take_back()
        except Illegal as refusal:
            return {"take_back": None, "take_back_refusal": refusal.to_json()}
        event = self._amending.events(before, after)[0]
        return {"take_back": {"event": event.to_json(), "own": self._own_step()}, "take_back_refusal": None}

    def _count(self, vote: Vote) -> Self:
        if vote.choice == "play-on":
            return replace(self, votes=(None,) * len(self.votes))
        match = replace(self, votes=replaced(self.votes, vote.seat, vote.choice))
        return replace(match, state=self.rules.stop(self.state), motion=None) if match.ended_by else match

    def needs_last_call(self, action: Action) -> bool:
        return self.rules.last_call is not None and self.rules.last_call.is_due(self.state, action)

    def answers_last_call(self, action: Action) -> bool:
        return self.rules.last_call is not None and action.do in self.rules.last_call.answers

    def is_open(self, action: Action) -> bool:
        """Tells whether the action can be made, and refused, on a screen that everyone sees."""
        open_always = isinstance(action, Vote | Consent) or action.do in self.rules.open_actions
        return open_always or not self.state.holds_secret

    def passing(self, seat: int) -> Action | None:
        """Returns the action by which the seat declines what it is being asked, if there is one."""
        return self.rules.passing(self.state, seat) if self.rules.passing else None

    def legal(self, seat: int) -> list[Action]:
        """Returns the game's own actions that the seat may take now. Votes and amendments are not listed."""
        return list(self.rules.legal(self.state, seat))

    def view(self, seat: int | None) -> Json:
        """Returns what `seat` may know, or what everyone may know if it is None."""
        return {
            "game": self.header.game,
            "names": list(self.header.players),
            "votes": [None] * len(self.votes) if self.over else list(self.votes),
            "ended_by": self.ended_by,
            "motion": self.motion and self.motion.to_json(),
            **self._take_back_view(),
            **self.rules.view(self.state, seat),
        }

    def summary(self) -> Json:
        summary = self.rules.summary(self.state)
        return {**summary, "ended_by": self.ended_by} if self.ended_by else summary
