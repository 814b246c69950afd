"""A seeded sample. `make bench ARGS=fuzz` goes on from fresh seeds."""

import pytest

from tests.support.fuzz import TARGETS, fuzz

INPUTS = {"serial-host": 1000, "serial-firmware": 2000, "serial-board": 25, "request": 400, "storage": 60}


@pytest.mark.parametrize("target", TARGETS)
def test_any_input_is_taken_or_clearly_refused(target, tmp_path):
    outcomes = fuzz(target, range(INPUTS.get(target, 150)), tmp_path)
    assert outcomes.keys() == {"accepted", "refused"}
