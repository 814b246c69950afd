from contextlib import ExitStack

import pytest

from tests.support.engines import Device, display, firefox, webkit
from tests.support.hosting import running

TELEVISION, PHONE = (1280, 900), (390, 800)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running("serve", tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module", params=[webkit, pytest.param(firefox, marks=pytest.mark.long)])
def devices(request, server):
    """The table screen and three phones, each on its own display so that none takes another's focus."""
    with ExitStack() as stack:

        def device(size):
            driver = stack.enter_context(request.param(stack.enter_context(display())))
            driver.set_window_size(*size)
            return Device(driver, server)

        yield [device(size) for size in (TELEVISION, PHONE, PHONE, PHONE)]
