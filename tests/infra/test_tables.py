from tests.support.postgres import sql
from thirty_one.bootstrap import TABLES


def test_every_table_says_how_it_is_pruned_rebuilt_and_erased(server):
    query = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
    columns = set(sql(server.database_url, query))
    created = {table for table, _ in columns} - {"migrations"}
    assert created == {table.name for table in TABLES}, "declare it in its feature's tables.py"
    assert {(table.name, table.pruned_by) for table in TABLES if table.pruned_by} <= columns
    about_a_game = {table for table, column in columns if column == "game_id"}
    assert about_a_game <= {table.name for table in TABLES if table.pruned_by or table.outlives_games}, (
        "it would outlive its game"
    )


def test_no_foreign_key_refers_to_a_table_that_rebuild_empties(server):
    referenced = sql(server.database_url, "SELECT confrelid::regclass::text FROM pg_constraint")
    assert not {name for (name,) in referenced} & {table.name for table in TABLES if table.rebuilt_by}
