import pytest

from tests.support.hosting import Hosted


@pytest.fixture
def host(client, rooms):
    return lambda header, **options: Hosted(client, rooms.host_key, header, **options)
