"""`simulate`: bots play one another, and what came of it is reported."""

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
from companion.bots.choice import KINDS
from companion.bots.findings import Findings
from companion.bots.simulation import Played, Simulation
from companion.cli.outputs import add_to_folder, write_output
from companion.games.base.errors import BadInput, located
from companion.games.base.message import Json
from companion.games.base.schema import one_of
from companion.games.registry import GAMES
from companion.games.wizard.rules.edition import Edition, default_edition
from companion.text import say

_GAMES_WORTH_A_PROCESS = 4


def plan(game: str, bots: str, seed: int, edition: Edition | None, spell_auction: bool) -> Simulation:
    with located("--bots"):
        kinds = tuple(one_of(name.strip().lower(), KINDS) for name in bots.split(","))
    settings: Json = {"game": game}
    if game != "wizard" and (edition or spell_auction):
        raise BadInput("simulate.wizard-only")
    if edition:
        settings["edition"] = edition.to_json()
    if spell_auction:
        settings["spell_auction"] = True
    simulation = Simulation(settings, kinds, seed)
    with located("--bots"):
        simulation.header(GAMES[game], 0)
    return simulation


def run(simulation: Simulation, games: int, records: Path | None, chart_file: Path | None) -> Json:
    game = simulation.settings["game"]
    spells = (
        simulation.settings.get("edition", default_edition().to_json())["spells"] if game == "wizard" else ()
    )
    findings = Findings(game, simulation.bots, list(spells))
    _check_writable(records, chart_file)
    with click.progressbar(
        _played(simulation, games), games, say("simulate.playing"), file=sys.stderr
    ) as bar:
        for number, played in enumerate(bar, 1):
            findings.add(played)
            if records:
                name = f"{game}-{simulation.seed}-{number:0{len(str(games))}}.jsonl"
                add_to_folder(records / name, "".join(json.dumps(it) + "\n" for it in played.record).encode())
    found = findings.to_json()
    if chart_file:
        write_output(chart_file, chart(found).encode())
    return found


def table(found: Json) -> str:
    def shares(heading: str, names: list[str], rows: list[Json]) -> Iterator[str]:
        yield f"\n{say(heading):<12}{say('simulate.wins'):>8}   {say('simulate.interval')}"
        for name, row in zip(names, rows, strict=True):
            yield "{:<12}{:>8.1%}   {:.1%} - {:.1%}".format(name, row["share"], *row["interval"])

    length = found["length"]
    lines = [
        say("simulate.played", games=found["games"], draws=found["draws"], shared=found["shared_wins"]),
        say(
            f"simulate.{length['unit']}",
            mean=f"{length['mean']:.1f}",
            least=min(length["games"], key=int),
            most=max(length["games"], key=int),
        ),
        *([say("simulate.reversed", games=found["reversed"])] if "reversed" in found else []),
        *shares("simulate.bot", [f"{it['bot']} {n}" for n, it in enumerate(found["bots"], 1)], found["bots"]),
        *shares("simulate.seat", [str(it["seat"]) for it in found["seats"]], found["seats"]),
    ]
    if found["spells"]:
        lines.append(f"\n{say('simulate.spell'):<20}{say('simulate.bought'):>8}{say('simulate.cast'):>8}")
        lines += (f"{spell:<20}{it['bought']:>8}{it['cast']:>8}" for spell, it in found["spells"].items())
    return "\n".join(lines)


def _played(simulation: Simulation, games: int) -> Iterator[Played]:
    processes = min(os.cpu_count() or 1, games // _GAMES_WORTH_A_PROCESS)
    if processes < 2:
        yield from map(partial(_play, simulation), range(games))
        return
    # Ctrl+C is this process's to handle. Leaving the pool ends the others.
    context = multiprocessing.get_context("spawn")
    with context.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(_play, simulation), range(games))


def _play(simulation: Simulation, number: int) -> Played:
    """Looks the game up in the process that plays it, since rules cannot be pickled."""
    return simulation.play(GAMES[simulation.settings["game"]], number)


def _check_writable(records: Path | None, chart_file: Path | None) -> None:
    """Before a run that may be long."""
    if chart_file and chart_file.suffix.lower() != ".svg":
        raise BadInput("simulate.chart-is-svg").at(str(chart_file))
    for folder in filter(None, (records, chart_file and chart_file.parent)):
        with files.in_file(folder):
            files.make_folder(folder)
