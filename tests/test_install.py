"""The project works once installed, far from its checkout."""

import shutil
import subprocess
import sys

from tests.support import PROJECT
from tests.support.hosting import bearer, running
from tests.support.waiting import until


def call(*arguments, cwd):
    subprocess.run(list(map(str, arguments)), cwd=cwd, check=True)


def source_copy(folder):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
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
        for path in ["/", "/demo", "/text/en.json", "/art/castle.svg", "/demo/camera.jpg", *files]:
            assert server.get(path).status_code == 200, path
        visit = server.post("/demo/visit", json={}).json
        server.post("/demo/table", json={"do": "lay", "to": "b1", "face": "corner", "turn": 180})
        cards = until(lambda: server.get(f"/api/games/{visit['id']}", bearer(visit["token"])).json["cards"])
        assert cards["b1"]["roads"] == "SW"
    call(command, "kit", "--part", "mana", "--language", "ja", "--out", "kit.pdf", cwd=data)


def test_it_works_from_a_wheel_and_from_a_git_url(tmp_path):
    source, pip = source_copy(tmp_path / "source"), (sys.executable, "-m", "pip", "--quiet")
    call(*pip, "wheel", "--no-deps", source, cwd=tmp_path)
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    for origin, requirement in (("wheel", wheel), ("git", f"git+{source.as_uri()}")):
        call(*pip, "--python", "venv", "install", "--no-compile", requirement, cwd=tmp_path)
        check_installed(tmp_path / "venv/bin/cloudtable", tmp_path / origin)
        call(*pip, "--python", "venv", "uninstall", "--yes", "cloudtable", cwd=tmp_path)
    shutil.rmtree(tmp_path / "venv")  # pytest keeps its last few scratch folders, and this one is large
