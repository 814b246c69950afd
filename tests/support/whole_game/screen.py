"""This module reads the screen as a player does: against the game that they know they are playing."""

import json

from companion.games.wizard.rules.view import view


def _gist(shown):
    players = [{**player, "spells": sorted(player["spells"])} for player in shown["players"]]
    return players, *(shown[key] for key in ("cards", "mana", "round", "turn", "banned", "winners"))


def shows(screen, state):
    return _gist(screen) == _gist(view(state, None))


def notice(screen, key):
    return next((it for it in screen["notices"] if it["key"] == f"notice.{key}"), None)


def choices(screen):
    return [choice for it in screen["notices"] for choice in it.get("choices", ())]


def _sense(event):
    squares = sorted(event["params"].get("squares", ()))  # a swap is the same either way round
    return json.dumps([event["key"], {**event["params"], "squares": squares}], sort_keys=True)


def true_choice(screen, state, next_began):
    """Returns the choice that says the most, of those that say only what happened."""
    happened = {_sense(event.to_json()) for event in state.log}
    cards = view(state, None)["cards"]
    unturned = (notice(screen, "which-turn") or {"params": {"squares": ()}})["params"]["squares"]

    def is_true(choice):
        early = [event for event in choice["label"] if event["key"] == "choice.next-began"]
        told = {_sense(event) for event in choice["label"] if event not in early}
        turned = [cards.get(at) for at in unturned if not (early and at in early[0]["params"]["squares"])]
        return told <= happened and bool(early) == next_began and choice["cards"] in ([], turned)

    return max(filter(is_true, choices(screen)), key=lambda it: len(it["label"]), default=None)
