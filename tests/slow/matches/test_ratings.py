from random import Random

from tests.support.accounts import ADMIN_KEY, admin, forfeit, guest, matched, take_a_turn_each
from tests.support.client import play_out
from tests.support.outbox import wait_until_consumed
from tests.support.postgres import sql
from tests.support.server import Server, run
from tests.support.spec import SCHEMAS, check
from tests.support.waiting import eventually


def ratings(account):
    return {
        each.pop("variant"): each for each in account.client.get(f"/v1/accounts/{account.id}").ok["ratings"]
    }


def counted(player):
    """The game's standings, once they have their changes of rating."""

    def standings():
        found = player.spectator.view()["standings"]
        return found if any("rating_change" in each for each in found) else None

    return eventually(standings)


def leaderboard(server, query=""):
    entries, cursor = [], ""
    while cursor is not None:
        page = server.get(f"/v1/leaderboard?{query}&cursor={cursor}").ok
        check(page, SCHEMAS["Leaderboard"])
        entries, cursor = entries + page["entries"], page.get("next")
    return entries


def test_a_played_game_changes_the_ratings_of_its_variant_by_what_its_standings_show(servers):
    accounts = [guest(each) for each in servers]
    players = matched(*accounts, variant="scat")
    game = play_out(players)
    winner, loser = counted(players[0])
    assert (winner["seat"], winner["rating_change"], loser["rating_change"]) == (game["winner"], 53, -53)
    for account in accounts:
        has_won = game["seats"][game["winner"]]["account_id"] == account.id
        assert ratings(account) == {
            "scat": {"rating": 1553 if has_won else 1447, "games": 1, "wins": has_won}
        }
        check(account.get("/v1/me").ok, SCHEMAS["Account"])
        assert account.games("?status=ended")[0]["standings"] == [winner, loser]


def test_the_first_to_leave_ranks_last_and_loses_most(servers):
    accounts = [guest(servers[number % 2]) for number in range(3)]
    stayer = forfeit(*accounts)
    assert [(each["place"], each["forfeited"]) for each in counted(stayer)] == [
        (1, False),
        (2, True),
        (3, True),
    ]
    assert stayer.view()["end_reason"] == "forfeit"
    assert [ratings(each)["classic"]["rating"] for each in accounts] == [1395, 1500, 1605]


def test_an_abandoned_game_changes_no_rating(servers):
    accounts = [guest(each) for each in servers]
    game_id = matched(*accounts)[0].id
    admin(servers[0]).post(f"/v1/admin/games/{game_id}/abandon").ok
    accounts[0].notifications_until("game_ended")
    wait_until_consumed(servers[0].database_url)
    assert [ratings(each) for each in accounts] == [{}, {}]


def test_two_accounts_get_ten_rated_games_a_day_together(servers):
    feeder, fed, third = guest(servers[0]), guest(servers[1]), guest(servers[0])

    def is_rated(*accounts):
        stayer = forfeit(*accounts)
        stayer.post("/leave")
        game = stayer.view()
        assert game.get("unrated_reason") == (None if "rated" in game else "met_too_often")
        return game.get("rated", False)

    assert [is_rated(feeder, fed) for _ in range(11)] == [True] * 10 + [False]
    assert (is_rated(third, feeder, fed), is_rated(third, fed)) == (False, True)
    sql(servers[0].database_url, "UPDATE rated_pairs SET at = at - interval '1 day'")
    assert is_rated(feeder, fed)
    eventually(lambda: ratings(fed)["classic"]["wins"] == 12)


def test_the_leaderboard_has_those_with_five_games_best_first_and_no_banned_one(servers):
    server, chance = servers[0], Random(15)
    accounts = [guest(server, f"Number {number}") for number in range(40)]
    rows = {each.id: (chance.choice((1400, 1500, 1501, 1700)), chance.randint(4, 7)) for each in accounts}
    for id, (rating, games) in rows.items():
        sql(
            server.database_url,
            "INSERT INTO ratings VALUES (%s, 25, 8, %s, %s, 0, 'schwimmen', '{1, 2, 3}')",
            id,
            rating,
            games,
        )
    banned = [each.id for each in accounts if rows[each.id][0] == 1700][1:]
    for id in banned:
        admin(server).ask("PATCH", f"/v1/admin/accounts/{id}", {"banned": True}).ok

    entries = leaderboard(servers[1], "variant=schwimmen&limit=100")
    assert {each["account_id"] for each in entries} == {id for id in rows if rows[id][1] >= 5} - set(banned)
    assert [each["rating"] for each in entries] == sorted((each["rating"] for each in entries), reverse=True)
    assert all(
        each["rank"] == 1 + sum(other["rating"] > each["rating"] for other in entries) for each in entries
    )
    assert all(leaderboard(server, f"variant=schwimmen&limit={limit}") == entries for limit in (1, 3))
    assert leaderboard(server, "variant=scat") == []


def test_erasure_prune_and_rebuild_change_no_other_rating_list_or_cursor(database):
    with Server(database, admin_keys=ADMIN_KEY) as server:
        erased, *others = accounts = [guest(server) for _ in range(4)]
        chance = Random(15)
        for _ in range(10):
            counted(forfeit(*chance.sample(accounts, chance.randint(2, 4))))
        sql(database, "DELETE FROM rated_pairs")
        for each in (erased, others[0]):
            each.ask("PUT", "/v1/me/match").ok
        sql(database, "UPDATE match_tickets SET created_at = now() - interval '10 s'")
        players = _, interrupted = matched(erased, others[0])
        take_a_turn_each(players)
        assert len(leaderboard(server)) == 4 and erased.ask("DELETE", "/v1/me").status == 204
        assert counted(interrupted)[0]["rating_change"] > 0
        running = others[0].create(opponents=["human"])
        wait_until_consumed(database)
        others[1].notifications()

        def all_that_is_shown():
            lists = [each.games() + each.games("?status=ended") for each in others]
            return [ratings(each) for each in others], leaderboard(server), lists

        before, skills = all_that_is_shown(), sql(database, "SELECT * FROM ratings ORDER BY 1")
        assert len(before[1]) == len(skills) == 3
        server.kill()
        sql(database, "UPDATE ratings SET mu = 0, rating = 0")
        assert run("rebuild", url=database).returncode == 0
        server.start()
        assert all_that_is_shown() == before and sql(database, "SELECT * FROM ratings ORDER BY 1") == skills

        assert run("prune", "--older-than", "0s", url=database).stdout == "Removed 11 games.\n"
        assert run("rebuild", url=database).stdout == "Rebuilt 1 game.\n"
        assert all_that_is_shown() == (*before[:2], [[running.view()], [], []])
        assert others[1].notifications() == []
        others[1].join(running.invite)
        assert others[1].notifications(wait=20)[0]["kind"] == "game_started"
