from contextlib import closing

import pytest

from tests.support.browser import Devices, chromium
from tests.support.hosting import running


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def subcommand():
    return "serve"


@pytest.fixture
def server(subcommand, tmp_path):
    with running(subcommand, tmp_path) as server:
        yield server


@pytest.fixture
def devices(browser, server):
    with closing(Devices(browser, server)) as devices:
        yield devices
    assert devices.errors == []
