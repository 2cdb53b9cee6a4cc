"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.infra.tables import Table

TABLES = (
    # A row goes when it is delivered, or else after 30 days.
    Table(name="webhooks", pruned_by=None, rebuilt_by=None, personal_data="account ids and their games"),
)
