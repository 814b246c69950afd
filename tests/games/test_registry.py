"""Each game's description must hold what it promises, and cost little until it is used."""

import subprocess
import sys

import pytest

from companion.games.base.bots import KINDS
from companion.games.registry import GAMES
from companion.printing.options import part_names


def test_the_commands_and_the_bots_thread_import_no_heavy_library():
    script = "import sys, companion.cli.main, companion.bots.seats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "companion.games.registry" in loaded
    assert {"numpy", "cv2", "fpdf"}.isdisjoint(loaded)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.bots])
def test_a_game_with_bots_has_every_kind(name):
    assert set(GAMES[name].bots.load().by_kind) == set(KINDS)


def test_each_printed_part_has_a_name_of_its_own_and_can_be_printed():
    kits = {name: game.kit for name, game in GAMES.items() if game.kit}
    printable = [part for kit in kits.values() for part in kit.load()]
    assert sorted(set(part_names(GAMES))) == sorted([*kits, *printable])
