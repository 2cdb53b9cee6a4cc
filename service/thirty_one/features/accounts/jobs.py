"""The background jobs of this feature."""

from thirty_one.features.accounts.oidc.keys import refresh_keys
from thirty_one.features.accounts.removal import finish_cleanups
from thirty_one.features.accounts.storage.guest_tokens import delete_expired_codes
from thirty_one.infra.jobs import Job

JOBS = (
    Job("finish_cleanups", finish_cleanups, pause=2),
    Job("refresh_provider_keys", refresh_keys, pause=30),
    Job("delete_expired_codes", lambda runtime: delete_expired_codes(runtime.database), pause=60),
)
