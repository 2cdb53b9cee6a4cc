"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.features.ratings.storage import replay_all_results
from thirty_one.infra.tables import Table

TABLES = (
    Table(name="results", pruned_by=None, rebuilt_by=None, personal_data="accounts' places in rated games"),
    Table(name="ratings", pruned_by=None, rebuilt_by=replay_all_results, personal_data="accounts' ratings"),
)
