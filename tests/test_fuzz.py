"""A seeded sample. `make bench ARGS=fuzz` goes on from fresh seeds."""

import pytest

from tests.support.fuzz import TARGETS, fuzz

INPUTS = {"serial-host": 500, "serial-firmware": 1000, "serial-board": 15, "request": 200, "storage": 30}


@pytest.mark.parametrize("target", TARGETS)
def test_any_input_is_taken_or_clearly_refused(target, tmp_path):
    outcomes = fuzz(target, range(INPUTS.get(target, 80)), tmp_path)
    assert outcomes.keys() == {"accepted", "refused"}
