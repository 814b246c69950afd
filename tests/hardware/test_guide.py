import re

from hardware import plan, reader
from hardware.__main__ import DEFAULT_FOLDER

PAGES = [DEFAULT_FOLDER.parent / "README.md", *DEFAULT_FOLDER.glob("*.md")]


def test_the_committed_files_are_current(made):
    assert {path.name for path in DEFAULT_FOLDER.iterdir()} == made.keys()
    texts = {name: data.decode() for name, data in made.items() if not name.endswith(".pdf")}
    stale = [
        name for name, text in texts.items() if (DEFAULT_FOLDER / name).read_text(encoding="utf-8") != text
    ]
    assert not stale, "run `make hardware`"


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            if not (page.parent / path).exists() or (
                anchor and f"# {anchor.replace('-', ' ')}" not in text.lower()
            ):
                broken.append(path + anchor)
    assert not broken


def test_the_guide_quotes_the_design():
    guide = PAGES[0].read_text(encoding="utf-8")
    assert f"must be {reader.SMALLEST_PITCH} mm or more" in guide
    assert f"{plan.TAG_TO_ANTENNA:.1f} mm from its antenna" in guide
