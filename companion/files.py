"""The one place where bytes from outside become data, whichever editor saved them."""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message, printable, quoted

MAX_FILE_BYTES = 4_000_000
MAX_DEPTH = 16
MAX_DIGITS = 100
MAX_TOML_BYTES = 32_000
MAX_TOML_LINE = 1000

# A string (a key if a colon follows), a bracket, or a run of digits.
_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?|[\[\]{}]|\d+', re.DOTALL)
_LINE_END = re.compile(r"\r\n?")
_TOML_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
# A parser stops at a character that it does not know, or at the start of the word or number that holds it.
_FOREIGN_CHARACTER = re.compile(r"[A-Za-z0-9_.+-]*+([^\0-\x7f])")
_PASTED_MARK = re.compile(r"```|//|/\*")
# What a word processor or a Japanese keyboard gives for a plain sign, where Unicode does not say so.
_LOOKALIKES = str.maketrans("“”‘’「」、。ー−–", '""\'\'"",.---')  # noqa: RUF001 (they are the point)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput("input.unreadable", reason=error.strerror or str(error)) from None
    if len(data) > limit:
        raise BadInput("input.too-large", limit=limit // 1000)
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Whatever was at `path` stays whole until the new file is."""
    with writing():
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(data)
        else:
            with replacing(path) as file:
                file.write(data)


@contextmanager
def writing() -> Iterator[None]:
    """Turns the system's refusal to write into bad input."""
    try:
        yield
    except OSError as error:
        raise BadInput("input.unwritable", reason=error.strerror or str(error)) from None


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A file that replaces `path` once all of it is on disk, so that a power cut leaves one of them whole."""
    target = Path(os.path.realpath(path))
    partial = partial_of(target)
    try:
        partial.unlink(missing_ok=True)
        mode = 0o600 if private else 0o666
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            _sync(file)
        partial.replace(target)
        sync_folder(target.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def partial_of(path: Path) -> Path:
    """Returns where `replacing` writes, and so what a kill may leave behind."""
    return path.parent / f".{path.name}.partial"


@contextmanager
def creating(path: Path) -> Iterator[BinaryIO]:
    """A new private file that has no name until it is whole, so that a kill leaves no copy of a secret."""
    with ExitStack() as stack:
        try:
            nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
        except (AttributeError, OSError):  # only Linux has these, and not on FAT
            nameless = None
        if nameless is None:
            yield stack.enter_context(replacing(path, private=True))
            return
        yield (file := stack.enter_context(os.fdopen(nameless, "wb")))
        _sync(file)
        stack.callback(os.close, descriptors := os.open("/proc/self/fd", os.O_RDONLY))
        os.link(str(nameless), path, src_dir_fd=descriptors)
        sync_folder(path.parent)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Puts the names in it on disk, on a system that lets us."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_folder(path: Path) -> None:
    with writing():
        path.mkdir(parents=True, exist_ok=True)


def give_to_owner(path: Path | int, owner: os.stat_result) -> None:
    """Keeps what root writes usable by the user whose it should be. Takes a path or a descriptor."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=isinstance(path, int))


def in_file(path: Path) -> AbstractContextManager[None]:
    """Names the file in any bad input met in the block."""
    return located(printable(str(path)))


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and with any line ends."""
    encoding = json.detect_encoding(data)
    try:
        return _LINE_END.sub("\n", data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        raise BadInput("input.encoding").at(Message("input.line", line=line)) from None


def read_json(data: bytes) -> Any:
    if not (text := decode(data)).strip():
        raise BadInput("input.empty")
    return _parse(text, first_line=1)


def read_json_lines(data: bytes) -> list[tuple[int, Any]]:
    """Each line that is not blank, with its number as an editor shows it."""
    lines = enumerate(decode(data).split("\n"), 1)
    return [(number, _parse(line, first_line=number)) for number, line in lines if line.strip()]


def read_toml(data: bytes) -> dict[str, Any]:
    text = decode(data)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_TOML_LINE:  # the parser's memory grows with the square of a dotted key's length
            raise BadInput("input.long-line", limit=MAX_TOML_LINE).at(Message("input.line", line=number))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if place := _TOML_PLACE.search(str(error)):
            number, column = map(int, place.groups())
            _name_the_stray(text.split("\n")[number - 1], number, column)
        raise BadInput(
            "input.toml", reason=printable(str(error).replace("(at ", "at ").rstrip(")"))
        ) from None
    except RecursionError:
        raise BadInput("input.too-deep", limit=MAX_DEPTH) from None


def _parse(text: str, first_line: int) -> Any:
    def place(offset: int) -> Message:
        line, column = first_line + text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset)
        return Message("input.line-column", line=line, column=column)

    if found := _first_excess(text):
        offset, problem = found
        raise problem.at(place(offset))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        _name_the_stray(text.split("\n")[error.lineno - 1], first_line + error.lineno - 1, error.colno)
        raise _syntax_problem(error).at(place(min(error.pos, len(text.rstrip())))) from None


def _name_the_stray(line: str, number: int, column: int) -> None:
    """Names what a parser stopped at, if it is not what it seems, or came along with pasted text."""
    if mark := _PASTED_MARK.match(line, column - 1):
        place = Message("input.line-column", line=number, column=column)
        raise BadInput("input.pasted-mark", mark=mark[0]).at(place)
    if not (found := _FOREIGN_CHARACTER.match(line, column - 1)):
        return
    character, place = found[1], Message("input.line-column", line=number, column=found.end())
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    plain = unicodedata.normalize("NFKC", character).translate(_LOOKALIKES)
    if plain == " ":
        raise BadInput("input.odd-space", name=name).at(place)
    if not character.isprintable():
        raise BadInput("input.unseen-character", name=name).at(place)
    if plain.isascii():
        raise BadInput("input.lookalike", character=character, name=name, plain=plain).at(place)


def _first_excess(text: str) -> tuple[int, BadInput] | None:
    """What `json.loads` would crash on or let pass: deep nesting, huge numbers and repeated keys."""
    keys_by_level: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            keys_by_level.append(set())
            if len(keys_by_level) > MAX_DEPTH:
                return token.start(), BadInput("input.too-deep", limit=MAX_DEPTH)
        elif token[0] in "]}":
            del keys_by_level[-1:]
        elif token[2] and keys_by_level:
            if (key := _unescaped(token[1])) in keys_by_level[-1]:
                return token.start(), BadInput("input.repeated-key", key=quoted(key))
            keys_by_level[-1].add(key)
        elif not token[1] and len(token[0]) > MAX_DIGITS:
            return token.start(), BadInput("input.long-number", limit=MAX_DIGITS)
    return None


def _unescaped(literal: str) -> str:
    try:
        return str(json.loads(literal))
    except json.JSONDecodeError:
        return literal  # the parser will report it, with its place


def _syntax_problem(error: json.JSONDecodeError) -> BadInput:
    if error.msg == "Extra data":
        return BadInput("input.several-values")
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return BadInput("input.cut-short")
    return BadInput("input.syntax", reason=error.msg.removesuffix(" at"))
