"""Settings and migrations."""

import subprocess
from base64 import b64encode
from random import Random

import pytest

from tests.support.postgres import sql
from tests.support.server import COMMAND, ROOT, Server, environment, run
from tests.support.waiting import free_port
from thirty_one.errors import SetupError
from thirty_one.infra.settings import read_settings, unknown_names


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("THIRTY_ONE_POOL_SIZE", "1.5", "whole number from 1 to 100"),
        ("THIRTY_ONE_RATE_LIMITS", "maybe", "on or off"),
        ("THIRTY_ONE_RATE_GAMES", "lots", "60/minute"),
        ("THIRTY_ONE_TRUSTED_PROXIES", "proxy", "10.0.0.0/8"),
        ("THIRTY_ONE_CORS_ORIGINS", "cards.example", "https://"),
        ("SCRIPT_NAME", "https://secret.example/cards", "a path such as /cards"),
        ("SCRIPT_NAME", "/cards/../secret", "a path such as /cards"),
        ("THIRTY_ONE_SCRIPT_NAME", "secret", "Did you mean SCRIPT_NAME?"),
        ("THIRTY_ONE_API_KEYS", ",", "at least one"),
        ("THIRTY_ONE_API_KEY", "secret", "Did you mean THIRTY_ONE_API_KEYS?"),
        ("THIRTY_ONE_DATABASE_URL", "secret", "Did you mean DATABASE_URL?"),
        ("DATABASE_URL", "postgresql://user:secret/1@host/games", "%2F"),
        ("DATABASE_URL", "postgresql://user:1@secret@host", "%40"),
        ("DATABASE_URL", "postgresql://user:secret@host/games?schema=public", "`schema`"),
        (
            "THIRTY_ONE_DIRECT_DATABASE_URL",
            "postgres://u:secret@h/g?sslmode=require&pgbouncer=true",
            "`pgbouncer`",
        ),
        ("DATABASE_URL", "mysql://user:secret@host", "postgresql://"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(name, value, words):
    with pytest.raises(SetupError) as error:
        read_settings({name: value})
    assert name in str(error.value) and words in str(error.value) and "secret" not in str(error.value)


def test_behind_a_proxy_an_idle_connection_outlasts_envoys_hour_unless_told_otherwise():
    behind, told = {"THIRTY_ONE_BEHIND_PROXY": "on"}, {"THIRTY_ONE_KEEP_ALIVE_SECONDS": "620"}
    assert [read_settings(each).keep_alive_seconds for each in ({}, behind, behind | told)] == [75, 3700, 620]


def test_settings_are_read_as_people_write_them_and_kubernetes_own_pass():
    typed = {"RATE_LIMITS": " Off\r", "API_KEYS": '"one, two\n"', "RATE_HINTS": "5 per Hour", "POOL_SIZE": ""}
    links = {
        "PORT": "tcp://10.0.0.1:80",
        "SERVICE_HOST": "x",
        "POSTGRES_PORT": "tcp://10.0.0.2:5432",
        "PORT_80_TCP_PORT": "80",
        "POSTGRES_SERVICE_PORT": "1",
    }
    settings = read_settings({f"THIRTY_ONE_{name}": value for name, value in (typed | links).items()})
    assert (settings.rate_limits, settings.api_keys, settings.rate_hints) == (False, ("one", "two"), "5/hour")
    assert settings.pool_size == 8
    assert unknown_names({f"THIRTY_ONE_{name}": value for name, value in (typed | links).items()}) == []


def test_a_variable_that_is_no_setting_gets_a_warning(server):
    with Server(server.database_url, port="9000", keys="secret") as warned:
        assert (
            "THIRTY_ONE_PORT" in warned.log and "THIRTY_ONE_KEYS" in warned.log and "secret" not in warned.log
        )


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://host:5432/games@home",
        "postgresql://host/games?user=me@corp.example&password=a/b@c.d",
        "postgresql://me:a?b@[::1]:5432/games",
        "postgresql:///games?host=/var/run/postgresql",
        "host=db password=a/b@c",
    ],
)
def test_a_database_url_that_libpq_reads_rightly_is_left_alone(url):
    assert read_settings({"DATABASE_URL": url}).database_url == url


def test_sqlalchemys_url_works_and_a_port_variable_that_has_no_effect_gets_a_warning(server):
    env = environment(server.database_url.replace("://", "+psycopg://")) | {"PORT": "1"}
    with Server(None, popen={"env": env}) as other:
        assert other.create().through(server).get().status == 200
        assert "PORT is set, but has no effect" in other.log
    assert "PORT" not in server.log


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"oidc_issuer": "https://id.example"}, "OIDC_ISSUER needs THIRTY_ONE_OIDC_AUDIENCE"),
        ({"oidc_audience": "cards"}, "OIDC_AUDIENCE needs THIRTY_ONE_OIDC_ISSUER"),
        ({"oidc_issuer": "http://id.example", "oidc_audience": "cards"}, "http:// is only for localhost"),
        ({"oidc_issuer": "id.example", "oidc_audience": "cards"}, "OIDC_ISSUER must be an http"),
        ({"oidc_apple_issuer": "https://id.example"}, "APPLE_ISSUER needs THIRTY_ONE_OIDC_APPLE_AUDIENCE"),
        ({"oidc_apple_client_id": "web"}, "APPLE_CLIENT_ID needs THIRTY_ONE_OIDC_APPLE_ISSUER"),
        ({"oidc_apple_isuer": "https://id.example"}, "Did you mean THIRTY_ONE_OIDC_APPLE_ISSUER"),
        ({"oidc_issuer": "https://a.example,https://b.example"}, "must be one address"),
        ({"oidc_issuer": "https://login.microsoftonline.com/common/v2.0"}, "your own tenant's id"),
        ({"oidc_audience": '["web", "ios"]'}, "AUDIENCE must be client ids between commas"),
        (
            {f"oidc_{name}_{part}": "https://id.example" for name in "ab" for part in ("issuer", "audience")},
            "B_ISSUER is the issuer of `a` too",
        ),
        ({"blocked_words_file": "/no/such/file"}, "BLOCKED_WORDS_FILE must be a text file"),
        ({"guests": "off", "sign_in": "Required"}, "nobody could sign in"),
        ({"webhook_url": "https://app.example/hook?secret"}, "WEBHOOK_URL needs THIRTY_ONE_WEBHOOK_SECRET"),
        ({"webhook_url": "https://me:secret@app.example"}, "no user name or password"),
        ({"webhook_secret": "whsec_secret"}, "at least 24 random bytes"),
        ({"webhook_types": "your_turn, game_over"}, "must be some of invited, "),
        ({"admin_keys": "secret", "api_keys": "other,secret"}, "must not hold an API key"),
    ],
)
def test_settings_for_accounts_that_cannot_work_are_named_and_not_quoted(settings, words):
    with pytest.raises(SetupError, match=words) as error:
        read_settings(environment(**settings))
    assert "secret" not in str(error.value)


def test_a_webhook_secret_is_read_with_or_without_its_prefix_and_padding():
    chance = Random(14)
    for length in range(24, 65):
        encoded = b64encode(secret := chance.randbytes(length)).decode()
        for typed in (encoded, f"whsec_{encoded}\n", f'"whsec_{encoded.rstrip("=")}"'):
            assert read_settings(environment(webhook_secret=typed)).webhook_secret == secret


def test_every_setting_is_in_the_docs():
    page = (ROOT / "docs/operations.md").read_text()
    spelt = {"providers": "oidc_<name>_issuer", "blocked_words": "blocked_words_file"}
    for name in vars(read_settings({})):
        assert f"{spelt.get(name, name).upper()}`" in page


def test_a_start_that_cannot_work_stops_with_one_line(server):
    for result, words in (
        (run("serve", pool_size="0"), "THIRTY_ONE_POOL_SIZE"),
        (run("serve", "--port", 0, url=f"postgresql://me:secret@127.0.0.1:{free_port()}/x"), "refused"),
        (run("serve", "--port", 0, url="postgresql://me:secret%zz@127.0.0.1/x"), "cannot be read"),
        (run("serve", "--port", 0, url="postgresql://me:secret@127.0.0.1/x?odd=1"), "a parameter"),
        (run("serve", "--port", server.port, url=server.database_url), "is in use"),
    ):
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert words in result.stderr and "secret" not in result.stderr


def test_many_migrations_at_once_apply_each_file_once(database):
    command = [*COMMAND, "migrate"]
    runs = [
        subprocess.Popen(command, env=environment(database), stdout=subprocess.PIPE, text=True)
        for _ in range(6)
    ]
    said = sorted(each.communicate()[0].split()[0] for each in runs)
    assert said == ["Applied"] + ["The"] * 5
    assert len(sql(database, "SELECT FROM migrations")) == len(list(ROOT.glob("migrations/[0-9]*")))


def test_a_server_is_ready_once_migrated_and_stays_so_when_the_schema_moves_ahead(database):
    with Server(database, "--no-migrate") as server:
        assert (
            server.get("/readyz").problem == server.post("/v1/games").problem == (503, "database_unavailable")
        )
        assert "thirty-one migrate" in server.get("/readyz").json["detail"]
        run("migrate", url=database)
        player = server.create()
        sql(database, "INSERT INTO migrations VALUES ('9999_later'); ALTER TABLE games ADD COLUMN later text")
        assert server.get("/readyz").status == player.move("draw_stock").status == 200
