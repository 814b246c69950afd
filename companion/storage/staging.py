"""This module replaces all that a data folder holds as one step, though it takes many renames.

The new state is put together in a hidden folder, whose name says how far the work has come. Whoever opens
the data folder next calls `recover`, which throws away unfinished work and completes the rest.
"""

import filecmp
import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion import files
from companion.storage.layout import LOCK_FILE, OUTSIDE_CONFIG_FILE, STATE
from companion.storage.lock import locked

_PREPARING, _MOVING_OUT, _MOVING_IN = ".restoring", ".restore-moving-out", ".restore-moving-in"
_OLD = "old"
_CONFIG_PATH, _NEW_CONFIG = "config-path", "new-config"


def prepare(folder: Path) -> Path:
    """Returns the folder in which to put the new state."""
    (staged := folder / _PREPARING).mkdir(mode=0o700)
    (staged / _OLD).mkdir(mode=0o700)
    return staged


def discard(folder: Path) -> None:
    """Throws away a new state that has not been committed to."""
    for unfinished in filter(_is_folder, folder.glob(f"{_PREPARING}*")):
        shutil.rmtree(unfinished)


def commit(folder: Path, config: Path | None) -> None:
    """Commits to the new state. The staged outside configuration, if any, goes to `config`.

    A server may not write that file, so it could not complete this. Replacing it is therefore the commit.
    """
    staged = folder / _PREPARING
    if config:
        new = (staged / OUTSIDE_CONFIG_FILE).rename(staged / _NEW_CONFIG).read_bytes()
        if config.exists():
            _write(staged / _OLD / f"replaced-{OUTSIDE_CONFIG_FILE}", config.read_bytes(), owner=folder)
    for path in (folder / LOCK_FILE, staged, *staged.rglob("*")):
        files.give_to_owner(path, folder.stat())
    files.sync_folder(staged)
    if config:
        _write(staged / _CONFIG_PATH, os.fsencode(config.resolve()), owner=folder)
        files.sync_folder(folder)
        with files.in_file(config), files.writing():
            config.parent.mkdir(parents=True, exist_ok=True)
            _write(config, new, owner=config if config.exists() else config.parent)
    _rename(staged, folder / _MOVING_OUT)


def recover(folder: Path) -> Path | None:
    """Completes or undoes a restore in a locked folder. Returns where the state that it replaced now is."""
    preparing, moving_out, moving_in = (folder / name for name in (_PREPARING, _MOVING_OUT, _MOVING_IN))
    if _is_folder(preparing) and (preparing / _CONFIG_PATH).exists():
        config = Path(os.fsdecode((preparing / _CONFIG_PATH).read_bytes()))
        with suppress(OSError):  # a server may not write there
            files.partial_of(config).unlink()
        if config.is_file() and filecmp.cmp(config, preparing / _NEW_CONFIG, shallow=False):
            _rename(preparing, moving_out)
    discard(folder)
    if _is_folder(moving_out) and _is_folder(moving_out / _OLD):
        _move_state(folder, moving_out / _OLD)
        _rename(moving_out, moving_in)
    if not _is_folder(moving_in):
        return None
    _move_state(moving_in, folder)
    aside = None
    if any((moving_in / _OLD).glob("*")):
        aside = next(it for n in itertools.count(1) if not (it := folder / f"before-restore-{n}").exists())
        _rename(moving_in / _OLD, aside)
    shutil.rmtree(moving_in)
    return aside


def recover_if_needed(folder: Path) -> None:
    """Locks the folder and recovers it, if a restore has left work there."""
    if any(os.path.lexists(folder / name) for name in (_PREPARING, _MOVING_OUT, _MOVING_IN)):
        with locked(folder):
            recover(folder)


def _is_folder(path: Path) -> bool:
    """Tells a folder from a link to one, since root may be at work where the server can write."""
    return path.is_dir() and not path.is_symlink()


def _move_state(source: Path, target: Path) -> None:
    for name in STATE:
        if os.path.lexists(source / name):
            (source / name).rename(target / name)
    files.sync_folder(target)
    files.sync_folder(source)


def _rename(source: Path, target: Path) -> None:
    source.rename(target)
    files.sync_folder(target.parent)


def _write(path: Path, data: bytes, owner: Path) -> None:
    """Writes a file for whoever owns `owner`. It is private, unless it replaces one that was not."""
    with files.replacing(path, private=True) as file:
        file.write(data)
        files.give_to_owner(file.fileno(), owner.stat())
        if path.exists():
            shutil.copymode(path, file.name)
