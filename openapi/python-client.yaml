# Words such as "scat" are then plain strings to the caller, and still checked by type.
literal_enums: true
# The generator takes an optional token for a required one, so its types would refuse a plain Client.
# The other two hooks are its defaults.
post_hooks:
  - >-
    find . -name '*.py' -path '*/api/*' -exec
    perl -pi -e 's/client: AuthenticatedClient,/client: AuthenticatedClient | Client,/' {} +
  - ruff check --fix-only .
  - ruff format .
