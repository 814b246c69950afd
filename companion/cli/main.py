"""The `cloudtable` command. Each subcommand imports its heavy parts only when it runs."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from companion.cli import editions, rulings
from companion.cli.answers import Status, answer_each
from companion.config import read_config
from companion.editions import Shelf, read_edition
from companion.games.errors import BadInput
from companion.games.message import printable
from companion.games.wizard.edition import Edition, default_edition
from companion.kit.printing.order import GROUPS, PAPERS, PARTS, Order
from companion.text import LANGUAGES, words

_PATH = click.Path(path_type=Path, readable=False)
_paths = click.argument("paths", nargs=-1, required=True, type=_PATH, metavar="FILE...")
_json = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
_data = click.option(
    "--data", type=_PATH, metavar="DIR", help="Where games are kept.  [default: your data folder]"
)
_edition = click.option(
    "--edition",
    type=_PATH,
    metavar="FILE",
    callback=lambda _context, _option, path: path and read_edition(path),
    help="Your own edition of the wizard game.",
)
_config = click.option(
    "--config", type=_PATH, metavar="FILE", help="What hardware is attached.  [default: DIR/config.toml]"
)


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
    port = click.option(
        "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks one."
    )
    return host(port(_data(_edition(command))))


def _usual_folder() -> Path:
    return user_data_path("cloudtable", appauthor=False)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a console that lacks a letter must not stop a ruling
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(printable(words(error.message)), err=True)
            sys.exit(Status.BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cloudtable")
def main() -> None:
    """A referee for the tabletop: Kumo no Ue no Mahotsukai and Fram R'lyeh."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on pictures this small, more would only spin


@main.command()
@_server_options
@_config
def serve(host: str, port: int, data: Path | None, edition: Edition | None, config: Path | None) -> None:
    """Run the companion, with whatever hardware is configured or found."""
    from companion.cli import serving

    folder = data or _usual_folder()
    serving.serve(host, port, Shelf(folder, edition), read_config(folder, config))


@main.command()
@_server_options
def demo(host: str, port: int, data: Path | None, edition: Edition | None) -> None:
    """Run the companion with a simulated table attached."""
    from companion.cli import serving

    serving.demo(host, port, Shelf(data or _usual_folder() / "demo", edition))


@main.command()
@_data
@_edition
@_config
@click.option("--watch", is_flag=True, help="Keep the report up to date, until Ctrl+C.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
def doctor(
    data: Path | None, edition: Edition | None, config: Path | None, watch: bool, as_json: bool
) -> None:
    """Check each reader, the pad, the panel and the camera."""
    from companion.cli.doctor import doctor

    folder = data or _usual_folder()
    well = doctor(Shelf(folder, edition), read_config(folder, config), as_json, watch)
    sys.exit(0 if well else 1)


@main.command()
@_paths
@_json
def judge(paths: tuple[Path, ...], as_json: bool) -> None:
    """Rule on positions: which starts reach the castle."""
    sys.exit(answer_each(paths, rulings.judge, as_json))


@main.command()
@_paths
@_json
def replay(paths: tuple[Path, ...], as_json: bool) -> None:
    """Check game records, action by action."""
    sys.exit(answer_each(paths, rulings.replay, as_json))


@main.command()
@click.argument("photo", type=_PATH)
@click.option(
    "--faces", required=True, type=_PATH, metavar="DIR", help="A folder with a NAME.png for each face."
)
@click.option(
    "--scene", required=True, type=_PATH, metavar="FILE", help="The grid's size, corners and cards."
)
@click.option(
    "--overlay", type=_PATH, metavar="FILE.png", help="Save the straightened board, with what was read."
)
@_json
def read(photo: Path, faces: Path, scene: Path, overlay: Path | None, as_json: bool) -> None:
    """Read the cards in a photo, and how each is turned."""
    from companion.cli.photos import read_photo

    sys.exit(answer_each([photo], lambda path: read_photo(path, faces, scene, overlay), as_json))


@main.command()
@click.option("--out", required=True, type=_PATH, metavar="FILE.pdf", help="Where to write the kit.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option(
    "--language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en", show_default=True
)
@click.option(
    "--part",
    "parts",
    multiple=True,
    type=click.Choice([*GROUPS, *PARTS]),
    metavar="PART",
    help=f"Print only this, and repeat for more: {', '.join([*GROUPS, *PARTS])}.",
)
@click.option("--compact", is_flag=True, help="40 mm cards, one-sided, with little ink.")
@click.option(
    "--faces", type=_PATH, metavar="DIR", help="Also save each cloud card's picture there, for `read`."
)
@_edition
def kit(
    out: Path,
    paper: str,
    language: str,
    parts: tuple[str, ...],
    compact: bool,
    faces: Path | None,
    edition: Edition | None,
) -> None:
    """Make the print-and-play kit, as a PDF."""
    from companion.cli.kits import write_kit

    click.echo(write_kit(Order(edition or default_edition(), paper, language, parts, compact), out, faces))


@main.group("edition")
def edition_commands() -> None:
    """Describe your own box: its map, deck, spells and prices."""


@edition_commands.command()
@click.argument("file", type=_PATH)
def write(file: Path) -> None:
    """Write out the default edition, to be edited."""
    click.echo(editions.write(file))


@edition_commands.command()
@_paths
@_json
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """Check that editions can be read and played."""
    sys.exit(answer_each(paths, editions.check, as_json))


@edition_commands.command()
@click.argument("file", type=_PATH)
@_data
def install(file: Path, data: Path | None) -> None:
    """Check an edition, and offer it on the new-game page from now on."""
    click.echo(editions.install(file, data or _usual_folder()))
