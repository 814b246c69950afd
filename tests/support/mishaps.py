"""Injects a failing disk, a jumping clock, kills and power cuts into a real process, through LD_PRELOAD."""

import os
import shutil
import subprocess
from pathlib import Path


class Mishaps:
    """Mishaps builds mishaps.c, and controls it in any process that is run with `env`."""

    def __init__(self, folder):
        self._folder, self._synced = folder, folder / "synced"
        self._synced.mkdir(parents=True)
        library = folder / "mishaps.so"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True
        )
        self.env = {**os.environ, "LD_PRELOAD": str(library), "MISHAPS": str(folder)}

    def fail_writes(self, errno):
        self._set("errno", errno)

    def mend(self):
        self._set("errno", 0)

    def set_clock(self, days_ahead):
        self._set("days", days_ahead)

    def watch(self, folder, kill_at=0):
        """Returns an environment in which a process is killed just before that operation under the folder."""
        (self._folder / "steps").write_text("")
        self._set("kill", kill_at)
        return {**self.env, "WATCHED": str(folder)}

    def steps(self):
        """Returns the operations so far, each as its name and its file."""
        return (self._folder / "steps").read_text(errors="replace").splitlines()

    def switch_on(self, data):
        """Takes all that the folder holds now to be safely on disk."""
        self._set("power", 1)
        for path in self._synced.iterdir():
            path.unlink()
        for path in filter(Path.is_file, data.rglob("*")):
            shutil.copyfile(path, self._as_synced(path))

    def cut_power(self, data):
        """Loses every write that was not synced. Call it after a kill."""
        for path in filter(Path.is_file, data.rglob("*")):
            synced = self._as_synced(path)
            path.write_bytes(synced.read_bytes() if synced.exists() else b"")

    def _as_synced(self, path):
        return self._synced / str(path.stat().st_ino)

    def _set(self, name, value):
        """Stores a value as a link's target, which is set and read in one step."""
        (self._folder / "next").symlink_to(str(value))
        (self._folder / "next").replace(self._folder / name)
