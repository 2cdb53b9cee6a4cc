from thirty_one.features.blocks.blocking import NEW_BLOCKS
from thirty_one.features.blocks.checks import HideTables
from thirty_one.infra.feature import Feature
from thirty_one.infra.tables import AccountRows, Exempt, Table

FEATURE = Feature(
    name="blocks",
    tables=(
        Table(
            "blocks",
            ("account_id", "blocked_id"),
            (
                AccountRows("account_id", ("blocked_id", "at")),
                AccountRows("blocked_id", Exempt("Others made them, and the blocked person is not told.")),
            ),
        ),
    ),
    limits=(NEW_BLOCKS,),
    hooks=(HideTables(),),
)
