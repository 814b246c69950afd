"""`serve` and `demo`: open the data folder, attach the table, listen, and stop cleanly on a signal."""

import os
import signal
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import click
import segno
from flask import Blueprint

from companion.editions import Shelf
from companion.games.errors import BadInput
from companion.table.claim import FolderInUse
from companion.table.journal import JournalError, NewerJournal
from companion.table.rooms import JOURNAL_FILE, Rooms
from companion.text import say
from companion.web.server import Server


def serve(host: str, port: int, shelf: Shelf) -> None:
    with _open(shelf.data_folder) as rooms:
        _listen(rooms, shelf, host, port)


def demo(host: str, port: int, shelf: Shelf) -> None:
    if os.name != "posix":
        raise BadInput("serve.needs-posix")
    from companion.cli.simulated import simulated_table
    from companion.web.demo import demo_routes

    with _open(shelf.data_folder) as rooms, simulated_table(rooms, shelf.favourite) as table:
        _listen(rooms, shelf, host, port, demo_routes(table))


def _open(folder: Path) -> closing[Rooms]:
    try:
        return closing(Rooms(folder))
    except OSError as error:
        raise BadInput("serve.bad-folder", path=str(folder), reason=error.strerror or str(error)) from None
    except FolderInUse:
        raise BadInput("serve.in-use", path=str(folder)) from None
    except NewerJournal:
        raise BadInput("serve.newer", path=str(folder / JOURNAL_FILE)) from None
    except JournalError as error:
        raise BadInput("serve.damaged", path=str(folder / JOURNAL_FILE), reason=str(error)) from None


def _listen(rooms: Rooms, shelf: Shelf, host: str, port: int, demo: Blueprint | None = None) -> None:
    server, stopping = Server(rooms, shelf, host, port, demo), threading.Event()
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
