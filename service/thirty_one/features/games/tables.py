"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.features.games.storage.rebuild import replay_all_games
from thirty_one.infra.tables import Table

_NAMES = "the names of the people at the table"

TABLES = (
    Table(name="events", pruned_by="game_id", rebuilt_by=None, personal_data=f"{_NAMES}, in `body`"),
    Table(name="games", pruned_by="id", rebuilt_by=replay_all_games, personal_data=f"{_NAMES}, in `state`"),
    Table(
        name="checkpoints",
        pruned_by="game_id",
        rebuilt_by=replay_all_games,
        personal_data=f"{_NAMES}, in `state`",
    ),
    Table(name="tokens", pruned_by="game_id", rebuilt_by=None, personal_data=None),
    Table(name="heartbeat", pruned_by=None, rebuilt_by=None, personal_data=None),
    # Recording an outage deletes those that are too old to matter to any turn.
    Table(name="outages", pruned_by=None, rebuilt_by=None, personal_data=None),
    Table(name="account_seats", pruned_by="game_id", rebuilt_by=None, personal_data="who played which game"),
)
