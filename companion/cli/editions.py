"""This module does the work of `edition write`, `edition check` and `edition install`."""

from pathlib import Path

from companion import files
from companion.cli.answers import FileAnswer
from companion.cli.saving import keeping_earlier
from companion.games.base.errors import BadInput
from companion.games.base.message import printable
from companion.games.wizard.editions import EditionStore, read_edition
from companion.games.wizard.rules.edition import default_toml
from companion.text import say


def write(path: Path) -> str:
    with files.in_file(path):
        if path.exists():
            raise BadInput("input.exists")
        files.write_bytes(path, default_toml().encode())
    return say("edition.written", path=printable(str(path)))


def check(path: Path) -> FileAnswer:
    edition = read_edition(path)
    columns, rows = edition.map.size
    figures = {
        "columns": columns,
        "rows": rows,
        "players": edition.most_players,
        "clouds": edition.deck.total(),
        "spells": edition.spell_deck.total(),
    }
    report = say("edition.playable", name=edition.name, **figures)
    return FileAnswer({**figures, "edition": edition.model_dump(mode="json", exclude_none=True)}, [report])


def install(path: Path, data_folder: Path) -> str:
    name, edition_store = read_edition(path).name, EditionStore(data_folder)
    with keeping_earlier(installed := edition_store.place_for(path)):
        edition_store.install(path)
    return say("edition.installed", name=name, path=printable(str(installed)))
