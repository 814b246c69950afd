"""The installer, in a root of its own. pip is stood in for, since tests/test_install.py runs the real one."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from companion.config import Config, read_config
from tests.support import PROJECT
from tests.support.locks import pins

SYSTEMD = PROJECT / "systemd"
# Makes a "venv" that is a copy of itself, prints what pip is asked for, and leaves the rest to Python.
PYTHON = f"""#!/bin/sh
case "$*" in
*"-m venv"*) mkdir "$4/bin" && cp "$0" "$4/bin/python" ;;
*"-m pip"*) echo "pip $*" && [ -z "$PIP_FAILS" ] ;;
*"-m companion"*) [ -z "$CHECKS" ] || exec "{sys.executable}" "$@" ;;
*) exec "{sys.executable}" "$@" ;;
esac
"""


@pytest.fixture
def root(tmp_path):
    return tmp_path / "a 'root' $(x) *"


@pytest.fixture
def install(root, tmp_path):
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)

    def install(*flags, **env):
        env = {**os.environ, "PYTHON": str(tmp_path / "python"), **env}
        command = [SYSTEMD / "install.sh", "--root", root, *flags]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return install


def contents(root):
    return {
        str(path.relative_to(root)): os.readlink(path) if path.is_symlink() else path.read_bytes()  # noqa: PTH115
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def test_it_brings_a_gpio_library_that_works_on_a_pi_5(install):
    printed = install().stdout
    assert re.search(r"apt-get install .*python3-lgpio python3-rpi-lgpio python3-spidev", printed)
    assert re.findall(r"pip .*pad.txt", printed) == re.findall(r"pip .*--no-deps .*pad.txt", printed) != []
    assert [pin.requirement.name for pin in pins("pad")] == ["mfrc522"]
    assert "[pi]" not in printed


def test_it_installs_only_what_the_lock_names(install):
    libraries, pad, project = re.findall(r"pip .*", install().stdout)
    assert re.search(r"--require-hashes --requirement \S*/requirements/run.txt$", libraries)
    assert re.search(r"--requirement \S*/requirements/pad.txt$", pad)
    assert "--no-deps --no-build-isolation" in project


def test_an_upgrade_and_a_removal_leave_games_and_settings_alone(install, root):
    assert install().returncode == 0
    config, journal = root / "etc/cloudtable/config.toml", root / "var/lib/cloudtable/journal.sqlite3"
    assert config.stat().st_mode & 0o777 == 0o640
    assert re.fullmatch(r"[a-z]{4}(-[a-z]{4}){2}", read_config(root, config).hotspot.passphrase)
    journal.parent.mkdir(parents=True)
    journal.write_text("games")
    kept, first = {str(it.relative_to(root)): it.read_bytes() for it in (config, journal)}, contents(root)

    upgrade = install()
    assert (upgrade.returncode, upgrade.stdout.count("systemctl restart cloudtable.service")) == (0, 1)
    assert contents(root).items() >= kept.items()
    assert contents(root)["opt/cloudtable/current"] != first["opt/cloudtable/current"]
    assert len(contents(root)) == len(first)

    hotspot = root / "etc/NetworkManager/system-connections/cloudtable.nmconnection"
    hotspot.parent.mkdir(parents=True)
    hotspot.touch()
    assert "nmcli connection reload" in install("--uninstall").stdout
    assert (install("--uninstall").returncode, contents(root)) == (0, kept)


def test_an_upgrade_that_fails_changes_nothing(install, root):
    install()
    (root / "etc/cloudtable/config.toml").write_text("[pannel]")
    before = contents(root)
    for failed in (install(PIP_FAILS="yes"), refused := install(CHECKS="yes")):
        assert (failed.returncode > 0, "systemctl" in failed.stdout, contents(root)) == (True, False, before)
    assert 'Did you mean "panel"' in refused.stderr


def test_a_wrong_flag_is_named(install, root):
    result = install("--upgrade")
    assert (result.returncode, "--upgrade is not an option" in result.stderr, root.exists()) == (
        2,
        True,
        False,
    )


def test_systemd_accepts_what_is_installed(install, root, tmp_path):
    install()
    root = root.rename(tmp_path / "plain")
    shutil.copytree("/usr/lib/systemd/system", root / "usr/lib/systemd/system", symlinks=True)
    (root / "bin").mkdir()
    shutil.copy("/bin/sh", root / "bin")
    units = [path.name for path in SYSTEMD.glob("*.service")]
    command = ["systemd-analyze", "verify", "--recursive-errors=no", "--man=no", f"--root={root}", *units]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_shellcheck_finds_nothing():
    scripts = [*SYSTEMD.glob("*.sh"), *PROJECT.glob("scripts/*.sh"), PROJECT / ".ci" / "run"]
    result = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.long  # `make lock` runs the same check, and only it can change the answer
def test_every_required_dependency_has_a_wheel_for_a_pi():
    command = [PROJECT / "scripts" / "check-wheels.sh", sys.executable, "3.11", "3.13"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    for version in ("11", "13"):
        assert re.search(rf"3\.{version}/numpy-.*-cp3{version}-.*aarch64", result.stdout)


@pytest.mark.parametrize(
    "path", [SYSTEMD / "config.toml", PROJECT / "docs" / "sensors.md"], ids=["file", "manual"]
)
def test_every_setting_is_documented(path):
    text = re.search(r"(?s)format = 1\n.*?(?=```|\Z)", path.read_text(encoding="utf-8"))[0]
    documented = tomllib.loads(re.sub(r"(?m)^# (?=\w+ = )", "", text))
    tables = {name: table for name, table in Config().model_dump().items() if name != "format"}
    assert {name: documented[name].keys() for name in tables} == {
        name: it.keys() for name, it in tables.items()
    }
