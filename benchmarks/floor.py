"""`thirty-one serve` with a bare route in place of the app: no rules, token, log or metric."""

from typing import Any

from thirty_one.cli.main import main
from thirty_one.server.master import Master


def bare_app(master: Master) -> Any:
    from flask import Flask, request
    from psycopg_pool import ConnectionPool

    app, settings = Flask(__name__), master.settings
    pool = ConnectionPool(
        str(settings.database_url),
        min_size=1,
        max_size=settings.pool_size,
        # With no sort, its read takes just the index's last entries, however stale the statistics.
        kwargs={"autocommit": True, "options": "-c enable_sort=off"},
        open=True,
    )

    @app.get("/healthz")
    def health() -> str:
        return "ok"

    @app.post("/v1/games/<game_id>/moves")
    def move(game_id: str) -> dict[str, int]:
        with pool.connection() as connection:
            last = connection.execute(
                "SELECT version, body::text FROM events WHERE game_id = %s ORDER BY version DESC LIMIT 8",
                (game_id,),
            ).fetchall()
            version = last[0][0] + 1
            connection.execute(
                "INSERT INTO events (game_id, version, at, format, body) VALUES (%s, %s, now(), 1, %s)",
                (game_id, version, request.get_data(as_text=True)),
            )
        return {"version": version}

    return app


if __name__ == "__main__":
    Master.load = bare_app  # type: ignore[method-assign,assignment]
    main()
