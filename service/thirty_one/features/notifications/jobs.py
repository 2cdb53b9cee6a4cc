"""The background jobs of this feature."""

from thirty_one.features.notifications.reading import poll_watched_accounts
from thirty_one.features.notifications.storage import delete_old
from thirty_one.infra.jobs import Job

JOBS = (
    Job("poll_watched_accounts", poll_watched_accounts, pause=2),
    Job("delete_old_notifications", lambda runtime: delete_old(runtime.database), pause=60),
)
