"""This module simulates people who play with their hands, and turn to the screen only when they must."""

from collections import Counter
from contextlib import suppress
from random import Random

from companion.games.wizard.rules.actions import AimedCast, Buy, Cast, Declare, Place, Redraw
from companion.games.wizard.rules.view import view
from tests.support.games import act, wizard_header
from tests.support.whole_game.faults import Faults
from tests.support.whole_game.hands import Hands
from tests.support.whole_game.plan import Planner
from tests.support.whole_game.screen import choices, notice, shows, true_choice
from tests.support.whole_game.stage import SPELL_TAGS, staged

HABITS = ("slid", "hovered", "turned", "nudged", "lifted", "swapped", "knocked", "early")
HABITS_A_TURN = 1 / 10
PATIENCE_SECONDS = 6


class Stuck(Exception):
    pass


def _on_the_board(action):
    return isinstance(action, Place | AimedCast)


def _turn_on(screen):
    return screen["round"], screen["turn"]


def _answer_to_a_press(screen):
    return _turn_on(screen), screen["last_call"], notice(screen, "press-again")


class Players:
    def __init__(self, stage, chance, trace=lambda *words: None):
        self.stage, self.chance, self.trace = stage, chance, trace
        self.hands, self.faults = Hands(stage, chance), Faults(stage, chance)
        self.counts = Counter()
        self._owed = Counter()  # a habit that a turn has no room for comes in the next that has
        self._market, self._bought = dict(SPELL_TAGS), []
        self._began_early = False
        self._needed, self._inputs, self._knocked = set(), 0, False

    def play(self, turns):
        for turn, following in zip(turns, [*turns[1:], None], strict=True):
            self._needed, self._inputs, self._knocked = set(), 0, False
            self._owed.update(habit for habit in HABITS if self.chance.random() < HABITS_A_TURN)
            self.faults.strike(self.counts)
            self._play_turn(turn, following)
            self._count(turn)

    def _count(self, turn):
        self.counts.update(["turns", *self._needed])
        self.counts.update(asked=bool(self._needed), helped=bool(self._needed - {"bought and cast?"}))
        if {"buy", "cast"} <= {step.action.do for step in turn}:
            mishap = ", after a mishap" * bool(self._knocked or self._needed - {"bought and cast?"})
            self.counts[f"buys and casts in {self._inputs} inputs{mishap}"] += 1
            if self._inputs > 3:
                self.trace("INPUTS", self._inputs, [step.action.do for step in turn])

    def _shown(self, *habits):
        self._owed -= Counter(habits)
        self.counts.update(habits)
        self.trace("habits", *habits)

    def _play_turn(self, turn, following):
        *steps, end = turn
        self._start = self.stage.rooms.sensed.snapshot.match.state
        before, self.hands.seat, unclaimed = None, end.action.seat, False
        self.hands.pause(0.2, 0.8)
        for index, (action, after) in enumerate(steps):
            self.trace("step", action)
            if index == 0 and self._began_early:
                self._began_early = False
            elif _on_the_board(action):
                self.hands.pause(0.5 * bool(index), 1.2 * bool(index))
                self._shown(*self.hands.perform(action, +self._owed))
            elif isinstance(action, Declare):
                self._declare(action.seat, before, steps[:index])
            elif self._board_will_show(action, [step.action for step in steps[index + 1 :]]):
                unclaimed |= isinstance(action, Buy)
            else:
                self._keep_up(before, steps[:index])
                self._enter(action, after)
            if unclaimed and _on_the_board(action):
                self._keep_up(after, steps[: index + 1])
                unclaimed = False
            before = after
        if isinstance(end.action, Redraw):
            self._keep_up(before, steps)
            self.stage.game.post(end.action.seat, "/actions", end.action.to_json())
        else:
            self._fidget()
            self._begin_early(following)
            self._end(before, steps, end)
        if not self._ended_as_meant(end.after):
            self._mend(end.after, turn, "false action")

    def _ended_as_meant(self, state):
        """True if the record shows this state. The next player's card may be in the game by now."""
        ends = [step.after for step in self._standing() if step.action.do in ("end", "redraw")]
        return bool(ends) and shows(view(ends[-1], None), state)

    def _standing(self):
        return self.stage.rooms.sensed.snapshot.match.standing()

    def _declare(self, seat, state, steps):
        """Declares at once, and then listens for the fanfare."""
        self.stage.press("declare", seat)
        self._wait_for(lambda screen: screen["players"][seat]["declared"] or notice(screen, "press-refused"))
        if not self.stage.screen["players"][seat]["declared"]:
            self._needed.add("pressed again")
            self.hands.pause(1, 1.3)
            self._keep_up(state, steps)
            self.stage.game.play(act(seat, "declare"))

    def _board_will_show(self, action, rest):
        if not isinstance(action, Buy):
            return action.spell == "double"
        cast = rest[0] if rest and isinstance(rest[0], Cast) and rest[0].spell == action.spell else None
        held = action.spell in self._start.player.spells
        return bool(
            cast
            and not held
            and not self.stage.devices.pad
            and (_on_the_board(cast) or cast.spell == "double")
        )

    def _enter(self, action, after):
        """Enters an action on the pad if there is one and it answers, and otherwise on a phone."""
        self._inputs += 1
        if self.stage.devices.pad:
            self.stage.tap(self._spell_card(action))
            if self._wait_for(lambda screen: shows(screen, after) or notice(screen, "pad-lost")):
                self.hands.pause(0.7, 1)
            if shows(self.stage.screen, after):
                return
            self._needed.add("by hand")
            self.trace("MEND", action, self.stage.screen["notices"])
        self.stage.game.post(action.seat, "/actions", action.to_json())

    def _spell_card(self, action):
        if isinstance(action, Buy):
            tag = next(tag for tag, spell in self._market.items() if spell == action.spell)
            self._bought.append((action.seat, self._market.pop(tag), tag))
            return tag
        card = next(it for it in self._bought if it[:2] == (action.seat, action.spell))
        self._bought.remove(card)
        return card[2]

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
        if "knocked" in owed:
            self._shown("knocked")
            self._knocked = True
            hands.knock_off(self.chance.choice(loose))

    def _begin_early(self, following):
        if (
            following
            and self._owed["early"]
            and not self.hands.on_the_floor
            and isinstance(following[0].action, Place)
        ):
            self.hands.pause(0.5, 2)
            self._shown("early")
            self.hands.seat, self._began_early = following[0].action.seat, True
            self.hands.perform(following[0].action)

    def _wait_for(self, condition, seconds=PATIENCE_SECONDS):
        deadline = self.stage.now + seconds
        while not condition(self.stage.screen):
            if self.stage.now > deadline:
                return False
            self.stage.run(0.15)
        return True

    def _keep_up(self, state, steps):
        """Answers what is asked until the screen shows this state, or else enters the turn by hand."""
        if state is None:
            return

        def answer(screen):
            own_up = next((it for it in choices(screen) if it["choice"] == "this-turn"), None)
            return self._true_choice(screen, state) or own_up

        for _ in range(3):
            if not self._wait_for(lambda screen: shows(screen, state) or answer(screen)):
                break
            if shows(self.stage.screen, state):
                return
            self._answer(answer(self.stage.screen))
        self._mend(state, steps, "by hand")

    def _answer(self, choice):
        screen = self.stage.screen
        bought = any(event["key"] == "log.bought" for event in choice["label"]) and not notice(
            screen, "which-turn"
        )
        self._needed.add("bought and cast?" if bought else "question")
        self.trace("ANSWER", self._needed, choice["label"])
        self._inputs += 1
        self.stage.game.post(
            screen["turn"], "/presses", act(screen["turn"], "answer", choice=choice["choice"])
        )
        self.stage.run(0.3)

    def _end(self, state, steps, end):
        """Nobody looks at the screen before they press."""
        state, turn = state or self._start, _turn_on(self.stage.screen)
        for _ in range(8):
            was = _answer_to_a_press(self.stage.screen)
            self.stage.press("end", end.action.seat)
            self._wait_for(lambda screen, was=was: _answer_to_a_press(screen) not in (was, (*was[:2], None)))
            screen = self.stage.screen
            self._inputs += was[1] or not screen["last_call"]  # the last call is the round's, not this turn's
            if _turn_on(screen) != turn:
                return
            self.hands.pause(1, 1.3)
            if refusal := notice(screen, "press-again"):
                self._meet(refusal["params"]["why"]["key"], state, steps)
        self.trace("STUCK", self.stage.screen["notices"])
        raise Stuck

    def _meet(self, objection, state, steps):
        self.trace("OBJECTION", objection, [it["key"] for it in self.stage.screen["notices"]][:5])
        if self.hands.on_the_floor:
            self.hands.pick_up_from_the_floor()
            self.counts["put back"] += 1
            self._keep_up(state, steps)
        elif objection == "objection.question" and (choice := self._true_choice(self.stage.screen, state)):
            self._answer(choice)
        elif shows(self.stage.screen, state):
            self._needed.add("pressed again")
        else:
            self._keep_up(state, steps)

    def _true_choice(self, screen, state):
        return true_choice(screen, state, self._began_early)

    def _mend(self, state, steps, why):
        """Takes the turn back, and enters it on the phones."""
        self.trace("MEND", why, [it["key"] for it in self.stage.screen["notices"]][:5])
        self._needed.add(why)
        if self.hands.on_the_floor:
            self.hands.pick_up_from_the_floor()
        game, start = self.stage.game, (self._start.round, self._start.turn.seat)
        while any((it.before.round, it.before.turn.seat) == start for it in self._standing()):
            game.post(0, "/motions", act(0, "take-back"))
            for seat in range(1, len(state.players)):
                game.post(seat, "/motions", act(seat, "consent", agree=True))
        game.play(*(step.action.to_json() for step in steps))
        self.stage.run(0.3)


def play_whole_game(kind, seed, real_firmware=False, trace=lambda *words: None):
    """Plays one seeded game, and counts what it took."""
    chance = Random(f"{kind} {seed}")
    header = wizard_header(players=chance.randint(2, 4))
    planner = Planner(header, chance)
    turns = list(planner.turns())
    with staged(kind, seed, real_firmware) as stage:
        stage.new_game(header)
        players = Players(stage, chance, lambda *words: trace(round(stage.now, 1), *words))
        with suppress(Stuck):
            players.play(turns)
        meant = shows(stage.screen, planner.state) and stage.screen["over"] == planner.match.over
        casts = sum(isinstance(step.action, Cast) for turn in turns for step in turn)
        repaired = players.counts["false action"] or players.counts["by hand"]
        outcome = {
            "games": 1,
            "no repair": int(meant and not repaired),
            "with a wrong turn": int(bool(players.counts["false action"])),
            "as meant": int(meant),  # perhaps only because the players repaired it
            "won": int(bool(planner.state.winners)),
        }
        return players.counts + Counter({**outcome, "casts": casts, "seconds": round(stage.now)})
