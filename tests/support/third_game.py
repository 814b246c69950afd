"""This module adds Nim to a copy of the program, by the one edit that a new game needs."""

import os
import shutil

from tests.support import PROJECT


def environment_with_nim(folder):
    """Returns the environment in which the `cloudtable` command runs a copy whose registry names Nim."""
    registry = shutil.copytree(PROJECT / "companion", folder / "companion") / "games" / "registry.py"
    listed = registry.read_text(encoding="utf-8").replace("(WIZARD, RLYEH)", "(WIZARD, RLYEH, NIM)")
    registry.write_text(f"from tests.games.nim.game import NIM\n{listed}", encoding="utf-8")
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (folder, PROJECT)))}
