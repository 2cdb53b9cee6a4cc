"""The SQL tables of this feature. migrations/ creates them."""

from thirty_one.infra.tables import Table

TABLES = (
    Table(
        name="accounts", pruned_by=None, rebuilt_by=None, personal_data="a name, and the provider's subject"
    ),
    Table(name="guest_tokens", pruned_by=None, rebuilt_by=None, personal_data="account ids"),
    # A background job deletes each code when it expires.
    Table(name="link_codes", pruned_by=None, rebuilt_by=None, personal_data="account ids"),
    Table(name="erased_subjects", pruned_by=None, rebuilt_by=None, personal_data="a keyed hash of a subject"),
    Table(name="erasure_key", pruned_by=None, rebuilt_by=None, personal_data=None),
    Table(name="provider_keys", pruned_by=None, rebuilt_by=None, personal_data=None),
)
