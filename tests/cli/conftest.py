import json

import pytest
from click.testing import CliRunner

from companion.cli.main import main


@pytest.fixture
def cloudtable(tmp_path, monkeypatch):
    """Runs the command in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def answer(cloudtable, tmp_path):
    """The exit status and JSON answer for one file with this content."""

    def answer(command, content):
        (tmp_path / "input.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        result = cloudtable(command, "input.json", "--json")
        return result.exit_code, json.loads(result.stdout)

    return answer
