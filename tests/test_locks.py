"""The locks in requirements/ agree with pyproject.toml. If they do not, run `make lock`."""

import re

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import PROJECT
from tests.support.locks import PYPROJECT, pins

EXTRAS, GROUPS = PYPROJECT["project"]["optional-dependencies"], PYPROJECT["dependency-groups"]
RUN = PYPROJECT["project"]["dependencies"] + PYPROJECT["build-system"]["requires"] + GROUPS["build"]
DECLARED = {"run": RUN, "dev": RUN + EXTRAS["dev"] + EXTRAS["hardware"], "pad": GROUPS["pad"]}


@pytest.mark.parametrize("lock", DECLARED)
def test_a_lock_holds_what_is_declared_at_versions_that_are_allowed(lock):
    declared = [it for it in map(Requirement, DECLARED[lock]) if it.name != "cloudtable"]
    direct = [pin for pin in pins(lock) if pin.is_direct]
    assert {pin.requirement.name for pin in direct} == {canonicalize_name(it.name) for it in declared}
    assert not [
        f"{pin.requirement} is not {it}"
        for it in declared
        for pin in direct
        if pin.requirement.name == canonicalize_name(it.name) and pin.version not in it.specifier
    ]


def test_the_tests_run_on_the_versions_that_users_get():
    run, dev = ({(pin.requirement.name, pin.version) for pin in pins(lock)} for lock in ("run", "dev"))
    assert run < dev


@pytest.mark.parametrize("lock", DECLARED)
def test_a_lock_has_hashes_and_names_no_place(lock):
    assert [pin.requirement for pin in pins(lock) if not pin.hashes] == []
    text = (PROJECT / "requirements" / f"{lock}.txt").read_text(encoding="utf-8")
    assert re.findall(r"(?m)://|\s/|^-", text) == []
