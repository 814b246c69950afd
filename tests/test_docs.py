import doctest
import json
import re
import tomllib

import pytest

from companion import api
from companion.config import Config
from companion.games.wizard.rules.edition import Edition
from tests.support import PROJECT

DOCS = PROJECT / "docs"


def first_example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_examples_work():
    assert doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8") == (0, 4)
    assert api.judge(json.loads(first_example("commands.md", "json")))["a1"]["route"] == ["a1", "b1", "b2"]
    assert Edition(**tomllib.loads(first_example("editions.md", "toml"))).deck.total() == 14
    assert Config(**tomllib.loads(first_example("sensors.md", "toml"))) == Config()


@pytest.mark.parametrize(
    "page", [*sorted(PROJECT.glob("*.md")), *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}" in re.sub(
            r"[()']", "", target.read_text(encoding="utf-8").lower()
        )
