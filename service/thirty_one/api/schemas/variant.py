"""A variant, as a request names it."""

from typing import Any

from thirty_one.api.extensions.fields import Choice
from thirty_one.api.extensions.schemas import describe
from thirty_one.engine.variants import ALIASES, VARIANTS


class VariantName(Choice):
    """Reads any name of a variant, and gives its own. The spec's enum has only those."""

    def __init__(self, description: str, **options: Any) -> None:
        others = "; ".join(
            f"{', '.join(f'`{alias}`' for alias in variant.aliases)} for `{name}`"
            for name, variant in VARIANTS.items()
            if variant.aliases
        )
        metadata = describe(f"{description} Other names are read too: {others}.", enum=list(VARIANTS))
        super().__init__((*VARIANTS, *ALIASES), as_enum=False, metadata=metadata, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        word = super()._deserialize(value, *args, **options)
        # A variant's own name stays the string that was read. msgspec omits a default by identity, so
        # the constant "classic" would change the hash of a body that has an Idempotency-Key.
        return ALIASES.get(word, word)
