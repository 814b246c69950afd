"""`serve` and `demo`: open the data folder, attach the table, listen, and stop cleanly on a signal."""

import os
import signal
import sys
import threading
from contextlib import ExitStack

import click
import segno
from flask import Blueprint

from companion.cli.attached import attached
from companion.cli.folders import open_rooms
from companion.cli.worker import long_searches_in_a_worker
from companion.config import Config
from companion.editions import Shelf
from companion.games.errors import BadInput
from companion.games.message import Message
from companion.sensing.background import background
from companion.sensing.loop import SensingLoop
from companion.table.equipment import Equipment
from companion.table.rooms import Rooms
from companion.text import say
from companion.web.server import Server


def serve(host: str, port: int, shelf: Shelf, config: Config) -> None:
    with (
        long_searches_in_a_worker(),
        open_rooms(shelf.data_folder) as rooms,
        attached(config, Equipment(rooms.database), shelf.likeliest()) as rig,
    ):
        for part, failure in rig.failures.items():
            click.echo(say("serve.without", part=Message(f"doctor.{part}"), why=failure), err=True)
        sensors = SensingLoop(rooms, rig)
        with background("sensing", sensors.run):
            _listen(rooms, shelf, sensors, host, port)


def demo(host: str, port: int, shelf: Shelf) -> None:
    if os.name != "posix":
        raise BadInput("serve.needs-posix")
    from companion.cli.simulated import simulated_table
    from companion.web.demo import demo_routes

    with (
        long_searches_in_a_worker(),
        open_rooms(shelf.data_folder) as rooms,
        simulated_table(rooms, shelf.favourite) as (table, sensors),
    ):
        _listen(rooms, shelf, sensors, host, port, demo_routes(table))


def _listen(
    rooms: Rooms, shelf: Shelf, sensors: SensingLoop, host: str, port: int, demo: Blueprint | None = None
) -> None:
    server, stopping = Server(rooms, shelf, sensors, host, port, demo), threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as stack:
        try:
            stack.enter_context(server.running())
        except (OSError, UnicodeError) as error:
            raise BadInput("serve.cannot-listen", host=host, port=port, reason=str(error)) from None
        _announce(rooms, server.address() + ("/demo" if demo else "/"))
        while not stopping.wait(0.5):  # on Windows, an endless wait never sees a signal
            pass


def _announce(rooms: Rooms, address: str) -> None:
    # Only a person at a terminal is shown the host's key. Anything else is a log.
    at_terminal = sys.stdout.isatty()
    link = f"{address}#key={rooms.host_key}" if at_terminal else address
    segno.make_qr(link).terminal(compact=True, border=2)
    click.echo(say("serve.open", address=link))
    click.echo(
        say("serve.keep-link") if at_terminal else say("serve.key-file", path=str(rooms.host_key_file))
    )
