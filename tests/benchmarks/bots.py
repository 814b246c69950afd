"""Plays the strong bot against three weaker ones, in 400 seeded games each, with seats rotated."""

import time
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

from companion.bots.decision import Decision
from companion.bots.simulation import Simulation
from companion.bots.statistics import Statistics
from companion.games.registry import GAMES

RUN = 400
SEED = 3026  # the bots were tuned on others
MATCHES = (("rlyeh", "random"), ("rlyeh", "greedy"), ("wizard", "greedy"))


def timed(simulation, number):
    """Returns a played game, and its slowest decision in CPU time."""
    run, slowest = Decision.run, 0

    def timed_run(decision):
        nonlocal slowest
        began = time.process_time()
        action = run(decision)
        slowest = max(slowest, time.process_time() - began)
        return action

    with patch.object(Decision, "run", timed_run):
        return simulation.play(GAMES[simulation.settings["game"]], number), slowest


def main(matches=MATCHES, games=RUN, seed=SEED):
    with ProcessPoolExecutor() as pool:
        for game, rival in matches:
            simulation = Simulation({"game": game}, ("strong", rival, rival, rival), seed)
            statistics, slowest = Statistics(GAMES[game], simulation), 0
            for played, seconds in pool.map(timed, [simulation] * games, range(games)):
                statistics.add(played)
                slowest = max(slowest, seconds)
            strong = statistics.to_json()["bots"][0]
            low, high = strong["interval"]
            print(f"{game}, against {rival}: {strong['share']:.1%} ({low:.1%} to {high:.1%})", end="; ")
            print(f"slowest decision {1000 * slowest:.0f} ms", flush=True)
