from thirty_one.features.accounts.limits import LIMITS
from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.accounts.oidc.keys import refresh_keys
from thirty_one.features.accounts.removal import ensure_cleanups, finish_cleanups
from thirty_one.infra.feature import Feature
from thirty_one.infra.jobs import Job
from thirty_one.infra.tables import AccountRows, Exempt, Table

_ACCOUNT = AccountRows(
    "id",
    export=("id", "name", "created_at", "issuer", "subject", "banned"),
    erase=Exempt("An erasure blanks the row first, and deletes it when all the rest is done."),
)
_SECRET = AccountRows("account_id", export=Exempt("They hold nothing but the hash of a secret."))

FEATURE = Feature(
    name="accounts",
    tables=(
        Table("accounts", ("id",), (_ACCOUNT,)),
        Table("guest_tokens", ("hash",), (_SECRET,)),
        Table("link_codes", ("hash",), (_SECRET,), expired="expires_at < now()"),
        Table("erased_subjects"),
        Table("erasure_key"),
        Table("provider_keys"),
    ),
    jobs=(
        Job("finish_cleanups", finish_cleanups, pause=2),
        Job("refresh_provider_keys", refresh_keys, pause=30),
    ),
    consumers={AccountErased: ensure_cleanups},
    limits=LIMITS,
)
