"""This module reads the screen as a player does: against the game that they know they are playing."""

import json

from companion.games.wizard.rules.view import view


def _gist(shown):
    players = [{**player, "spells": sorted(player["spells"])} for player in shown["players"]]
    return players, *(shown[key] for key in ("cards", "mana", "round", "turn", "banned", "winners"))


def shows(screen, state):
    return _gist(screen) == _gist(view(state, None))


def turn_on(screen):
    """Returns how many turns have been ended."""
    seats = len(screen["names"])
    return (screen["round"] - 1) * seats + (
        seats if screen["over"] else (screen["turn"] - screen["leader"]) % seats
    )


def same_record(steps, meant):
    """True if the same turns were played in both, to the same effect. Passes at the very end do not count."""

    def played(steps):
        last = {
            (it.after.round, it.after.turn.seat): it for it in steps if it.action.do not in ("end", "redraw")
        }
        return {turn: _gist(view(step.after, None)) for turn, step in last.items()}

    return played(steps) == played(meant)


def notice(screen, key):
    return next((it for it in screen["notices"] if it["key"] == f"notice.{key}"), None)


def _sense(event, round):
    squares = sorted(event["params"].get("squares", ()))  # a swap is the same either way round
    return json.dumps([round, event["key"], {**event["params"], "squares": squares}], sort_keys=True)


class Memory:
    """A Memory holds what the players know they have done. They answer questions from it alone."""

    def __init__(self):
        self._turn_of = {}  # for each event
        self._turn_that_changed = {}  # for each square
        self._cards = {}

    def note(self, number, step):
        old, new = step.before.board.cards, step.after.board.cards
        events = [event.to_json() for event in step.after.events_since(step.before)]
        if step.action.do == "redraw":  # which on the board is a pass
            events.append({"key": "log.passed", "params": {"player": step.before.player.name}})
        if step.action.do in ("end", "redraw") and not step.before.turn.placed:
            events.append({"key": "choice.no-card", "params": {"player": step.before.player.name}})
        self._turn_of |= {_sense(event, step.before.round): number for event in events}
        self._turn_that_changed |= {at: number for at in {*old, *new} if old.get(at) != new.get(at)}
        self._cards = view(step.after, None)["cards"] if old != new else self._cards

    def answer(self, screen, turn_shown):
        """Returns the choice that tells the most of the truth, with its notice and the turn it is about."""
        asked = ((it, choice) for it in screen["notices"] for choice in it.get("choices", ()))
        true = [
            (it, choice, turn)
            for it, choice in asked
            if (turn := self._is_true(it, choice, screen, turn_shown)) is not None
        ]
        return max(true, key=lambda it: (not it[0]["square"], len(it[1]["label"])), default=None)

    def _is_true(self, asked, choice, screen, turn_shown):
        square = asked["square"]
        if choice["choice"] == "this-turn":
            turn = self._turn_that_changed.get(square, -1)
            return (
                turn
                if turn >= turn_shown and self._cards.get(square) != screen["cards"].get(square)
                else None
            )
        if choice["choice"].startswith("vouch:") or choice["choice"] == "as-played":
            return None
        round, told, later = screen["round"], [], []
        for event in choice["label"]:
            if event["key"] == "choice.round":
                round = event["params"]["round"]
            elif event["key"] == "choice.next-began":
                later = event["params"]["squares"]
            else:
                told.append((self._turn_of.get(_sense(event, round)), event["key"]))
        if any(turn is None for turn, _ in told):
            return None
        last = max((turn for turn, _ in told), default=turn_shown)
        if any(self._turn_that_changed.get(at, -1) <= last for at in later):
            return None
        unturned = [at for at in asked["params"].get("squares", ()) if at not in later]
        if choice["cards"] not in ([], [self._cards.get(at) for at in unturned]):
            return None
        return next(
            (turn for turn, key in told if key.startswith("log.cast") or key == "log.passed"),
            last + bool(later),
        )
