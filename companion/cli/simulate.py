"""This module does the work of `simulate`, in which bots play one another."""

import json
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from companion import files
from companion.bots.chart import chart
from companion.bots.simulation import SimulatedGame, Simulation, bots_of
from companion.bots.statistics import Statistics
from companion.cli.saving import add_to_folder, write_output
from companion.games.base.bots import KINDS
from companion.games.base.errors import BadInput, located
from companion.games.base.game import Game
from companion.games.base.message import Json
from companion.games.base.schema import one_of
from companion.games.registry import GAMES
from companion.text import say, words

_GAMES_WORTH_A_PROCESS = 4


def plan(game: Game, bots: str, seed: int, settings: Json) -> Simulation:
    """Checks the flags. `settings` holds the header's keys that other flags gave."""
    bots_of(game)
    with located("--bots"):
        kinds = tuple(one_of(name.strip().lower(), KINDS) for name in bots.split(","))
    if not settings.keys() <= game.rules.header.model_fields.keys():
        raise BadInput("simulate.wizard-only")
    simulation = Simulation({"game": game.name, **settings}, kinds, seed)
    with located("--bots"):
        simulation.header(game, 0)
    return simulation


def run(simulation: Simulation, games: int, records: Path | None, chart_file: Path | None) -> Statistics:
    """Plays the games, and writes their records and the chart where those were asked for."""
    game = GAMES[simulation.settings["game"]]
    statistics = Statistics(game, simulation)
    _check_writable(records, chart_file)
    with click.progressbar(
        _played(simulation, games), games, say("simulate.playing"), file=sys.stderr
    ) as bar:
        for number, played in enumerate(bar, 1):
            statistics.add(played)
            if records:
                name = f"{game.name}-{simulation.seed}-{number:0{len(str(games))}}.jsonl"
                add_to_folder(records / name, "".join(json.dumps(it) + "\n" for it in played.record).encode())
    if chart_file:
        write_output(chart_file, chart(statistics).encode())
    return statistics


def table(statistics: Statistics) -> str:
    """Returns the report for a person."""

    def shares(heading: str, names: list[str], rows: list[Json]) -> Iterator[str]:
        yield f"\n{say(heading):<12}{say('simulate.wins'):>8}   {say('simulate.interval')}"
        for name, row in zip(names, rows, strict=True):
            yield "{:<12}{:>8.1%}   {:.1%} - {:.1%}".format(name, row["share"], *row["interval"])

    found = statistics.to_json()
    length = found["length"]
    lines = [
        say("simulate.played", games=found["games"], draws=found["draws"], shared=found["shared_wins"]),
        say(
            f"simulate.{length['unit']}",
            mean=f"{length['mean']:.1f}",
            least=min(length["games"], key=int),
            most=max(length["games"], key=int),
        ),
        *map(words, statistics.figures.sentences()),
        *shares("simulate.bot", [f"{it['bot']} {n}" for n, it in enumerate(found["bots"], 1)], found["bots"]),
        *shares("simulate.seat", [str(it["seat"]) for it in found["seats"]], found["seats"]),
    ]
    if rows := statistics.figures.table():
        lines.append("")
        lines += (f"{words(name):<20}" + "".join(f"{words(it):>8}" for it in cells) for name, *cells in rows)
    return "\n".join(lines)


def _played(simulation: Simulation, games: int) -> Iterator[SimulatedGame]:
    processes = min(os.cpu_count() or 1, games // _GAMES_WORTH_A_PROCESS)
    if processes < 2:
        yield from map(partial(_play, simulation), range(games))
        return
    # Ctrl+C is this process's to handle. Leaving the pool ends the others.
    context = multiprocessing.get_context("spawn")
    with context.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(_play, simulation), range(games))


def _play(simulation: Simulation, number: int) -> SimulatedGame:
    """Looks the game up in the process that plays it, since rules cannot be pickled."""
    return simulation.play(GAMES[simulation.settings["game"]], number)


def _check_writable(records: Path | None, chart_file: Path | None) -> None:
    """Checks the outputs before a run that may be long."""
    if chart_file and chart_file.suffix.lower() != ".svg":
        raise BadInput("simulate.chart-is-svg").at(str(chart_file))
    for folder in filter(None, (records, chart_file and chart_file.parent)):
        with files.in_file(folder):
            files.make_folder(folder)
