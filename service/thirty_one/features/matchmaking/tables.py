"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.infra.tables import Table

TABLES = (
    # A ticket is also deleted when it expires, or its game ends.
    Table(name="match_tickets", pruned_by="game_id", rebuilt_by=None, personal_data="account ids"),
    Table(name="match_lease", pruned_by=None, rebuilt_by=None, personal_data=None),
    # A background job deletes each row after a day.
    Table(name="rated_pairs", pruned_by=None, rebuilt_by=None, personal_data="who played whom, and when"),
)
