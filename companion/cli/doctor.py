"""`doctor`: starts the hardware with no game attached, and prints what each part says."""

import json
import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import click

from companion.cli.attached import attached
from companion.cli.folders import open_rooms
from companion.config import Config
from companion.games.base.errors import BadInput
from companion.games.base.message import Message, printable, quoted
from companion.games.wizard.editions import EditionStore
from companion.games.wizard.rules.map import GAP
from companion.logs import configure_logging
from companion.sensing.cues import Lights
from companion.sensing.rig import POLL_SECONDS, Rig
from companion.setup.doctor.report import Report
from companion.setup.doctor.table import examine
from companion.squares import square_at
from companion.storage.calibration import Calibration
from companion.text import say, words

# Long enough for a camera to start, and for the panel's test to be seen and heard.
_WARM_UP_SECONDS = 3.5
_LONGEST_SECONDS = 12.0
_STEADYING_SECONDS = 2.0  # the first sweeps are slow, since every reading is new
_WATCH_SECONDS = 0.5

_COLOURS = {"well": "green", "absent": None, "faulty": "red"}
_SYMBOLS = {"empty": ".", "tag": "O", "several": "2", "shared": "=", "unsteady": "?", "silent": "X"}


def doctor(
    edition_store: EditionStore, config: Config, as_json: bool, watch: bool, board: str | None = None
) -> bool:
    """Returns whether all was well. `board` names the port that the host chooses for the reader board."""
    configure_logging()
    edition = edition_store.likeliest()
    with (
        open_rooms(edition_store.data_folder, if_in_use="doctor.in-use") as rooms,
        attached(config, Calibration(rooms.database), edition) as rig,
    ):
        if sys.stderr.isatty():
            click.echo(say("doctor.examining"), err=True)
        if board is not None:
            _choose(rig, board)
        _warm_up(rig)
        report, shown = examine(rig, edition, time.monotonic()), None
        with suppress(KeyboardInterrupt):
            while True:
                text = json.dumps(_in_json(report)) if as_json else "\n".join(_lines(report))
                if text != shown:
                    if watch and not as_json:
                        click.clear()
                    click.echo(shown := text)
                if not watch:
                    break
                _run(rig, _WATCH_SECONDS)
                report = examine(rig, edition, time.monotonic())
        return report.well


def _choose(rig: Rig, name: str) -> None:
    ports = rig.board.search.present() if rig.board else []
    named = [port for port in ports if os.path.realpath(port.name) == os.path.realpath(name)]
    if not (rig.board and named):
        raise BadInput("port.unknown", port=quoted(name))
    rig.board.search.choose(named[0])


def _run(rig: Rig, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
    end = time.monotonic() + seconds
    while (now := time.monotonic()) < end and not until():
        rig.poll(now)
        if rig.eye:
            rig.eye.look(rig.edition, now)
        if rig.panel:
            rig.panel.show(Lights(), now)
        time.sleep(POLL_SECONDS)


def _warm_up(rig: Rig) -> None:
    if rig.panel:
        rig.panel.test_wanted = True
    if rig.panel or rig.eye:
        _run(rig, _WARM_UP_SECONDS)
    _run(rig, _LONGEST_SECONDS, until=lambda: _board_has_spoken(rig))
    if rig.state:
        _run(rig, _STEADYING_SECONDS)


def _board_has_spoken(rig: Rig) -> bool:
    if rig.board is None or rig.board.link.foreign_version is not None:
        return True
    if state := rig.state:
        return not state.glimpsed
    return not (rig.has_had_board or rig.board.search.under_way)


def _in_json(report: Report) -> object:
    data = report.to_json()
    for part in report.parts:
        for remark, message in zip(data["parts"][part.name]["remarks"], part.remarks, strict=True):
            remark["message"] = words(message)
    return data


def _lines(report: Report) -> Iterator[str]:
    for part in report.parts:
        heading = say(
            "doctor.heading", part=Message(f"doctor.{part.name}"), verdict=Message(f"doctor.{part.verdict}")
        )
        yield click.style(heading, fg=_COLOURS[part.verdict], bold=True)
        for remark in part.remarks:
            yield textwrap.fill(words(remark), 100, initial_indent="  ", subsequent_indent="    ")
        if part.name == "board" and report.ports:
            yield from (f"    {printable(port.name)}  {port.product}".rstrip() for port in report.ports)
            yield f"  {say('port.how-to-choose')}"
        if part.name == "board" and report.readers:
            yield from (f"  {line}".rstrip() for line in _reader_lines(report))


def _reader_lines(report: Report) -> Iterator[str]:
    yield ""
    yield "   " + " ".join(square_at(column, 0)[0] for column in range(report.map.size[0]))
    for row, kinds in enumerate(report.map.rows):
        readers = (report.readers.get(square_at(column, row)) for column in range(len(kinds)))
        cells = (
            _SYMBOLS[it.state] if it else kind.replace(GAP, " ")
            for it, kind in zip(readers, kinds, strict=True)
        )
        yield f"{row + 1}  {' '.join(cells)}"
    yield say("doctor.legend")
    for square, reader in report.readers.items():
        if (health := reader.health) and (health.resets or health.misreads):
            yield say("doctor.counts", square=square, resets=health.resets, misreads=health.misreads)
    yield ""
