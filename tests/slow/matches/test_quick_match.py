import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from tests.support.accounts import admin, guest, matched
from tests.support.client import play_out
from tests.support.postgres import sql
from tests.support.server import Server
from tests.support.spec import SCHEMAS, check
from tests.support.together import together
from tests.support.waiting import eventually
from thirty_one.engine.record import read_record
from thirty_one.engine.verify import verify

MATCH = "/v1/me/match"
SEARCHING = {"status": "searching"}


@pytest.fixture(scope="module")
def at_random(postgres):
    url = postgres.new_database()
    with Server(url, random_deals=True) as one, Server(url, random_deals=True) as other:
        yield one, other


def guests(servers, count):
    return [guest(servers[number % 2]) for number in range(count)]


def look(account, **terms):
    return account.ask("PUT", MATCH, terms).ok


def game_of(account):
    return account.get(f"{MATCH}?wait=50").ok["game_id"]


def let_matching_run(servers):
    """Returns once a match that was asked for later has been made, on terms that no test uses."""
    matched(*guests(servers, 2), variant="schwimmen")


def set_ticket(account, assignment):
    sql(
        account.client.database_url,
        f"UPDATE match_tickets SET {assignment} WHERE account_id = %s",
        account.id,
    )


@pytest.mark.parametrize("seats", [2, 4])
def test_200_who_ask_at_once_each_land_in_one_game_and_any_seat_may_begin(at_random, seats):
    servers = at_random
    accounts = guests(servers, 200)

    def find(account):
        look(account, seats=seats)
        return game_of(account)

    found = together(partial(find, each) for each in accounts)
    assert Counter(Counter(found).values()) == {seats: 200 // seats}
    for account, game_id in zip(accounts, found, strict=True):
        [game] = account.games()
        assert game["id"] == game_id and game["seats"][game["you"]["seat"]]["account_id"] == account.id
    assert {servers[0].get(f"/v1/games/{id}?at=3").ok["round"]["turn"] for id in found} == set(range(seats))


def test_each_seat_is_as_likely_as_any_other_to_be_mine_and_to_begin(at_random):
    servers = at_random

    def one_game(account):
        look(account, seats=3, bot_after_seconds=0, variant="scat")
        player = account.in_game(game_of(account))
        seat, first = player.view()["you"]["seat"], player.get("?at=3").ok["round"]["turn"]
        return seat, first

    pairs = []
    for _ in range(3):
        pairs += together(partial(one_game, each) for each in guests(servers, 150))
    # Each count is about 150, with a standard deviation of 10 or less. Six of those never happen by chance.
    for counts in (Counter(seat for seat, _ in pairs), Counter(first for _, first in pairs)):
        assert len(counts) == 3 and all(90 <= count <= 210 for count in counts.values()), counts


def test_a_matched_game_has_its_terms_and_a_record_that_verifies(servers):
    accounts = guests(servers, 2)
    players = matched(*accounts)
    game, created = players[0].view(), players[0].events()[0]
    check(game, SCHEMAS["Game"])
    terms = {"matched": True, "rated": True, "turn_seconds": 30, "forfeit_after": 3, "hints": False}
    assert terms.items() <= game.items() and terms.items() <= created.items()
    assert game["rules"]["points_to_win"] == 5 and "invite" not in game
    assert accounts[0].notifications(wait=20)[0]["kind"] == "game_started"
    assert players[0].post("/kick", {"seat": 1 - game["you"]["seat"]}).problem == (409, "too_early")

    ticket = {"status": "matched", "game_id": game["id"]}
    assert look(accounts[0], variant="scat") == accounts[0].get(MATCH).ok == ticket
    refused = accounts[0].ask("DELETE", MATCH)
    assert (refused.problem, refused.json["game_id"]) == ((409, "already_started"), game["id"])

    assert play_out(players)["status"] == "finished"
    assert verify(read_record(players[0].get("/record").body)).game.rated
    assert (
        accounts[0].get(MATCH).problem == (404, "not_found")
        and accounts[1].ask("DELETE", MATCH).status == 204
    )
    rematch = players[0].post("/rematch").ok["game"]
    assert "rated" not in rematch and "matched" not in rematch


def test_a_cancel_that_races_a_match_has_one_outcome_or_the_other(servers):
    chance, outcomes = Random(15), Counter()

    def look_and_cancel(account, pause):
        look(account)
        time.sleep(pause)
        return account.through(servers[0]).ask("DELETE", MATCH)

    for longest_pause in (0, 0.05, 0.1, 0.2, 0.4, 0.8, 3):
        accounts = guests(servers, 30)
        answers = together(
            partial(look_and_cancel, each, chance.uniform(0, longest_pause)) for each in accounts
        )
        let_matching_run(servers)
        for account, answer in zip(accounts, answers, strict=True):
            games = [game["id"] for game in account.games()]
            assert games == ([] if answer.status == 204 else [answer.json["game_id"]])
            outcomes[answer.status] += 1
    assert set(outcomes) == {204, 409}


def test_a_client_that_vanished_is_not_matched_after_its_30_seconds(servers):
    gone, late = guests(servers, 2)
    look(gone)
    query = "SELECT expires_at - created_at FROM match_tickets"
    assert sql(servers[0].database_url, query)[0][0].total_seconds() == 30
    set_ticket(gone, "created_at = created_at - interval '30 s', expires_at = expires_at - interval '30 s'")
    look(late)
    let_matching_run(servers)
    assert (late.get(MATCH).ok, gone.get(MATCH).problem) == (SEARCHING, (404, "not_found"))
    look(gone)
    assert game_of(gone) == game_of(late)


def test_an_open_wait_keeps_a_ticket_alive_and_a_cancel_ends_the_wait(servers):
    me, url = guest(servers[0]), servers[0].database_url
    look(me)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(me.get, f"{MATCH}?wait=50")
        eventually(lambda: servers[0].metric("thirty_one_waiters") == 1)
        set_ticket(me, "expires_at = now() + interval '15 s', called_at = now() - interval '15 s'")
        eventually(lambda: sql(url, "SELECT FROM match_tickets WHERE expires_at > now() + interval '20 s'"))
        assert me.through(servers[1]).ask("DELETE", MATCH).status == 204
        assert waiting.result().problem == (404, "not_found")


def test_only_equal_terms_meet_and_a_ticket_keeps_its_place_when_they_change(servers):
    first, *others = guests(servers, 4)
    for account, terms in zip(
        others, ({"seats": 3}, {"variant": "scat"}, {"points_to_win": 31}), strict=True
    ):
        look(account, **terms)
    look(first)
    let_matching_run(servers)
    assert all(each.get(MATCH).ok == SEARCHING for each in (first, *others))

    query = "SELECT created_at FROM match_tickets WHERE account_id = %s"
    place = sql(servers[0].database_url, query, first.id)
    look(first, variant="Classic", points_to_win="31")
    assert game_of(first) == game_of(others[2]) and sql(servers[0].database_url, query, first.id) == place
    assert first.games()[0]["rules"]["points_to_win"] == 31
    for terms in ({"points_to_win": 6}, {"variant": "scat", "points_to_win": 5}, {"seats": 7}):
        assert first.ask("PUT", MATCH, terms).json["errors"][0]["field"] == list(terms)[-1]


def test_far_ratings_meet_only_after_ten_seconds(servers):
    strong, weak = guests(servers, 2)
    look(strong)
    set_ticket(strong, "rating = 3000, created_at = now() + interval '1 hour'")
    look(weak)
    set_ticket(weak, "created_at = now() + interval '1 hour'")
    let_matching_run(servers)
    assert weak.get(MATCH).ok == SEARCHING
    set_ticket(weak, "created_at = now() - interval '10 s'")
    assert game_of(weak) == game_of(strong)


def test_bots_fill_the_table_of_those_whose_time_is_up_and_it_is_not_rated(servers):
    *impatient, patient = guests(servers, 3)
    look(patient, seats=4)
    for each in impatient:
        look(each, seats=4, bot_after_seconds=600)
    let_matching_run(servers)
    assert impatient[0].get(MATCH).ok == SEARCHING
    sql(servers[0].database_url, "UPDATE match_tickets SET created_at = now() - interval '600 s'")
    game = impatient[0].in_game(game_of(impatient[0])).view()
    assert game["id"] == game_of(impatient[1]) and patient.get(MATCH).ok == SEARCHING
    assert Counter(seat["player"] for seat in game["seats"]) == {"human": 2, "basic": 2}
    assert game["matched"] and "rated" not in game


def test_leaving_and_asking_again_finds_a_new_game_while_the_old_one_goes_on(servers):
    leaver, *stayers, newcomer = guests(servers, 4)
    old = matched(leaver, *stayers)[0]
    old.post("/leave")
    new = matched(leaver, newcomer)[0]
    assert new.id != old.id == game_of(stayers[0]) and old.view()["status"] == "playing"


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
def test_a_banned_or_erased_account_is_not_matched(servers, method):
    removed, other = guests(servers, 2)
    look(removed)
    body = {"banned": True} if method == "PATCH" else None
    assert admin(servers[1]).ask(method, f"/v1/admin/accounts/{removed.id}", body).status < 300
    look(other)
    eventually(lambda: len(sql(servers[0].database_url, "SELECT FROM match_tickets")) == 1)
    assert other.get(MATCH).ok == SEARCHING
