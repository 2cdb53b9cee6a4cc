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
_SUIT_SYMBOLS = "♠♥♦♣♤♡♢♧"
_SYMBOLS = str.maketrans(_SUIT_SYMBOLS, "SHDCSHDC", "\ufe0e\ufe0f")
_SPELLINGS = {card: card for card in FULL_PACK} | {ten + suit: "10" + suit for ten in "T0" for suit in SUITS}
_RANK_NAMES = "ACE KING QUEEN JACK TEN NINE EIGHT SEVEN SIX FIVE FOUR THREE TWO"
_SPELLINGS |= {
    f"{rank_spelled}{of}{suit_name}{plural}": rank + suit_name[0]
    for rank, rank_name in zip(RANKS, _RANK_NAMES.split(), strict=True)
    for rank_spelled in (rank, rank_name)
    for of in ("OF", "")
    for suit_name in ("SPADE", "HEART", "DIAMOND", "CLUB")
    for plural in ("S", "")
}


def read_card(typed: str) -> Card | None:
    """The card that a person means by `typed`, if any: `AS`, `a♠`, `♠A` or `ace of spades`."""
    plain = "".join(typed.replace("_", " ").replace("-", " ").split())
    if plain.startswith(tuple(_SUIT_SYMBOLS)):
        plain = plain[1:] + plain[0]
    plain = plain.translate(_SYMBOLS)
    return _SPELLINGS.get(plain.upper()) if plain.isascii() else None


def in_order(cards: Iterable[Card]) -> Cards:
    """Hands are kept sorted, so that their order never tells which card came last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
