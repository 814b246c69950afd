"""A data folder as one zip file, and back again."""

import errno
import itertools
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import files
from companion.table import database
from companion.table.claim import LOCK_FILE, claim
from companion.table.rooms import HOST_KEY_FILE, JOURNAL_FILE

_SINGLE_FILES = (HOST_KEY_FILE, "config.toml", JOURNAL_FILE)
_FOLDERS = ("editions", "evidence")
_JOURNALS_OWN = tuple(f"{JOURNAL_FILE}-{ending}" for ending in ("wal", "shm", "journal"))
# All that a backup may hold, so that no name in one leads out of the folder.
_MEMBER = re.compile(
    "|".join([*map(re.escape, _SINGLE_FILES), *(rf"{it}/[^./\\][^/\\]*" for it in _FOLDERS)])
)
_UNZIPPING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class NotABackup(Exception):
    pass


def back_up(folder: Path, out: Path) -> int:
    """Safe while a server is running. Returns the number of games."""
    with TemporaryDirectory() as scratch:
        journal = Path(scratch, JOURNAL_FILE)
        database.copy(folder / JOURNAL_FILE, journal)
        games = _games_in(journal)
        with (
            files.replacing(out, private=True) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            archive.write(journal, JOURNAL_FILE)
            for name in _beside_the_journal(folder.resolve()):
                with suppress(FileNotFoundError):  # an old picture has just made way for a new one
                    archive.write(folder / name, name)
    return games


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """Returns the number of games, and where whatever the folder held has been set aside."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(claim(folder / LOCK_FILE)), TemporaryDirectory(dir=folder, prefix=".restoring-") as scratch:
        unpacked = Path(scratch)
        _unpack(backup, unpacked)
        games = _games_in(unpacked / JOURNAL_FILE)
        _give_to_owner(folder, folder / LOCK_FILE, *unpacked.rglob("*"))
        aside = _set_aside(folder)
        for name in (*_FOLDERS, *_SINGLE_FILES):
            if (unpacked / name).exists():
                (unpacked / name).rename(folder / name)
        files.sync_folder(folder)
    return games, aside


def _beside_the_journal(folder: Path) -> list[str]:
    """No link is followed, since root may be backing up a folder that the server can write to."""
    paths = [path for path in (*folder.glob("*"), *folder.glob("*/*")) if path.resolve() == path]
    names = {path.relative_to(folder).as_posix() for path in paths} - {JOURNAL_FILE}
    return sorted(filter(_MEMBER.fullmatch, names))


def _games_in(journal: Path) -> int:
    with closing(database.Database(journal)) as opened, opened.transaction() as db:
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def _unpack(backup: Path, into: Path) -> None:
    with _unzipped(backup) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        sizes = {member.filename: member.file_size for member in members}
        if not sizes.get(JOURNAL_FILE) or not all(map(_MEMBER.fullmatch, sizes)):
            raise NotABackup
        if sum(sizes.values()) > shutil.disk_usage(into).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        for member in members:
            target = into / member.filename
            target.parent.mkdir(mode=0o700, exist_ok=True)
            with archive.open(member) as packed, files.replacing(target, private=True) as file:
                shutil.copyfileobj(packed, file)


@contextmanager
def _unzipped(backup: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(backup) as archive:
            yield archive
    except _UNZIPPING_ERRORS:
        raise NotABackup from None
    except OSError as error:
        if error.errno == errno.EINVAL:  # it was sent to a place before the file's start
            raise NotABackup from None
        raise


def _give_to_owner(folder: Path, *paths: Path) -> None:
    """What root restores must still be the server's to write."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _set_aside(folder: Path) -> Path | None:
    # The journal goes before its log. Cut short between the two, the folder is refused and not taken for new.
    present = [name for name in (*_FOLDERS, *_SINGLE_FILES, *_JOURNALS_OWN) if os.path.lexists(folder / name)]
    if not present:
        return None
    aside = next(path for n in itertools.count(1) if not (path := folder / f"before-restore-{n}").exists())
    aside.mkdir(mode=0o700)
    _give_to_owner(folder, aside)
    for name in present:
        (folder / name).rename(aside / name)
    files.sync_folder(aside)
    return aside
