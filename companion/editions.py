"""Editions as files: reading one, and the shelf of those installed in a data folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from companion import files
from companion.games.errors import BadInput
from companion.games.message import Message, Param, printable
from companion.games.schema import parse
from companion.games.wizard.edition import Edition, default_edition


def read_edition(path: Path) -> Edition:
    with files.in_file(path):
        if not (data := files.read_toml(files.read_bytes(path, files.MAX_TOML_BYTES))):
            raise BadInput("input.empty-edition")
        return parse(Edition, data)


class Offered(NamedTuple):
    edition: Edition
    label: Param  # tells apart copies that were edited but not renamed


@dataclass(frozen=True)
class Shelf:
    data_folder: Path
    favourite: Edition | None = None

    @property
    def folder(self) -> Path:
        return self.data_folder / "editions"

    def install(self, path: Path) -> Path:
        """Copies a checked file, replacing one of the same file name. Games keep their own copy."""
        installed = self.folder / path.with_suffix(".toml").name
        with files.in_file(installed):
            files.make_folder(self.folder)
            files.write_bytes(installed, files.read_bytes(path))
        return installed

    def likeliest(self) -> Edition:
        return self.contents()[0][0].edition

    def contents(self) -> tuple[list[Offered], list[BadInput]]:
        """The editions on offer, likeliest first, and what is wrong with any file that is not."""
        offered = [Offered(self.favourite, self.favourite.name)] if self.favourite else []
        problems = []
        # Read afresh each time, so that an edit needs no restart.
        for path in sorted(self.folder.glob("[!.]*.toml")):
            try:
                edition = read_edition(path)
            except BadInput as problem:
                problems.append(problem)
            else:
                offered.append(
                    Offered(edition, Message("new.from-file", name=edition.name, file=printable(path.name)))
                )
        default = default_edition()
        return [*offered, Offered(default, Message("new.built-in", name=default.name))], problems
