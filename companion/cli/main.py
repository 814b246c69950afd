"""The `cloudtable` command. Each subcommand imports its heavy parts only when it runs."""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import click

from companion.cli import rulings
from companion.cli.answers import answer_each

_PATH = click.Path(path_type=Path, readable=False)
_files = click.argument("files", nargs=-1, required=True, type=_PATH, metavar="FILE...")
_json = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on."),
        click.option(
            "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks one."
        ),
        click.option(
            "--data", type=_PATH, metavar="DIR", help="Where games are kept.  [default: your data folder]"
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cloudtable")
def main() -> None:
    """A referee for the tabletop: Kumo no Ue no Mahotsukai and Fram R'lyeh."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a letter must not stop a ruling


@main.command()
@_server_options
def serve(host: str, port: int, data: Path | None) -> None:
    """Run the companion for phones and a table screen."""
    from companion.cli import serving

    serving.serve(host, port, data)


@main.command()
@_server_options
def demo(host: str, port: int, data: Path | None) -> None:
    """Run the companion with a simulated table attached."""
    from companion.cli import serving

    serving.demo(host, port, data)


@main.command()
@_files
@_json
def judge(files: tuple[Path, ...], as_json: bool) -> None:
    """Rule on positions: which starts reach the castle."""
    sys.exit(answer_each(files, rulings.judge, as_json))


@main.command()
@_files
@_json
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check game records, action by action."""
    sys.exit(answer_each(files, rulings.replay, as_json))


@main.command()
@click.argument("photo", type=_PATH)
@click.option(
    "--faces", required=True, type=_PATH, metavar="DIR", help="A folder with a NAME.png for each face."
)
@click.option("--scene", required=True, type=_PATH, metavar="FILE", help="The grid's corners, and its cards.")
@_json
def read(photo: Path, faces: Path, scene: Path, as_json: bool) -> None:
    """Read how each card is turned from a photo."""
    from companion.cli.photos import read_photo

    sys.exit(answer_each([photo], lambda path: read_photo(path, faces, scene), as_json))
