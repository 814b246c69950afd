"""The project works once installed, far from its checkout."""

import re
import shutil
import subprocess
import sys

import pytest

from companion.games.registry import GAMES
from companion.text import catalogue
from tests.support import PROJECT
from tests.support.hosting import bearer, running
from tests.support.locks import PYPROJECT, pins
from tests.support.waiting import until

PIP = (sys.executable, "-m", "pip", "--quiet")


def call(*arguments, cwd):
    subprocess.run(list(map(str, arguments)), cwd=cwd, check=True)


def source_copy(folder):
    """Copies the working tree into a repository, so that changes not yet committed are tested too."""
    shutil.copytree(
        PROJECT,
        folder,
        ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*_cache", "__pycache__"),
    )
    call("git", "init", "--quiet", cwd=folder)
    call("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    call("git", *identity, "commit", "--quiet", "--message=copy", cwd=folder)
    return folder


def check_installed(command, data):
    with running("demo", data, command=command, cwd=data.parent) as server:
        web = PROJECT / "companion" / "web"
        files = [f"/{path.relative_to(web)}" for path in (web / "static").rglob("*.*")]
        for game in GAMES.values():
            pages = game.folder / "pages"
            files += [f"/static/games/{game.name}/{path.relative_to(pages)}" for path in pages.rglob("*.*")]
        assert server.get("/text/ja.json").json["game.rlyeh"] == catalogue("ja")["game.rlyeh"]
        for path in ["/", "/demo", "/text/en.json", "/art/castle.svg", "/demo/camera.jpg", *files]:
            assert server.get(path).status_code == 200, path
        visit = server.post("/demo/visit", json={}).json
        server.post("/demo/table", json={"do": "lay", "to": "b1", "face": "corner", "turn": 180})
        cards = until(lambda: server.get(f"/api/games/{visit['id']}", bearer(visit["token"])).json["cards"])
        assert cards["b1"]["roads"] == "SW"
    call(command, "kit", "--part", "mana", "--language", "ja", "--out", "kit.pdf", cwd=data)


def test_it_works_from_a_git_url_with_only_what_it_requires(tmp_path):
    """pip builds the wheel and chooses the libraries. The lock fixes only their versions."""
    url = f"git+{source_copy(tmp_path / 'source').as_uri()}"
    (tmp_path / "versions.txt").write_text("".join(f"{pin.requirement}\n" for pin in pins("run")))
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    call(*PIP, "--python", "venv", "install", "--no-compile", "--constraint=versions.txt", url, cwd=tmp_path)
    check_installed(tmp_path / "venv/bin/cloudtable", tmp_path / "data")
    shutil.rmtree(tmp_path / "venv")  # pytest keeps its last few scratch folders, and this one is large


@pytest.mark.long
def test_it_works_with_the_lowest_version_of_each_library(tmp_path):
    """It runs on Python 3.11, for which those versions have wheels."""
    lowest = [re.sub("[>~]=", "==", requirement) for requirement in PYPROJECT["project"]["dependencies"]]
    call("python3.11", "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    tools = ("pytest", "hypothesis", "pypdfium2", "trustme")
    call(*PIP, "--python", "venv", "install", source_copy(tmp_path / "source"), *lowest, *tools, cwd=tmp_path)
    check_installed(tmp_path / "venv/bin/cloudtable", tmp_path / "data")
    tests = ("vision", "printing", "web", "hosting/test_lock.py", "test_text.py")
    tests += ("cli/test_read.py", "cli/test_bad_input.py", "devices/test_feeds.py")
    call(tmp_path / "venv/bin/pytest", "--quiet", *(f"tests/{name}" for name in tests), cwd=PROJECT)
    shutil.rmtree(tmp_path / "venv")
