"""Opens a data folder, and says plainly why one cannot be."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.games.errors import BadInput
from companion.games.message import printable
from companion.table.claim import FolderInUse
from companion.table.database import DamagedDatabase, DatabaseError, NewerDatabase
from companion.table.rooms import JOURNAL_FILE, Rooms


def open_rooms(folder: Path, if_in_use: str = "serve.in-use") -> closing[Rooms]:
    with explained(folder, if_in_use):
        return closing(Rooms(folder))


@contextmanager
def explained(folder: Path, if_in_use: str = "serve.in-use") -> Iterator[None]:
    path, journal = printable(str(folder)), printable(str(folder / JOURNAL_FILE))
    try:
        yield
    except FolderInUse:
        raise BadInput(if_in_use, path=path) from None
    except NewerDatabase:
        raise BadInput("serve.newer", path=journal) from None
    except DamagedDatabase as error:
        raise BadInput("serve.damaged", path=journal, reason=str(error)) from None
    except (OSError, DatabaseError) as error:
        raise BadInput("serve.bad-folder", path=path, reason=reason_for(error)) from None


def reason_for(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
