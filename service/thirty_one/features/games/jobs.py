"""The background jobs of this feature."""

from thirty_one.features.games.cache import GameCache
from thirty_one.features.games.downtime import BEAT_SECONDS, keep_heartbeat
from thirty_one.features.games.due_games import dispatch_due_games
from thirty_one.features.games.following import poll_watched_games
from thirty_one.infra.jobs import Job

JOBS = (
    Job("due_games", dispatch_due_games, pause=0.005),
    Job("heartbeat", keep_heartbeat, pause=BEAT_SECONDS),
    Job("poll_watched_games", poll_watched_games, pause=0.005),
    Job("trim_cache", lambda runtime: runtime.singleton(GameCache).trim(), pause=2),
)
