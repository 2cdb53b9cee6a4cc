from tests.support.postgres import sql
from thirty_one.bootstrap import TABLES


def test_every_table_says_how_it_is_pruned_rebuilt_and_erased(server):
    query = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
    columns = set(sql(server.database_url, query))
    created = {table for table, _ in columns} - {"migrations"}
    assert created == {table.name for table in TABLES}, "declare it in its feature's tables.py"
    assert {(table.name, table.pruned_by) for table in TABLES if table.pruned_by} <= columns
