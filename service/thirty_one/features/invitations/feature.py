from thirty_one.infra.feature import Feature
from thirty_one.infra.tables import AccountRows, Table

FEATURE = Feature(
    name="invitations",
    tables=(
        Table(
            "invitations",
            ("account_id", "number"),
            (
                AccountRows(
                    "account_id",
                    ("at", "game_id", "from_account_id"),
                    export_as="received",
                    export_if="NOT held_back",
                ),
                # The rows stay, or a guest who erased itself would give others room under the limit.
                AccountRows("from_account_id", ("at", "game_id", "account_id"), "set_null", export_as="sent"),
            ),
            expired="at <= now() - interval '24 h'",
            outlives_games=True,
        ),
    ),
)
