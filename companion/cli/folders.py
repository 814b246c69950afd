"""Opens a data folder, and says plainly why one cannot be."""

from contextlib import closing
from pathlib import Path

from companion.games.errors import BadInput
from companion.table.claim import FolderInUse
from companion.table.database import DatabaseError, NewerDatabase
from companion.table.rooms import JOURNAL_FILE, Rooms


def open_rooms(folder: Path, if_in_use: str = "serve.in-use") -> closing[Rooms]:
    try:
        return closing(Rooms(folder))
    except OSError as error:
        raise BadInput("serve.bad-folder", path=str(folder), reason=error.strerror or str(error)) from None
    except FolderInUse:
        raise BadInput(if_in_use, path=str(folder)) from None
    except NewerDatabase:
        raise BadInput("serve.newer", path=str(folder / JOURNAL_FILE)) from None
    except DatabaseError as error:
        raise BadInput("serve.damaged", path=str(folder / JOURNAL_FILE), reason=str(error)) from None
