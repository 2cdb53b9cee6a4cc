from thirty_one.features.reports import storage
from thirty_one.features.reports.filing import NEW_REPORTS
from thirty_one.infra.feature import Feature
from thirty_one.infra.tables import AccountRows, Exempt, Table

_FILED = ("id", "created_at", "reason", "comment", "account_id", "game_id", "seat")

FEATURE = Feature(
    name="reports",
    tables=(
        Table(
            "reports",
            ("id",),
            (
                AccountRows("reporter_id", _FILED, storage.erase_reporter, export_as="filed"),
                AccountRows("account_id", Exempt("Others made them."), storage.erase_reported),
            ),
            other_ids=("id",),
            expired="closed_at < now() - interval '90 days'",
            outlives_games=True,
        ),
    ),
    limits=(NEW_REPORTS,),
)
