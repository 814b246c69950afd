"""Writes the netlists, lists, drawings and template for an edition, as `python -m hardware`."""

import sys
from pathlib import Path

import click

from companion import files
from companion.cli.answers import ExitStatus
from companion.games.base.errors import BadInput
from companion.games.base.message import printable
from companion.games.wizard.editions import read_edition
from companion.games.wizard.rules.edition import default_edition
from companion.text import words
from hardware.circuit.circuits import build_circuits
from hardware.outputs import outputs
from hardware.plan import Plan, Unbuildable

DEFAULT_FOLDER = Path(__file__).parent / "default"
EDITION_FOLDER = Path("build", "hardware")

_PATH = click.Path(path_type=Path, readable=False)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--edition", type=_PATH, metavar="FILE", help="Your own edition of the wizard game.")
@click.option(
    "--out",
    type=_PATH,
    metavar="DIR",
    help="Where to write.  [default: hardware/default, or build/hardware with --edition]",
)
def main(edition: Path | None, out: Path | None) -> None:
    """Write everything that is needed to build the table."""
    folder = out or (EDITION_FOLDER if edition else DEFAULT_FOLDER)
    try:
        plan = Plan(read_edition(edition) if edition else default_edition())
        _write(folder, outputs(plan, build_circuits()))
    except (BadInput, Unbuildable) as error:
        click.echo(printable(words(error.message)) if isinstance(error, BadInput) else error, err=True)
        sys.exit(ExitStatus.BAD_INPUT)
    click.echo(
        f"{len(plan.readers)} readers on {len(plan.rows)} row boards. Start with {folder / 'parts.md'}."
    )


def _write(folder: Path, contents: dict[str, bytes]) -> None:
    with files.in_file(folder):
        files.make_folder(folder)
        for name, data in contents.items():
            files.write_bytes(folder / name, data)


if __name__ == "__main__":
    main()
