"""The base of every value in the game."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable. As JSON, a field at its default is left out, so absent is never `null`."""
