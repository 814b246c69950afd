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
from companion.storage.database import (
    DamagedDatabase,
    DatabaseError,
    LostChanges,
    NewerDatabase,
    UnreleasedDatabase,
)
from companion.storage.layout import JOURNAL_FILE
from companion.storage.lock import FolderInUse
from companion.text import words


def open_rooms(folder: Path, if_in_use: str = "serve.in-use") -> closing[Rooms]:
    """Opens the games in a data folder, and warns of any that are damaged."""
    with explaining_errors(folder, if_in_use):
        rooms = Rooms(folder, GAMES)
        warn_of(rooms.problems())
    return closing(rooms)


def recovered(folder: Path) -> Path:
    """Returns the folder, after completing or undoing any restore that was interrupted there."""
    with explaining_errors(folder):
        staging.recover_if_needed(folder)
    return folder


def warn_of(problems: Iterable[Message]) -> None:
    """Prints each problem on standard error."""
    for problem in problems:
        click.echo(words(problem), err=True)


@contextmanager
def explaining_errors(folder: Path, if_in_use: str = "serve.in-use") -> Iterator[None]:
    """Turns a failure to use the data folder into bad input that names the cause and the cure."""
    path, journal = printable(str(folder)), printable(str(folder / JOURNAL_FILE))
    try:
        yield
    except FolderInUse:
        raise BadInput(if_in_use, path=path) from None
    except NewerDatabase:
        raise BadInput("serve.newer", path=journal) from None
    except UnreleasedDatabase:
        raise BadInput("serve.unreleased", path=journal) from None
    except LostChanges as error:
        count_file = printable(str(error.count_file))
        raise BadInput("serve.lost-changes", path=journal, lost=error.lost, count_file=count_file) from None
    except DamagedDatabase as error:
        raise BadInput("serve.damaged", path=journal, reason=str(error)) from None
    except (OSError, DatabaseError) as error:
        raise BadInput("serve.bad-folder", path=path, reason=reason_for(error)) from None


def reason_for(error: Exception) -> str:
    """Returns an error's words, without the number and path that an OSError adds."""
    return getattr(error, "strerror", None) or str(error)
