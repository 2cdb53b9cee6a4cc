"""Every version of the rules and of the shuffle that a stored game may use.

A game keeps the versions that it was created with, to its end and in its record. To change a ruling or the
shuffle, add an entry under the next number and leave the earlier ones as they are.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from thirty_one.engine.cards import Cards
from thirty_one.engine.events import Created
from thirty_one.engine.rules import Rules, in_force
from thirty_one.engine.shuffle import reshuffled, shuffled
from thirty_one.engine.state import Game
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.variants.base import Variant


class Shuffle(NamedTuple):
    deck: Callable[[Cards, str, str, int], Cards]
    stock: Callable[[Cards, str, str, int, int], Cards]


# New games get the highest number of each.
RULES: dict[int, Mapping[str, Variant]] = {1: VARIANTS}
SHUFFLES: dict[int, Shuffle] = {1: Shuffle(shuffled, reshuffled)}


def variant_of(game: Game | Created) -> Variant:
    return RULES[game.rules_version][game.variant]


def rules_of(created: Created) -> Rules:
    """Every house rule in force, including those that the event leaves out."""
    return in_force(created.rules, variant_of(created).defaults)


def is_supported(game: Game | Created) -> bool:
    """False for a game that a newer version of Thirty-One created."""
    return game.variant in RULES.get(game.rules_version, ()) and game.shuffle_version in SHUFFLES
