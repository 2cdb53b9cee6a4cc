"""The background jobs of this feature."""

from thirty_one.features.matchmaking.matching import match_tickets
from thirty_one.features.matchmaking.metrics import update_gauges
from thirty_one.features.matchmaking.storage import rated_pairs, tickets
from thirty_one.features.matchmaking.tickets import renew_watched_tickets
from thirty_one.infra.jobs import Job

JOBS = (
    Job("match_tickets", match_tickets, pause=0.05),
    Job("renew_watched_tickets", renew_watched_tickets, pause=2),
    Job("ticket_metrics", update_gauges, pause=5),
    Job("delete_expired_tickets", lambda runtime: tickets.delete_expired(runtime.database), pause=30),
    Job("delete_old_rated_pairs", lambda runtime: rated_pairs.delete_old(runtime.database), pause=600),
)
