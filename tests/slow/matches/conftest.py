import pytest

from tests.support.accounts import ADMIN_KEY
from tests.support.postgres import sql
from tests.support.server import Server


@pytest.fixture(scope="module")
def running(postgres):
    url = postgres.new_database()
    with Server(url, admin_keys=ADMIN_KEY) as one, Server(url, admin_keys=ADMIN_KEY) as other:
        yield one, other


@pytest.fixture
def servers(running):
    """Two on one database, in which nobody is searching."""
    sql(running[0].database_url, "DELETE FROM match_tickets")
    return running
