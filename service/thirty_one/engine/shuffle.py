"""The committed shuffle. docs/records.md specifies it for checkers in other languages."""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from itertools import count

from thirty_one.engine.cards import Cards

NO_ENTROPY = "00" * 32


def seed_from_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def commit_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def mix(so_far: str, entropy: str | None) -> str:
    if not entropy:
        return so_far
    return hashlib.sha256(bytes.fromhex(so_far) + entropy.encode()).hexdigest()


def shuffled(pack: Cards, seed: str, entropy: str, round_number: int) -> Cards:
    return _fisher_yates(pack, _words(seed, f"deck:{entropy}:{round_number}"))


def reshuffled(pile: Cards, seed: str, entropy: str, round_number: int, restock_number: int) -> Cards:
    """A new stock from the discards. `restock_number` counts from 1 in each round."""
    return _fisher_yates(pile, _words(seed, f"stock:{entropy}:{round_number}:{restock_number}"))


def bot_chance(seed: str, round_number: int, step: int) -> bytes:
    """A stream apart from the decks', so that a bot's moves say nothing about them."""
    return hmac.digest(bytes.fromhex(seed), f"bot:{round_number}:{step}".encode(), "sha256")


def _fisher_yates(cards: Cards, words: Iterator[int]) -> Cards:
    """Not `random.shuffle`, which may change between Python versions."""
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        pick = _below(last + 1, words)
        deck[last], deck[pick] = deck[pick], deck[last]
    return tuple(deck)


def _words(seed: str, label: str) -> Iterator[int]:
    key = bytes.fromhex(seed)
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{label}:{block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    fair = 2**32 - 2**32 % bound  # words from here up would favour small picks
    while (word := next(words)) >= fair:
        pass
    return word % bound
