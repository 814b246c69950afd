"""This module reads edition files, and keeps those that are installed in a data folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from companion import files, parsing
from companion.games.base.errors import BadInput
from companion.games.base.message import Message, Param, printable
from companion.games.base.schema import parse
from companion.games.wizard.rules.edition import Edition, default_edition


def read_edition(path: Path) -> Edition:
    with files.in_file(path):
        if not (data := parsing.read_toml(files.read_bytes(path, parsing.MAX_TOML_BYTES))):
            raise BadInput("input.empty-edition")
        return parse(Edition, data)


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


class Offered(NamedTuple):
    """Offered is an edition with the label under which pages list it."""

    edition: Edition
    label: Param  # tells apart copies that were edited but not renamed


@dataclass(frozen=True)
class EditionStore:
    """An EditionStore offers the edition given with `--edition`, those installed, and the built-in one."""

    data_folder: Path
    favourite: Edition | None = None

    @property
    def folder(self) -> Path:
        return self.data_folder / "editions"

    def place_for(self, path: Path) -> Path:
        """Returns where a file is installed: under its whole name, so that two never come to share one."""
        name = path.name if _is_toml(path) else f"{path.name}.toml"
        return self.folder / (f"_{name}" if name.startswith(".") else name)

    def install(self, path: Path) -> None:
        """Copies a checked file, replacing one of the same file name. Games keep their own copy."""
        with files.in_file(installed := self.place_for(path)):
            files.make_folder(self.folder)
            files.write_bytes(installed, files.read_bytes(path))

    def likeliest(self) -> Edition:
        return self.contents()[0][0].edition

    def contents(self) -> tuple[list[Offered], list[BadInput]]:
        """Returns the editions on offer, likeliest first, and what is wrong with any file that is not."""
        offered = [Offered(self.favourite, self.favourite.name)] if self.favourite else []
        problems = []
        # Read afresh each time, so that an edit needs no restart.
        for path in sorted(self.folder.glob("[!.]*[!~]")):  # neither hidden, nor an earlier copy
            try:
                if not _is_toml(path):
                    raise BadInput("edition.not-toml").at(printable(str(path)))
                edition = read_edition(path)
            except BadInput as problem:
                problems.append(problem)
            else:
                offered.append(
                    Offered(edition, Message("new.from-file", name=edition.name, file=printable(path.name)))
                )
        default = default_edition()
        return [*offered, Offered(default, Message("new.built-in", name=default.name))], problems
