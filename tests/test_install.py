"""The project works once installed, far from its checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import PROJECT
from tests.support.hosting import bearer, running
from tests.support.waiting import until


def call(*arguments, cwd):
    subprocess.run(list(map(str, arguments)), cwd=cwd, check=True)


def source_copy(folder):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
    shutil.copytree(
        PROJECT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__")
    )
    call("git", "init", "--quiet", cwd=folder)
    call("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    call("git", *identity, "commit", "--quiet", "--message=copy", cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_demo_works_outside_the_checkout(tmp_path, origin):
    source, pip = source_copy(tmp_path / "source"), (sys.executable, "-m", "pip", "--quiet")
    requirement = f"git+{source.as_uri()}"
    if origin == "wheel":
        call(*pip, "wheel", "--no-deps", source, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    call(*pip, "--python", "venv", "install", "--no-compile", requirement, cwd=tmp_path)
    shutil.rmtree(source)

    with running("demo", tmp_path / "data", command=tmp_path / "venv/bin/cloudtable", cwd=tmp_path) as server:
        web = PROJECT / "companion" / "web"
        files = [f"/{path.relative_to(web)}" for path in (web / "static").rglob("*.*")]
        for path in ["/", "/demo", "/text/en.json", "/art/castle.svg", "/demo/camera.jpg", *files]:
            assert server.get(path).status_code == 200, path
        visit = server.post("/demo/visit", json={}).json
        server.post("/demo/table", json={"do": "lay", "to": "b1", "face": "corner", "turn": 180})
        cards = until(lambda: server.get(f"/api/games/{visit['id']}", bearer(visit["token"])).json["cards"])
        assert cards["b1"]["roads"] == "SW"
    call(
        tmp_path / "venv/bin/cloudtable",
        "kit",
        "--part",
        "mana",
        "--language",
        "ja",
        "--out",
        "k.pdf",
        cwd=tmp_path,
    )
    shutil.rmtree(tmp_path / "venv")  # pytest keeps its last few scratch folders, and this one is large
