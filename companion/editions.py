"""Editions as files: reading one, and the shelf of those installed in a data folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion import files
from companion.games.errors import BadInput
from companion.games.schema import parse
from companion.games.wizard.edition import Edition, default_edition


def read_edition(path: Path) -> Edition:
    with files.in_file(path):
        if not (data := files.read_toml(files.read_bytes(path, files.MAX_TOML_BYTES))):
            raise BadInput("input.empty-edition")
        return parse(Edition, data)


@dataclass(frozen=True)
class Shelf:
    data_folder: Path
    favourite: Edition | None = None

    @property
    def folder(self) -> Path:
        return self.data_folder / "editions"

    def install(self, path: Path) -> Path:
        """Copies a checked file, replacing one of the same name. Games keep their own copy."""
        installed = self.folder / path.with_suffix(".toml").name
        with files.in_file(installed):
            files.make_folder(self.folder)
            files.write_bytes(installed, files.read_bytes(path))
        return installed

    def contents(self) -> tuple[list[Edition], list[BadInput]]:
        """The editions on offer, first choice first, and what is wrong with any file that is not."""
        editions, problems = [], []
        for found in self._read():
            if isinstance(found, BadInput):
                problems.append(found)
            elif found not in editions:
                editions.append(found)
        return editions, problems

    def _read(self) -> Iterator[Edition | BadInput]:
        # Read afresh each time, so that an edit needs no restart.
        if self.favourite:
            yield self.favourite
        yield default_edition()
        for path in sorted(self.folder.glob("[!.]*.toml")):
            try:
                yield read_edition(path)
            except BadInput as problem:
                yield problem
