"""This module prints an answer for each input file, and works out the exit status."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import click

from companion.games.base.errors import BadInput
from companion.games.base.message import Json, printable
from companion.text import words


class ExitStatus(IntEnum):
    """An ExitStatus is how a command ends. The highest among its files wins."""

    LEGAL = 0
    ILLEGAL = 1
    BAD_INPUT = 2


@dataclass(frozen=True)
class FileAnswer:
    """A FileAnswer is what a command says of one file, both as JSON and as lines for a person."""

    json: Json
    report: list[str]
    status: ExitStatus = ExitStatus.LEGAL


def answer_each(paths: Sequence[Path], answer: Callable[[Path], FileAnswer], as_json: bool) -> ExitStatus:
    worst = ExitStatus.LEGAL
    for path in paths:
        try:
            found = answer(path)
        except BadInput as error:
            problem = words(error.message)
            click.echo(json.dumps({"error": problem}) if as_json else problem, err=not as_json)
            worst = ExitStatus.BAD_INPUT
            continue
        if as_json:
            click.echo(json.dumps(found.json))
        else:
            click.secho(printable(str(path)), bold=True)
            click.echo("\n".join(found.report) + "\n")
        worst = max(worst, found.status)
    return worst
