"""Cards are their names: rank, then suit."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")

# The shuffle starts from this order, so it is part of the record format.
FULL_PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
SHORT_PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS[:8])

_COURT = {"A": 11, "K": 10, "Q": 10, "J": 10}
VALUE = {card: _COURT.get(card[:-1]) or int(card[:-1]) for card in FULL_PACK}

_PLACE = {card: place for place, card in enumerate(FULL_PACK)}
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_SPELLINGS = {card: card for card in FULL_PACK} | {ten + suit: "10" + suit for ten in "T0" for suit in SUITS}


def read_card(typed: str) -> Card | None:
    """The card that a person means by `typed`, if any."""
    plain = "".join(typed.split()).translate(_SYMBOLS)
    return _SPELLINGS.get(plain.upper()) if plain.isascii() else None


def in_order(cards: Iterable[Card]) -> Cards:
    """Hands are kept sorted, so that their order never tells which card came last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
