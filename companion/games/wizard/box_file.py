"""This module writes and reads a box file, which is a zip file of an edition and its taught pictures.

A box file may come from a stranger. It is unpacked in memory, in a process of its own, and no name in it
is ever used as a path. docs/editions.md describes the format.
"""

import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple

from pydantic import StrictStr

from companion import parsing
from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message, quoted
from companion.games.base.schema import Format, Model, parse
from companion.games.wizard.editions import as_toml, edition_in
from companion.games.wizard.rules.cards import MARKS, MAX_MARKS, SHAPES, STACKS, Face
from companion.games.wizard.rules.edition import Edition
from companion.squares import MAX_SIDE, square_at
from companion.storage.calibration import Taught
from companion.worker import WorkerFailed, run_once

MAX_UNPACKED_BYTES = 20_000_000
MAX_FILES = 1000  # with room for the twin that Finder gives each file
MAX_INDEX_BYTES = 100_000
# The reader takes longer over each picture that it knows, and the tracker waits for it.
MAX_PICTURES = {"face": 200, "sheets": 40, "square": MAX_SIDE**2}

_INDEX_FILE = "box.json"
_EDITION_FILE = "edition.toml"
_SQUARES = {square_at(column, row) for column in range(MAX_SIDE) for row in range(MAX_SIDE)}
_UNZIPPING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class Contents(NamedTuple):
    """Contents are what a box file holds. An edition's own file is a box with no pictures."""

    edition: Edition
    taught: Sequence[Taught] = ()


class _Listed(Model):
    kind: Literal["face", "sheets", "square"]
    name: StrictStr
    file: StrictStr


class _Version(Model, extra="ignore"):
    format: Format


class _Index(Model):
    format: Format
    pictures: tuple[_Listed, ...]


def pack(edition: Edition, taught: Sequence[Taught]) -> bytes:
    """Returns a box as a file. It refuses to make one that has too many pictures to be installed."""
    _check_counts([it.kind for it in taught])
    listed = [
        _Listed(kind=it.kind, name=it.name, file=f"pictures/{number}.png")
        for number, it in enumerate(taught, 1)
    ]
    index = _Index(format=1, pictures=tuple(listed))
    members = {_INDEX_FILE: json.dumps(index.to_json(), indent=1).encode(), _EDITION_FILE: as_toml(edition)}
    members |= {entry.file: picture.png for entry, picture in zip(listed, taught, strict=True)}
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_box_file(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def unpack(data: bytes) -> Contents:
    """Returns the checked contents of a box file, or of an edition's own file."""
    if not is_box_file(data):
        return Contents(edition_in(data))
    try:
        return run_once(_Unpack(data))
    except WorkerFailed:
        raise BadInput("box.file.failed") from None


class _Unpack(NamedTuple):
    """This job reads a box file. Even the list of a zip file's members can take much memory."""

    data: bytes

    def run(self) -> Contents:
        try:
            with zipfile.ZipFile(BytesIO(self.data)) as archive:
                edition, pictures = _read(_Members(archive))
        except BadInput:
            raise
        except _UNZIPPING_ERRORS:
            raise BadInput("box.file.damaged") from None
        if not pictures:
            return Contents(edition)
        from companion.games.wizard.box_pictures import usable  # only now, since it loads OpenCV

        return Contents(edition, usable(edition, pictures))


class _Members:
    """_Members are the files beside a box's index, however deep in folders a zip program has put that."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        members = archive.infolist()
        if len(members) > MAX_FILES:
            raise BadInput("box.file.many-files", limit=MAX_FILES)
        if sum(it.file_size for it in members) > MAX_UNPACKED_BYTES:
            raise BadInput("box.file.unpacks-large", limit=MAX_UNPACKED_BYTES // 1_000_000)
        # Some Windows programs write backslashes.
        self._by_path = {
            PurePosixPath(it.filename.replace("\\", "/")): it for it in members if not it.is_dir()
        }
        indexes = [path for path in self._by_path if path.name == _INDEX_FILE]
        if len(indexes) != 1:
            raise BadInput("box.file.several" if indexes else "box.file.not-one")
        self._archive, self._folder, self._left = archive, indexes[0].parent, MAX_UNPACKED_BYTES

    def read(self, name: str, limit: int = parsing.MAX_BOX_BYTES) -> bytes:
        if (member := self._by_path.get(self._folder / name)) is None:
            raise BadInput("box.file.lacks", file=quoted(name))
        # The other methods unpack with no bound, whatever size the member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise BadInput("box.file.method")
        if member.file_size > limit:
            raise BadInput("input.too-large", limit=limit // 1000).at(quoted(name))
        self._left -= member.file_size  # an index may list one file many times
        if self._left < 0:
            raise BadInput("box.file.unpacks-large", limit=MAX_UNPACKED_BYTES // 1_000_000)
        with self._archive.open(member) as file:
            return file.read(member.file_size + 1)


def _read(members: _Members) -> tuple[Edition, list[tuple[str, Taught]]]:
    """Returns the edition, and each undecoded picture with its file's name."""
    index = _index_in(members.read(_INDEX_FILE, MAX_INDEX_BYTES))
    _check_counts([it.kind for it in index.pictures])
    for listed in index.pictures:
        if not _is_known(listed):
            raise BadInput("box.file.picture-name", file=quoted(listed.file), name=quoted(listed.name))
    toml = members.read(_EDITION_FILE, parsing.MAX_TOML_BYTES)
    with located(_EDITION_FILE):
        edition = edition_in(toml)
    return edition, [(it.file, Taught(it.kind, it.name, members.read(it.file))) for it in index.pictures]


def _index_in(data: bytes) -> _Index:
    with located(_INDEX_FILE):
        found: Any = parsing.read_json(data)
        parse(_Version, found)  # first, since a later format may have other keys
        return parse(_Index, found)


def _check_counts(kinds: Sequence[str]) -> None:
    for kind, count in Counter(kinds).items():
        if count > (limit := MAX_PICTURES[kind]):
            raise BadInput("box.file.many-pictures", count=count, of=Message(f"box.of.{kind}"), limit=limit)


def _is_known(listed: _Listed) -> bool:
    if listed.kind == "square":
        return listed.name in _SQUARES
    if listed.kind == "sheets":
        return tuple(listed.name.split("+")) in STACKS
    shape, marks = face = Face.named(listed.name)
    return (
        shape in SHAPES and set(marks) <= set(MARKS) and len(marks) <= MAX_MARKS and face.name == listed.name
    )
