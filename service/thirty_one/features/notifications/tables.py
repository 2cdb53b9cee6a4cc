"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.infra.tables import Table

TABLES = (
    # A background job deletes each after 7 days. Pruning them with their game would break cursors.
    Table(
        name="notifications",
        pruned_by=None,
        rebuilt_by=None,
        personal_data="when an account played which game, and who invited it",
        outlives_games=True,
    ),
)
