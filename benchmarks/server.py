"""The tests' server, with the product's own random deals."""

from typing import Any

from tests.support import server


class Server(server.Server):
    def __init__(self, url: str | None, *flags: object, **options: Any) -> None:
        super().__init__(url, *flags, random_deals=True, **options)
