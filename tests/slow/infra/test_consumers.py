"""A consumer fails alone. Each failure here is a real one: a constraint that refuses what it writes."""

import json
from contextlib import contextmanager

import pytest

from tests.support.accounts import forfeit, guest, table_of
from tests.support.outbox import consumers_stalled, wait_until_consumed
from tests.support.postgres import sql
from tests.support.receiver import Receiver
from tests.support.server import Server, run
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def site(postgres):
    url = postgres.new_database()
    with (
        Receiver() as receiver,
        Server(url, **receiver.settings) as one,
        Server(url, **receiver.settings) as two,
    ):
        yield url, one, two, receiver


@contextmanager
def refusing(url, table, unless="false"):
    sql(url, f"ALTER TABLE {table} ADD CONSTRAINT broken CHECK ({unless}) NOT VALID")
    try:
        yield
    finally:
        sql(url, f"ALTER TABLE {table} DROP CONSTRAINT broken")


def set_aside(server, consumer):
    return server.metric(f'thirty_one_outbox_set_aside{{consumer="{consumer}"}}')


def test_while_ratings_fail_the_rest_go_on_and_afterwards_nothing_is_lost_or_doubled(site):
    url, one, two, receiver = site
    loser, winner, erased = guest(one), guest(two), guest(one)
    with refusing(url, "results"):
        games = [forfeit(loser, winner).id for _ in range(3)]
        unrated = table_of(winner, loser)
        for player in unrated:
            player.post("/leave")
        assert erased.ask("DELETE", "/v1/me").status == 204
        eventually(lambda: set_aside(one, "ratings") >= 1)
        eventually(lambda: receiver.received("account_erased") and receiver.received("game_result"))
        heard = [(each["kind"], each["game_id"]) for each in winner.notifications()]
        assert [id for kind, id in heard if kind == "game_started"] == [*games, unrated[0].id]
        assert "game_ended" not in dict(heard), "it must wait for its rating change"
        assert [each["data"]["game_id"] for each in receiver.received("game_result")] == [unrated[0].id]
        assert one.get("/readyz").status == 200 and "A message was set aside." in one.log + two.log
    wait_until_consumed(url, "webhooks", seconds=90)  # with no command

    assert sorted(each["game_id"] for each in winner.notifications()) == sorted(games)
    [rating] = winner.get("/v1/me").ok["ratings"]
    changes = [
        each["data"].get("standings", [{}])[0].get("rating_change", 0)
        for each in receiver.received("game_result")
    ]
    assert (rating["games"], len(changes), rating["rating"]) == (3, 4, 1500 + sum(changes))
    eventually(lambda: set_aside(one, "ratings") == 0)


def test_one_bad_message_is_set_aside_alone_until_it_is_retried(site):
    url, one, two, _ = site
    host, unlucky, lucky = guest(one), guest(one), guest(two)
    with refusing(url, "notifications", unless=f"account_id <> '{unlucky.id}'"):
        with consumers_stalled(url):  # so that all five come in one batch
            games = [
                host.create(opponents=["human"], invited=[each.id]).id
                for each in (lucky, lucky, unlucky, lucky, lucky)
            ]
            eventually(lambda: not sql(url, "SELECT FROM outbox"))
        eventually(lambda: len(lucky.get("/v1/me/notifications").ok["notifications"]) == 4)
        assert [each["game_id"] for each in lucky.notifications()] == games[:2] + games[3:]
        eventually(lambda: set_aside(two, "notifications") == 1)
        sql(url, "UPDATE consumer_queues SET retry_at = now() + interval '1 day'")
    assert run("retry-messages", url=url).stdout == "The servers will now try 1 message again.\n"
    assert [each["game_id"] for each in unlucky.notifications(wait=20)] == [games[2]]
    assert unlucky.id not in one.log.replace(f'"account_id":"{unlucky.id}"', "") + two.log


def test_a_consumer_gets_messages_of_different_classes_in_order(site):
    url, one, _, _ = site
    wait_until_consumed(url, "webhooks")
    sql(url, "CREATE TABLE queued (place serial, body text)")
    sql(
        url,
        """CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN INSERT INTO queued (body) VALUES (NEW.body); RETURN NULL; END $$;
           CREATE TRIGGER note AFTER INSERT ON webhooks FOR EACH ROW EXECUTE FUNCTION note()""",
    )
    with consumers_stalled(url):
        for _ in range(2):
            guest(one).ask("DELETE", "/v1/me")
            one.create().post("/leave")
        eventually(lambda: not sql(url, "SELECT FROM outbox"))
    wait_until_consumed(url)
    types = [json.loads(body)["type"] for (body,) in sql(url, "SELECT body FROM queued ORDER BY place")]
    assert types == ["account_created", "account_erased", "game_result"] * 2


def test_a_server_without_the_webhook_url_leaves_webhooks_to_one_that_has_it(database):
    with Receiver() as receiver, Server(database) as without:
        with Server(database, **receiver.settings):
            eventually(lambda: sql(database, "SELECT FROM subscriptions WHERE consumer = 'webhooks'"))
        erased = [guest(without) for _ in range(5)]
        for each in erased:
            assert each.ask("DELETE", "/v1/me").status == 204
        eventually(lambda: not sql(database, "SELECT FROM outbox"))
        with Server(database, **receiver.settings):
            wait_until_consumed(database, "webhooks")
        told = [body["data"]["account_id"] for body in receiver.received("account_erased")]
        assert sorted(told) == sorted(each.id for each in erased)


@pytest.mark.parametrize(("unserved_for", "words"), [("1 day", "are kept"), ("7 days", "is dropped")])
def test_a_consumer_that_no_server_runs_is_reported_and_after_a_week_dropped(database, unserved_for, words):
    assert run("migrate", url=database).returncode == 0
    stale = "INSERT INTO subscriptions VALUES ('game_result', 'webhooks', now() - interval '1 year', %s)"
    sql(database, stale, unserved_for)
    with Server(database) as server:
        eventually(lambda: words in server.log)
        kept = words == "are kept"
        eventually(
            lambda: bool(sql(database, "SELECT FROM subscriptions WHERE consumer = 'webhooks'")) == kept
        )
        server.create().post("/leave")
        eventually(lambda: not sql(database, "SELECT FROM outbox"))
        assert len(sql(database, "SELECT FROM consumer_queues WHERE consumer = 'webhooks'")) == kept
