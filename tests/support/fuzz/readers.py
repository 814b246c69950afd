"""Fuzzes the files that the commands read. Whatever is accepted is also put to use."""

import json
import re
import tomllib
from contextlib import contextmanager

from companion.cli import editions, hotspot, rulings, settings
from companion.config import read_config
from companion.devices.ports import port_names
from companion.games.base.errors import BadInput
from companion.games.wizard.editions import read_edition
from companion.games.wizard.rules.edition import default_edition
from companion.text import LANGUAGES, words
from tests.support import FIXTURES, PROJECT
from tests.support.fuzz.mutations import as_json, as_json_lines, as_toml, spoilt
from tests.support.games import ROAD, SMALL_EDITION, random_play, read_header, wizard_header

STORED = FIXTURES / "format-1"
RECORDS = [
    [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for path in sorted(STORED.glob("*.jsonl"))
]
POSITIONS = [
    {"format": 1, "cards": ROAD},
    {
        "format": 1,
        "board": ["S..S", ".C.#", "S..S"],
        "cards": {
            "b1": {"roads": "SW", "marks": ["star", "thorn"], "sheets": ["heart", "seal"]},
            "c2": {"roads": "NESW", "marks": ["dragon"]},
        },
        "house": {"length": "shortest"},
    },
]
EDITIONS = [
    default_edition().to_json(),
    SMALL_EDITION,
    tomllib.loads((STORED / "lagoon.toml").read_text(encoding="utf-8")),
]


def every_setting():
    """Returns the installer's configuration, with each commented-out setting switched on."""
    text = (PROJECT / "systemd" / "config.toml").read_text(encoding="utf-8")
    return tomllib.loads(re.sub(r"(?m)^# (?=\w+ = )", "", text))


def _reader(samples, write, use):
    @contextmanager
    def target(scratch):
        def attempt(chance):
            (scratch / "input").write_bytes(spoilt(chance.choice(samples), write, chance))
            try:
                use(scratch / "input", chance)
            except BadInput as error:
                _check_can_be_shown(error.message)
                return "refused"
            return "accepted"

        yield attempt

    return target


def _check_can_be_shown(message):
    for language in LANGUAGES:
        assert words(message, language).isprintable(), ascii(words(message))


def _print(answer):
    json.dumps(answer.json, allow_nan=False)
    "\n".join(answer.report).encode()


def _play(path, chance):
    _print(editions.check(path))
    header = wizard_header(edition=read_edition(path).to_json(), mode=chance.choice(("printed", "dealt")))
    for match, _ in random_play(read_header(header).dealt(chance), chance, limit=4):
        json.dumps(match.view(0), allow_nan=False)


def _configure(path, _chance):
    config = read_config(path.parent, path)
    assert tomllib.loads(settings.as_toml(config))["hotspot"]["name"] == config.hotspot.name
    hotspot.apply(config.hotspot, root=path.parent)
    port_names(config.board.ports or ())


_SETTINGS = every_setting()
_ALL_ON = {
    name: {**it, "enabled": True} if name in ("hotspot", "pad", "panel") else it
    for name, it in _SETTINGS.items()
}

position = _reader(POSITIONS, as_json, lambda path, _: _print(rulings.judge(path)))
record = _reader(RECORDS, as_json_lines, lambda path, _: _print(rulings.replay(path)))
edition = _reader(EDITIONS, as_toml, _play)
configuration = _reader([_SETTINGS, _ALL_ON], as_toml, _configure)
