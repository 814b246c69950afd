"""`backup` and `restore`."""

import os
from pathlib import Path

from companion import files
from companion.cli.folders import explained, reason_for
from companion.games.errors import BadInput
from companion.games.message import printable
from companion.table import backup
from companion.table.database import DamagedDatabase, NewerDatabase
from companion.table.rooms import JOURNAL_FILE
from companion.text import say


def back_up(folder: Path, out: Path) -> str:
    if os.path.lexists(out):
        raise BadInput("input.exists").at(printable(str(out)))
    with explained(folder):
        if not (folder / JOURNAL_FILE).is_file():
            raise BadInput("backup.nothing", path=printable(str(folder)))
        try:
            games = backup.back_up(folder, out)
        except OSError as error:
            raise BadInput("input.unwritable", reason=reason_for(error)).at(printable(str(out))) from None
    return say("backup.written", path=printable(str(out)), games=games)


def restore(file: Path, folder: Path) -> str:
    with explained(folder, if_in_use="backup.in-use"), files.in_file(file):
        _check_readable(file)
        try:
            games, aside = backup.restore(file, folder)
        except (backup.NotABackup, DamagedDatabase):
            raise BadInput("backup.not-one") from None
        except NewerDatabase:
            raise BadInput("backup.newer") from None
    restored = say("backup.restored", path=printable(str(folder)), games=games)
    return f"{restored}\n{say('backup.set-aside', path=printable(str(aside)))}" if aside else restored


def _check_readable(file: Path) -> None:
    try:
        file.open("rb").close()
    except OSError as error:
        raise BadInput("input.unreadable", reason=reason_for(error)) from None
