"""Games that wait for players."""

from msgspec.structs import replace

from thirty_one.game.refusal import Refusal
from thirty_one.game.seating import check_waiting
from thirty_one.game.value import Value
from thirty_one.game.view import View, view
from thirty_one.store.lobby import invited_to, listed_games
from thirty_one.tables.cursors import cursor_below, read_place
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit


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
    games = listed_games(house.database, variant, read_place(cursor) if cursor else None, limit + 1)
    return Lobby(
        [replace(view(game, None), invite=game.invite) for game in games[:limit]],
        cursor_below(games[limit - 1]) if len(games) > limit else None,
    )
