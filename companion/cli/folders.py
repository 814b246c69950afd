"""Opens a data folder, and says plainly why one cannot be."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from companion.games.base.errors import BadInput
from companion.games.base.message import Message, printable
from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from companion.storage import staging
from companion.storage.claim import FolderInUse
from companion.storage.database import DamagedDatabase, DatabaseError, LostChanges, NewerDatabase
from companion.storage.layout import JOURNAL_FILE
from companion.text import words


def open_rooms(folder: Path, if_in_use: str = "serve.in-use") -> closing[Rooms]:
    with explained(folder, if_in_use):
        rooms = Rooms(folder, GAMES)
        warn_of(rooms.problems())
    return closing(rooms)


def settled(folder: Path) -> Path:
    with explained(folder):
        staging.settle_if_needed(folder)
    return folder


def warn_of(problems: Iterable[Message]) -> None:
    for problem in problems:
        click.echo(words(problem), err=True)


@contextmanager
def explained(folder: Path, if_in_use: str = "serve.in-use") -> Iterator[None]:
    path, journal = printable(str(folder)), printable(str(folder / JOURNAL_FILE))
    try:
        yield
    except FolderInUse:
        raise BadInput(if_in_use, path=path) from None
    except NewerDatabase:
        raise BadInput("serve.newer", path=journal) from None
    except LostChanges as error:
        count_file = printable(str(error.count_file))
        raise BadInput("serve.lost-changes", path=journal, lost=error.lost, count_file=count_file) from None
    except DamagedDatabase as error:
        raise BadInput("serve.damaged", path=journal, reason=str(error)) from None
    except (OSError, DatabaseError) as error:
        raise BadInput("serve.bad-folder", path=path, reason=reason_for(error)) from None


def reason_for(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
