import pytest

from tests.support.clients import Person, assert_calm, client_for
from tests.support.forked_server import ForkedServer


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("web")) as server:
        yield server


@pytest.fixture
def http(shared_server):
    """A client of the shared server, whose output must stay free of errors."""
    before = len(shared_server.output)
    with client_for(shared_server.url) as client:
        yield client
        client.get("/readyz")
    assert_calm(shared_server.output[before:])


@pytest.fixture
def ada(http):
    return Person(http, "Ada")


@pytest.fixture
def stranger(http):
    return Person(http)
