import pytest

from companion.games.wizard.rules.edition import default_edition
from hardware.circuit.circuits import build_circuits
from hardware.outputs import outputs
from hardware.plan import Plan


@pytest.fixture(scope="session")
def circuits():
    return build_circuits()


@pytest.fixture(scope="session")
def made(circuits):
    """Returns the default edition's files, by name."""
    return outputs(Plan(default_edition()), circuits)
