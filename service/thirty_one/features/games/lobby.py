"""Games that wait for players."""

from contextlib import suppress

from msgspec.structs import replace

from thirty_one.engine.seating import check_waiting
from thirty_one.engine.value import Value
from thirty_one.engine.view import View, view
from thirty_one.errors import Refusal
from thirty_one.features.games.access import load_game
from thirty_one.features.games.cursors import read_lobby_cursor, write_lobby_cursor
from thirty_one.features.games.storage.codec import UnreadableGame
from thirty_one.features.games.storage.lobby import game_id_for_invite, listed_games
from thirty_one.features.games.storage.states import current_state
from thirty_one.infra.runtime import Runtime


class Lobby(Value, frozen=True):
    games: list[View]
    next: str | None = None


def no_such_invite() -> Refusal:
    return Refusal("not_found", "No game has this invite. Check it with the host.")


def look_at_invite(runtime: Runtime, invite: str) -> View:
    game_id = game_id_for_invite(runtime.database, invite)
    if game_id is None:
        raise no_such_invite()
    game = load_game(runtime, game_id).game
    check_waiting(game)
    return view(game, None)


def list_games(runtime: Runtime, variant: str | None, limit: int, cursor: str | None) -> Lobby:
    """A game that a newer version wrote is left out, so a page may be short and still have a `next`."""
    rows = listed_games(runtime.database, variant, read_lobby_cursor(cursor) if cursor else None, limit + 1)
    views = []
    for position, version, state in rows[:limit]:
        with suppress(UnreadableGame):
            game, _ = current_state(runtime.database, position.game_id, version, state)
            views.append(replace(view(game, None), invite=game.invite))
    return Lobby(views, write_lobby_cursor(rows[limit - 1].position) if len(rows) > limit else None)
