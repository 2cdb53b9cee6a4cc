import pytest

from tests.support.accounts import ADMIN_KEY
from tests.support.postgres import Postgres
from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres():
    # A zone that is not UTC, as on many real servers.
    with Postgres("timezone=Asia/Kolkata") as postgres:
        yield postgres


@pytest.fixture
def database(postgres):
    """The URL of an empty database."""
    return postgres.new_database()


@pytest.fixture(scope="session")
def server(postgres):
    """Shared by many tests: never stop it."""
    with Server(postgres.new_database(), workers=2, admin_keys=ADMIN_KEY) as server:
        yield server


@pytest.fixture(scope="session")
def replica(server):
    """A second server on the first one's database."""
    with Server(server.database_url, admin_keys=ADMIN_KEY) as replica:
        yield replica
