import ast
import re
from string import Formatter

from companion.text import catalogue
from companion.web.pages import FIRST_TEXTS
from tests.support import PROJECT

# Which argument of each call is the key.
KEY_AT = {"Message": 0, "say": 0, "BadInput": 0, "Conflict": 0, "Illegal": 1, "Refused": 1}


def python_messages():
    for path in (PROJECT / "companion").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if (
                isinstance(node, ast.Call)
                and (index := KEY_AT.get(getattr(node.func, "id", None))) is not None
            ):
                given = {keyword.arg for keyword in node.keywords} - {"assumed"}
                if isinstance(key := node.args[index], ast.Constant) and None not in given:
                    yield key.value, given


def gaps(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_has_a_text_with_just_its_gaps():
    messages = list(python_messages())
    assert len(messages) > 100
    for key, given in messages:
        assert gaps(catalogue()[key]) == given, key


def test_every_text_is_in_japanese_too_with_the_same_gaps():
    assert catalogue("ja").keys() == catalogue().keys()
    for key, text in catalogue("ja").items():
        assert gaps(text) == gaps(catalogue()[key]), key


def test_every_key_that_is_written_out_has_a_text():
    groups = "|".join({key.split(".")[0] for key in catalogue()})
    for pattern in ("*.py", "*.js"):
        for path in (PROJECT / "companion").rglob(pattern):
            keys = re.findall(
                rf'(?<!\bh\()(?<!located\()(?<!FILE = )"((?:{groups})\.[\w.-]+)"',
                path.read_text(encoding="utf-8"),
            )
            assert {key for key in keys if not key.endswith(".html")} <= set(catalogue()), path


def test_joining_and_bidding_need_only_the_texts_that_are_loaded_first():
    static = PROJECT / "companion" / "web" / "static"
    scripts = [
        *static.glob("auction/*.js"),
        *static.glob("game/*.js"),
        *static.glob("bidding/*.js"),
        static / "pages" / "join.js",
    ]
    scripts += [static / "parts" / name for name in ("picker.js", "locked-out.js")]
    groups = {key.split(".")[0] for key in catalogue()}
    for path in scripts:
        used = set(re.findall(r'(?<!\bh\()["`]([\w-]+)\.[\w$]', path.read_text(encoding="utf-8")))
        assert used & groups <= FIRST_TEXTS, path
