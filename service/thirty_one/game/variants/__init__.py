"""The variants. A new one is a file beside this, and a place in this list."""

from thirty_one.game.variants.base import Variant
from thirty_one.game.variants.classic import Classic
from thirty_one.game.variants.scat import Scat
from thirty_one.game.variants.schwimmen import Schwimmen

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (Classic(), Scat(), Schwimmen())}
