from collections import Counter
from functools import reduce
from random import Random

import pytest

from tests.support.server import ROOT
from thirty_one.engine.cards import FULL_PACK, SHORT_PACK
from thirty_one.engine.shuffle import NO_ENTROPY, _below, commit_to, mix, reshuffled, shuffled

DECKS = 12_000


def bias(decks, pack):
    """Card by position: the chi-square's distance from that of a fair shuffle, in standard deviations."""
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    size, expected = len(pack), DECKS / len(pack)
    chi_square = sum(
        (counts[place, card] - expected) ** 2 / expected for place in range(size) for card in pack
    )
    freedom = (size - 1) ** 2
    return (chi_square * (size - 1) / size - freedom) / (2 * freedom) ** 0.5


def over_many_seeds(pack):
    return (shuffled(pack, f"{seed:064x}", NO_ENTROPY, 1) for seed in range(DECKS))


@pytest.mark.parametrize("pack", [FULL_PACK, SHORT_PACK])
def test_no_card_favours_any_position(pack):
    assert abs(bias(over_many_seeds(pack), pack)) < 3.5


def test_nor_over_the_rounds_of_one_game():
    decks = (shuffled(FULL_PACK, "31" * 32, NO_ENTROPY, round) for round in range(1, DECKS + 1))
    assert abs(bias(decks, FULL_PACK)) < 3.5


def test_the_check_finds_an_ace_moved_to_the_top_of_one_deck_in_25():
    decks = (
        ("AS", *(card for card in deck if card != "AS")) if number % 25 == 0 else deck
        for number, deck in enumerate(over_many_seeds(FULL_PACK))
    )
    assert bias(decks, FULL_PACK) > 3.5


def test_the_check_finds_the_textbook_mistake_of_swapping_with_any_position():
    def naive(chance):
        deck = list(FULL_PACK)
        for place in range(52):
            pick = chance.randrange(52)
            deck[place], deck[pick] = deck[pick], deck[place]
        return deck

    chance = Random(0)
    assert bias((naive(chance) for _ in range(DECKS)), FULL_PACK) > 3.5


def test_words_that_would_favour_small_picks_are_skipped():
    assert _below(52, iter([2**32 - 48, 2**32 - 49])) == 51


def test_each_players_entropy_and_its_order_change_the_deck():
    mixes = [
        NO_ENTROPY,
        mix(NO_ENTROPY, "ab"),
        mix(mix(NO_ENTROPY, "a"), "b"),
        mix(mix(NO_ENTROPY, "b"), "a"),
    ]
    assert len({shuffled(FULL_PACK, "31" * 32, entropy, 1) for entropy in mixes}) == 4


def test_the_docs_test_vector_is_this_shuffle():
    block = (ROOT / "docs/records.md").read_text().partition("### Test vector")[2].split("```")[1]
    vector = {line[:14].strip(): line[14:] for line in block.splitlines()}
    seed, entropy = vector["seed"], reduce(mix, vector["given"].split(), NO_ENTROPY)
    assert (commit_to(seed), entropy) == (vector["commitment"], vector["entropy"])
    assert " ".join(shuffled(FULL_PACK, seed, entropy, 1)) == vector["round 1, 52"]
    assert " ".join(shuffled(SHORT_PACK, seed, entropy, 2)) == vector["round 2, 32"]
    pile = tuple(vector["pile"].split())
    assert " ".join(reshuffled(pile[:-1], seed, entropy, 3, 2)) == vector["new stock"]


def test_each_new_stock_has_a_shuffle_of_its_own():
    given = FULL_PACK, "31" * 32, NO_ENTROPY
    stocks = {reshuffled(*given, round, restock) for round in (1, 2, 11) for restock in (1, 2, 11)}
    assert len(stocks - {shuffled(*given, round) for round in (1, 2, 11)}) == 9
