"""The background jobs of this feature."""

from thirty_one.features.webhooks.delivery import deliver_webhooks
from thirty_one.features.webhooks.metrics import update_gauges
from thirty_one.features.webhooks.storage import delete_old
from thirty_one.infra.jobs import Job

JOBS = (
    Job("deliver_webhooks", deliver_webhooks, pause=0.02),
    Job("webhook_metrics", update_gauges, pause=5),
    Job("delete_old_webhooks", lambda runtime: delete_old(runtime.database), pause=600),
)
