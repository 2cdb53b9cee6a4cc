"""Games that wait for players."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from uuid import UUID

from msgspec.structs import replace

from thirty_one.game.refusal import Refusal, bad_cursor
from thirty_one.game.seating import check_waiting
from thirty_one.game.state import Game
from thirty_one.game.value import Value
from thirty_one.game.view import View, view
from thirty_one.store.lobby import Place, invited_to, listed_games
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_CURSOR = struct.Struct(">Q16s")


class Lobby(Value, frozen=True):
    games: list[View]
    next: str | None = None


def no_such_invite() -> Refusal:
    return Refusal("not_found", "No game has this invite. Check it with the host.")


def look_at_invite(house: House, invite: str) -> View:
    game_id = invited_to(house.database, invite)
    if game_id is None:
        raise no_such_invite()
    game = visit(house, Caller(game_id, None)).game
    check_waiting(game)
    return view(game, None)


def lobby(house: House, variant: str | None, limit: int, cursor: str | None) -> Lobby:
    games = listed_games(house.database, variant, _place(cursor) if cursor else None, limit + 1)
    return Lobby(
        [replace(view(game, None), invite=game.invite) for game in games[:limit]],
        _cursor(games[limit - 1]) if len(games) > limit else None,
    )


def _cursor(game: Game) -> str:
    assert game.created_at
    return urlsafe_b64encode(_CURSOR.pack((game.created_at - _EPOCH) // _TICK, UUID(game.id).bytes)).decode()


def _place(cursor: str) -> Place:
    try:
        ticks, game_id = _CURSOR.unpack(urlsafe_b64decode(cursor))
        return _EPOCH + ticks * _TICK, str(UUID(bytes=game_id))
    except (ValueError, OverflowError, struct.error):
        raise bad_cursor() from None
