"""This module runs the `backup` and `restore` commands."""

import os
from pathlib import Path

from companion import files
from companion.cli.folders import explaining_errors, reason_for, warn_of
from companion.games.base.errors import BadInput
from companion.games.base.message import printable
from companion.games.registry import GAMES
from companion.hosting import backup
from companion.setup.phone.keys import PhoneKeys
from companion.storage.calibration import Calibration
from companion.storage.database import DamagedDatabase, Database, NewerDatabase, UnreleasedDatabase
from companion.storage.layout import JOURNAL_FILE
from companion.text import say


def back_up(folder: Path, out: Path, config: Path | None = None) -> str:
    """Writes a backup of the data folder to a new file, and returns what to tell the user."""
    if os.path.lexists(out):
        raise BadInput("input.exists").at(printable(str(out)))
    with explaining_errors(folder):
        if not (folder / JOURNAL_FILE).is_file():
            raise BadInput("backup.nothing", path=printable(str(folder)))
        outcome = backup.back_up(folder, out, GAMES, config)
    warn_of(outcome.problems)
    return say("backup.written", path=printable(str(out)), games=outcome.games)


def restore(file: Path, folder: Path, config: Path | None = None) -> str:
    """Replaces what the data folder holds with a backup, and returns what to tell the user."""
    with files.in_file(file):
        _check_readable(file)
    with explaining_errors(folder, if_in_use="backup.in-use"):
        try:
            outcome = backup.restore(file, folder, GAMES, config, _withdraw_phone)
        except (backup.NotABackup, DamagedDatabase):
            raise BadInput("backup.not-one").at(printable(str(file))) from None
        except UnreleasedDatabase:
            raise BadInput("backup.unreleased").at(printable(str(file))) from None
        except NewerDatabase:
            raise BadInput("backup.newer").at(printable(str(file))) from None
    warn_of(outcome.problems)
    lines = [say("backup.restored", path=printable(str(folder)), games=outcome.games)]
    if outcome.config:
        lines.append(say("backup.config-restored", path=printable(str(outcome.config))))
    if outcome.aside:
        lines.append(say("backup.set-aside", path=printable(str(outcome.aside))))
    return "\n".join(lines)


def _withdraw_phone(database: Database) -> None:
    """Voids the camera keys in a backup, which may have been withdrawn since it was made."""
    if (keys := PhoneKeys(Calibration(database))).has_phone or keys.has_invitations:
        keys.withdraw()


def _check_readable(file: Path) -> None:
    try:
        file.open("rb").close()
    except OSError as error:
        raise BadInput("input.unreadable", reason=reason_for(error)) from None
