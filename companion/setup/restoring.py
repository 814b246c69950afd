"""This module restores a backup that was sent to a running server.

Whoever has the host's key can forge a backup, and may have no other right on the machine. So only games,
boxes, lessons and evidence are taken from it, and it is opened in another process.
"""

import shutil
import threading
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import IO, Any, NamedTuple

from companion import files
from companion.devices import camera_switch, ports
from companion.games.base.errors import BadInput
from companion.games.registry import GAMES
from companion.games.wizard.boxes import Boxes
from companion.games.wizard.editions import EditionStore
from companion.hosting import backup
from companion.hosting.disclosure import disclose
from companion.hosting.journal import Journal
from companion.hosting.room import Conflict
from companion.hosting.rooms import Rooms
from companion.setup.phone.keys import PhoneKeys
from companion.storage import checksums, staging
from companion.storage.calibration import Calibration, Corners
from companion.storage.database import (
    DamagedDatabase,
    Database,
    DatabaseError,
    NewerDatabase,
    UnreleasedDatabase,
)
from companion.storage.layout import (
    CONFIG_FILE,
    HOST_KEY_FILE,
    JOURNAL_FILE,
    OUTSIDE_CONFIG_FILE,
    SINGLE_FILES,
)
from companion.worker import run_once

_SENT_FILE, _SENT_JOURNAL = "sent.zip", "sent.sqlite3"


class Restorer:
    """A Restorer readies a backup beside the open journal, and commits to it.

    The files change places when the data folder is next opened, whether after `committed` or a power cut.
    """

    def __init__(self, rooms: Rooms, calibration: Calibration) -> None:
        self.committed = threading.Event()
        """Once this is set, the server must close the data folder and open it again."""
        self._rooms, self._calibration = rooms, calibration
        self._lock = threading.Lock()

    def restore(self, sent: IO[bytes]) -> backup.BackupResult:
        """Commits to a backup, or raises an error and changes nothing."""
        folder = self._rooms.folder
        with self._lock:
            if self.committed.is_set():
                raise Conflict("restore.under-way")
            try:
                staged = staging.prepare(folder)
                with files.replacing(staged / _SENT_FILE, private=True) as file:
                    shutil.copyfileobj(sent, file)
                own = self._calibration
                result = run_once(Stage(staged, folder, self._rooms.host_key, own.settings, own.corners))
                staging.commit(folder, config=None)
                self.committed.set()
            except OSError as error:
                raise BadInput("http.not-saved", reason=files.reason(error)) from None
            finally:
                staging.discard(folder)
        return result


class Stage(NamedTuple):
    """This job makes the backup in `staged` into a data folder that may take the place of `folder`."""

    staged: Path
    folder: Path
    host_key: str
    settings: Mapping[str, Any]
    corners: Corners | None

    def run(self) -> backup.BackupResult:
        try:
            backup.unpack(self.staged / _SENT_FILE, self.staged)
            self._keep_own_files()
            self._rebuild_journal()
            return self._open_every_game()
        except (backup.NotABackup, DamagedDatabase, UnreleasedDatabase):
            raise BadInput("restore.not-one") from None
        except NewerDatabase:
            raise BadInput("restore.newer") from None
        except DatabaseError as error:
            raise BadInput("http.not-saved", reason=error.reason) from None
        except OSError as error:
            raise BadInput("http.not-saved", reason=files.reason(error)) from None

    def _keep_own_files(self) -> None:
        """Keeps the host's key, so that nobody is locked out, and the configuration, which names devices."""
        for name in SINGLE_FILES:
            (self.staged / name).unlink(missing_ok=True)
        for own in (self.folder / name for name in (CONFIG_FILE, OUTSIDE_CONFIG_FILE)):
            if own.is_symlink():
                (self.staged / own.name).symlink_to(own.readlink())
            elif own.exists():
                self._write(own.name, own.read_bytes())
        self._write(HOST_KEY_FILE, self.host_key.encode())

    def _write(self, name: str, data: bytes) -> None:
        with files.replacing(self.staged / name, private=True) as file:
            file.write(data)

    def _rebuild_journal(self) -> None:
        """Takes only the rows, since a forged table's constraints could steer or betray a later deal."""
        sent = (self.staged / JOURNAL_FILE).rename(self.staged / _SENT_JOURNAL)
        Database(sent).close()  # checks it, and brings it up to date
        with closing(Database(self.staged / JOURNAL_FILE)) as database:
            database.copy_rows_from(sent)
            with database.transaction() as db:
                checksums.note_host_key(db, self.host_key)
            self._keep_own_devices(Calibration(database))

    def _keep_own_devices(self, restored: Calibration) -> None:
        """Keeps the chosen camera and port, which may be paths, and lets in no phone that was withdrawn."""
        own = [ports.SETTING, *camera_switch.SETTINGS]
        corners = restored.corners
        if restored.settings.get(camera_switch.CHOICE) != self.settings.get(camera_switch.CHOICE):
            corners = self.corners  # the backup's are for another camera
        restored.replace_settings(
            {key: value for key, value in restored.settings.items() if key not in own}
            | {key: value for key, value in self.settings.items() if key in own}
        )
        restored.set_corners(corners)
        PhoneKeys(restored).withdraw()

    def _open_every_game(self) -> backup.BackupResult:
        """Opens the folder as the server will. The host has the file, and so may know each secret in it."""
        with closing(Rooms(self.staged, GAMES)) as rooms:
            journal = Journal(rooms.database)
            Boxes(EditionStore(self.staged), Calibration(rooms.database), journal).carry_over()
            for room in disclose(rooms, journal.newest()):
                journal.mark_deal_set(room.id)
            return backup.BackupResult(journal.count_games(), rooms.problems())
