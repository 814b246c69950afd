"""This module breaks English and Japanese text into lines."""

import re
from collections.abc import Callable, Iterator

_OPENERS = "「『（(“"  # noqa: RUF001
# Japanese breaks between any two letters, except that none of these may begin a line.
_CLOSERS = "、。，．）」』！？：・ーっゃゅょァィゥェォッャュョ*,.):!?"  # noqa: RUF001
_UNBREAKABLE = re.compile(rf"[{re.escape(_OPENERS)}]*(?:[!-~\xa1-\u2e7f]+|.)[{re.escape(_CLOSERS)}]* *")


def wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    lines = [""]
    for piece in _pieces(text, fits):
        if lines[-1] and not fits((lines[-1] + piece).rstrip()):
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def words_fit(text: str, fits: Callable[[str], bool]) -> bool:
    return all(fits(piece.rstrip()) for piece in _UNBREAKABLE.findall(text))


def _pieces(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    for piece in _UNBREAKABLE.findall(text):
        yield from [piece] if fits(piece.rstrip()) else piece
