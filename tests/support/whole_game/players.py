"""This module simulates people who play with their hands. They answer questions, and never mend the record.

They enter what leaves no trace on the board, as the manual says. At some tables they also end every turn.
"""

from collections import Counter
from random import Random

from companion.games.wizard.following.open_turn import needs_a_press
from companion.games.wizard.rules.actions import Buy, Cast, Declare, Place, Redraw
from companion.games.wizard.rules.view import view
from tests.support.games import act
from tests.support.whole_game.faults import Faults
from tests.support.whole_game.hands import Hands
from tests.support.whole_game.plan import board_will_show, planned_game
from tests.support.whole_game.screen import Memory, notice, same_record, shows, turn_on
from tests.support.whole_game.stage import SPELL_TAGS, staged

HABITS = ("slid", "hovered", "turned", "nudged", "lifted", "swapped", "knocked", "early")
HABITS_A_TURN = 1 / 10
PATIENCE_SECONDS = 20  # longer than any outage


class Stuck(Exception):
    """The screen is wrong, and no answer to its questions puts it right."""


class Players:
    def __init__(self, stage, chance, presses, trace=lambda *words: None):
        self.stage, self.chance, self.presses, self.trace = stage, chance, presses, trace
        self.hands, self.faults, self.memory = Hands(stage, chance), Faults(stage, chance), Memory()
        self.counts, self.inputs = Counter(), Counter()  # the inputs by turn and kind
        self._owed = Counter()  # a habit that a turn has no room for comes in the next that has
        self._market, self._bought = dict(SPELL_TAGS), []
        self._began_early = False

    def play(self, turns):
        self._turns = turns
        for self._number, turn in enumerate(turns):
            self._owed.update(habit for habit in HABITS if self.chance.random() < HABITS_A_TURN)
            self.faults.strike(self.counts)
            self._play_turn(turn, turns[self._number + 1] if turn is not turns[-1] else None)

    def _play_turn(self, turn, following):
        *steps, end = turn
        is_early = self._owed["early"] and self._may_begin_early(turn, following)
        # Where nobody presses, whoever is overtaken enters their purchase afterwards.
        late = steps.pop() if is_early and not self.presses and isinstance(steps[-1].action, Buy) else None
        self.hands.seat = end.action.seat
        self.hands.pause(0.2, 0.8)
        for index, step in enumerate(steps):
            self.trace("step", self._number, step.action)
            if index == 0 and self._began_early:
                self._began_early = False
            else:
                self._take_step(step, steps[index + 1 :], index)
        self._fidget()
        if is_early and not self.hands.on_the_floor:
            self._begin_early(following[0], late)
        elif late:
            self._take_step(late, [], 1)
        if self.presses or not following or self._needs_a_press(end):
            self._end(end)
        elif not self._began_early:
            self.hands.pause(0.3, 1.5)
            self._attend()

    def _take_step(self, step, rest, index):
        if step.is_on_the_board:
            self.hands.pause(0.5 * bool(index), 1.2 * bool(index))
            self._shown(*self.hands.perform(step.action, +self._owed))
        elif isinstance(step.action, Declare):
            self._declare(step)
        elif not board_will_show(step, rest, self.stage.devices.pad):
            self._reach(step.before)
            self._enter(step)
        self.memory.note(self._number, step)

    def _shown(self, *habits):
        self._owed -= Counter(habits)
        self.counts.update(habits)
        self.trace("habits", *habits)

    def _input(self, kind, turn=None):
        self.inputs[self._number if turn is None else turn, kind] += 1

    @staticmethod
    def _needs_a_press(end):
        return not end.before.turn.placed or needs_a_press(end.before)

    def _may_begin_early(self, turn, following):
        is_plain = following and isinstance(following[0].action, Place)
        return is_plain and not self._needs_a_press(turn[-1])

    def _enter(self, step):
        """Enters an action on the pad if there is one and it answers, and otherwise on a phone."""
        self._input("entry")
        if self.stage.devices.pad:
            self.stage.tap(self._spell_card(step.action))
            self._wait_for(lambda screen: shows(screen, step.after) or notice(screen, "pad-lost"), 6)
            self.hands.pause(0.7, 1)
        if not shows(self.stage.screen, step.after):
            self._post(step.action, "/actions")

    def _post(self, action, route):
        if (answer := self.stage.game.post(action.seat, route, action.to_json())).status_code != 200:
            raise Stuck(answer.json["message"])

    def _spell_card(self, action):
        if isinstance(action, Buy):
            tag = next(tag for tag, spell in self._market.items() if spell == action.spell)
            self._bought.append((action.seat, self._market.pop(tag), tag))
            return tag
        card = next(it for it in self._bought if it[:2] == (action.seat, action.spell))
        self._bought.remove(card)
        return card[2]

    def _declare(self, step):
        """Declares at once, and then listens for the fanfare."""
        seat = step.action.seat

        def has_declared(screen):
            return screen["players"][seat]["declared"]

        if turn_on(self.stage.screen) != self._number:
            self._reach(step.before)
        for _ in range(3):
            self._input("declaration")
            self.stage.press("declare", seat)
            self._wait_for(lambda screen: has_declared(screen) or notice(screen, "press-refused"), 6)
            if has_declared(self.stage.screen):
                return
            self.hands.pause(1, 1.3)
            self._keep_up(
                lambda screen: has_declared(screen) or screen["cards"] == view(step.before, None)["cards"]
            )
        raise Stuck("the declaration was refused")

    def _fidget(self):
        hands, owed = self.hands, +self._owed
        if not (loose := hands.loose_cards()):
            return
        for habit, gesture in (("nudged", hands.nudge), ("lifted", hands.lift_and_put_back)):
            if habit in owed:
                self._shown(habit)
                gesture(self.chance.choice(loose))
        if "swapped" in owed and len(loose) > 1:  # to see how it would look
            self._shown("swapped")
            hands.swap(*(pair := self.chance.sample(loose, 2)))
            hands.pause(0.5, 2)
            hands.swap(*pair)
        if "knocked" in owed and not hands.on_the_floor:
            self._shown("knocked")
            hands.knock_off(self.chance.choice(loose))

    def _begin_early(self, step, late):
        self._shown("early")
        self.hands.seat, self._began_early = step.action.seat, True
        self.hands.perform(step.action)
        self.memory.note(self._number + 1, step)
        if late:
            cards = view(step.after, None)["cards"]
            self._keep_up(lambda screen: screen["cards"] == cards and turn_on(screen) > self._number)
            self._input("entry")
            self._post(late.action, "/actions?turn=last")
            self.memory.note(self._number, late)
            if self.stage.devices.pad:
                self._spell_card(late.action)

    def _end(self, end):
        """Ends the turn. Where every turn is ended, nobody looks at the screen first."""
        if not (self.presses and end.before.turn.placed):
            self._reach(end.before)
        self.memory.note(self._number, end)
        if isinstance(end.action, Redraw):
            self._input("entry")
            return self._post(end.action, "/actions")
        for _ in range(8):
            was = self._answer_to_a_press(self.stage.screen)
            self._input("press")
            self.stage.press("end", end.action.seat)
            self._wait_for(
                lambda screen, was=was: (
                    self._is_over(screen) or self._answer_to_a_press(screen) not in (was, (was[0], None))
                ),
                6,
            )
            if self._is_over(self.stage.screen):
                return self._attend()
            self.hands.pause(1, 1.3)
            self.trace("AGAIN", self._answer_to_a_press(self.stage.screen))
            self._keep_up(lambda screen: self._is_over(screen) or shows(screen, end.before))
            if self._is_over(self.stage.screen):
                return None
        raise Stuck("the turn will not end")

    @staticmethod
    def _answer_to_a_press(screen):
        return screen["last_call"], notice(screen, "press-again")

    def _is_over(self, screen):
        return turn_on(screen) > self._number

    def _reach(self, state):
        """Waits for the screen to show this state. If it is a turn behind, the player begins their own."""
        *_, before = self._turns[self._number - 1]

        def is_one_behind(screen):
            return self._number and state.turn.untouched and shows(screen, before.before)

        for _ in range(4):
            self._keep_up(lambda screen: shows(screen, state) or is_one_behind(screen))
            if shows(self.stage.screen, state):
                return
            self._input("begin")
            self.stage.game.post(state.turn.seat, "/presses", act(state.turn.seat, "begin"))
            self._wait_for(lambda screen: shows(screen, state) or notice(screen, "press-refused"), 6)
            self.hands.pause(1, 1.3)
            self._glance()
        raise Stuck("the turn will not begin")

    def _keep_up(self, condition):
        """Does what the screen asks until the condition holds."""
        deadline = self.stage.now + PATIENCE_SECONDS
        while self._glance(look_at_the_floor=True) or not condition(self.stage.screen):
            if self.stage.now > deadline:
                raise Stuck([(it["square"], it["key"]) for it in self.stage.screen["notices"]])
            self.stage.run(0.15)

    def _attend(self):
        """Sees to whatever the screen asks between two turns, without waiting for it."""
        for _ in range(4):
            if not self._glance():
                return

    def _glance(self, look_at_the_floor=False):
        """Puts a fallen card back if it is missed, or answers a question. Returns whether it did either."""
        screen = self.stage.screen
        if self.hands.on_the_floor and (look_at_the_floor or screen["notices"] or self._needs_the_card()):
            self.hands.pick_up_from_the_floor()
            self.counts["put back"] += 1
            self.stage.run(0.8)
            return True
        if not (answer := self.memory.answer(screen, turn_on(screen))):
            return False
        asked, choice, turn = answer
        self.trace("ANSWER", asked["key"], turn, [it["key"] for it in choice["label"]])
        self._input("bought and cast?" if asked["key"] == "notice.bought-and-cast" else "question", turn)
        seat = screen["turn"]
        self.stage.game.post(seat, "/presses", act(seat, "answer", choice=choice["choice"]))
        self.stage.run(0.3)
        return True

    def _needs_the_card(self):
        """True if a fallen card is missed with no word from the screen: after a turn, or by a spell."""
        return self.stage.now - self.hands.fell_at > 2 or any(
            isinstance(step.action, Cast) for turn in self._turns[self._number + 1 :][:1] for step in turn
        )

    def _wait_for(self, condition, seconds):
        deadline = self.stage.now + seconds
        while not condition(self.stage.screen) and self.stage.now < deadline:
            self.stage.run(0.15)


def play_whole_game(kind, seed, presses=False, real_firmware=False, trace=lambda *words: None):
    """Plays one seeded game, and counts what it took."""
    chance = Random(f"{kind} {seed}")
    header, turns = planned_game(chance)
    with staged(kind, seed, real_firmware) as stage:
        stage.new_game(header)
        players = Players(stage, chance, presses, lambda *words: trace(round(stage.now, 1), *words))
        try:
            players.play(turns)
        except Stuck as stuck:
            trace("STUCK", stuck)
        record, meant = stage.rooms.sensed.snapshot.match.standing(), [it for turn in turns for it in turn]
        is_right = same_record(record, meant) and shows(stage.screen, meant[-1].after)
        outcome = {"games": 1, "as meant": int(is_right), "seconds": round(stage.now)}
    return players.counts + Counter(outcome) + _inputs(turns, players.inputs, presses)


def _inputs(turns, inputs, presses):
    counts = Counter(
        turns=len(turns), casts=sum(isinstance(it.action, Cast) for turn in turns for it in turn)
    )
    for number, turn in enumerate(turns):
        kinds = {kind for it, kind in inputs if it == number}
        counts["turns with a question"] += bool(kinds & {"question", "bought and cast?"})
        if not presses and [step.action.do for step in turn] == ["place", "end"]:
            counts.update({"plain turns": 1, "plain turns with an input": bool(kinds)})
            counts.update(f"plain turns with a {kind}" for kind in kinds)
    return counts
