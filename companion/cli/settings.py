"""Runs the `config` command, which prints every setting as it would be used."""

import json
from collections.abc import Iterator

from companion.config import Config


def as_toml(config: Config) -> str:
    """Returns the configuration as TOML, without the hotspot's passphrase."""
    return "\n".join(_lines(config))


def _lines(config: Config) -> Iterator[str]:
    settings = config.model_dump(mode="json")
    settings["server"]["port"] = config.port
    yield f"format = {settings.pop('format')}"
    for table, keys in settings.items():
        yield f"\n[{table}]"
        for key, value in keys.items():
            if value is None:
                yield f"# {key} is not set"
            elif key == "passphrase":
                yield f"# {key} is set"
            else:
                yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
