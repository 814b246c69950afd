"""This package holds what the tests and the benchmarks share."""

from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
FIXTURES = PROJECT / "tests" / "fixtures"
SHARED = PROJECT.parent / "shared"

pytest.register_assert_rewrite(
    *(f"{__name__}.{module}" for module in ("games", "hosting", "browser", "boards"))
)
