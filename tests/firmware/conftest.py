from contextlib import ExitStack, closing

import pytest

from tests.support.boards import SPACES, Host
from tests.support.chips import RealFirmware


@pytest.fixture
def firmware():
    return RealFirmware


@pytest.fixture
def build(firmware):
    """Returns a function that makes a host, whose board has readers in these sockets and has not started."""
    with ExitStack() as stack:
        yield lambda sockets=SPACES: Host(stack.enter_context(closing(firmware(sockets))), sockets)


@pytest.fixture
def host(build):
    host = build()
    host.settles_on({})
    return host
