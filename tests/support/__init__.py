"""This package holds what the tests and the benchmarks share."""

import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
FIXTURES = PROJECT / "tests" / "fixtures"
SHARED = PROJECT.parent / "shared"

os.environ["CLOUDTABLE_NO_BROWSER"] = "1"  # for every server that is started from here

pytest.register_assert_rewrite(
    *(f"{__name__}.{module}" for module in ("games", "hosting", "browser", "boards"))
)
