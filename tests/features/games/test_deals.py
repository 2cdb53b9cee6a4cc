"""The product deals at random, and the tests' servers deal fixed cards."""

import secrets

import pytest

from tests.support.accounts import guest, matched
from tests.support.client import play_out
from tests.support.fixed_deals.sitecustomize import REMATCH_SEED, SEED
from tests.support.patched import patched
from tests.support.server import Server
from tests.support.table import Table, short_rules
from thirty_one.engine.events import Deal
from thirty_one.engine.record import read_record
from thirty_one.engine.setup import Setup
from thirty_one.engine.shuffle import NO_ENTROPY, shuffled
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.verify import verify
from thirty_one.engine.words import Player


def cards_of(player):
    game = player.view()
    assert game["dealing"] == "secret"
    return game["fairness"]["commitment"], tuple(game["you"]["hand"])


def quick_match(server):
    """The first account's seat, the dealer, and the commitment."""
    players = matched(guest(server), guest(server))
    game = players[0].view()
    return game["you"]["seat"], game["round"]["dealer"], game["fairness"]["commitment"]


def test_the_product_has_a_new_seed_for_each_game_rematch_and_quick_match(database):
    with Server(database, random_deals=True) as server:
        player = server.create(rules=short_rules("classic"))
        play_out([player])
        games = [player, server.seated(player.post("/rematch").ok), server.create()]
        commitments = [each.view()["fairness"]["commitment"] for each in games]
        for _ in range(2):
            commitments.append(matched(guest(server), guest(server))[0].view()["fairness"]["commitment"])
    assert len(set(commitments)) == 5


def test_a_tests_server_deals_fixed_cards_to_a_game_a_browser_and_a_rematch(server):
    expected = cards_of(server.table()[0])
    host = server.create(opponents=["human"], rules=short_rules("classic"), entropy=secrets.token_hex(16))
    players = [host, server.join(host.invite, entropy=secrets.token_hex(16))]
    assert cards_of(host) == expected
    play_out(players)
    verify(read_record(host.get("/record").body))
    rematch = [
        server.seated(each.post("/rematch", {"entropy": secrets.token_hex(16)}).ok) for each in players
    ]
    first_deck = shuffled(VARIANTS["classic"].pack, REMATCH_SEED, NO_ENTROPY, 1)
    assert set(cards_of(rematch[0])[1]) == set(first_deck[0:6:2])
    assert cards_of(server.table(entropy="chosen")[0]) != expected


def test_so_does_a_patched_one_and_its_quick_match_seats_people_the_same_each_time(server, database):
    with Server(database, command=(*patched("features.games.coaching"), "serve")) as other:
        assert cards_of(other.table()[0]) == cards_of(server.table()[0])
        assert len({quick_match(other) for _ in range(4)}) == 1


@pytest.mark.parametrize("seed", [SEED, REMATCH_SEED], ids=["game", "rematch"])
@pytest.mark.parametrize("name", VARIANTS)
def test_the_fixed_cards_deal_nobody_31_in_the_opening_rounds(name, seed):
    variant = VARIANTS[name]
    for seats in range(variant.min_seats, variant.max_seats + 1):
        for number in range(1, 11) if seats <= 6 else [1]:
            deal = Deal(decks=(shuffled(variant.pack, seed, NO_ENTROPY, number),))
            game = Table(Setup(None, (Player.HUMAN,) * (seats - 1), name, deal=deal)).fill().game
            assert game.last_round is None and 31 not in variant.scores(game).values(), (seats, number)
