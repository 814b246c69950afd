"""Reads pyproject.toml, and the locks in requirements/ that are made from it."""

import re
import tomllib
from typing import NamedTuple

from packaging.requirements import Requirement

from tests.support import PROJECT

PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))


class Pin(NamedTuple):
    requirement: Requirement
    hashes: list[str]
    is_direct: bool

    @property
    def version(self):
        (specifier,) = self.requirement.specifier
        return specifier.version


def pins(lock):
    """Returns the entries of a lock. Each is a requirement, its hashes, and comments on what needs it."""
    text = (PROJECT / "requirements" / f"{lock}.txt").read_text(encoding="utf-8")
    return [
        Pin(Requirement(requirement), re.findall(r"--hash=(\S+)", rest), "(pyproject.toml" in rest)
        for requirement, rest in re.findall(r"(?m)^(\w.*?)[ \\]*\n((?: .*\n)*)", text)
    ]
