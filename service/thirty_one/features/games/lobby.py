"""Games that wait for players."""

from contextlib import suppress

from msgspec.structs import replace

from thirty_one.engine.seating import check_waiting
from thirty_one.engine.view import View, view
from thirty_one.errors import Refusal
from thirty_one.features.games.access import load_game
from thirty_one.features.games.lists import GamePage
from thirty_one.features.games.storage.codec import UnreadableGame
from thirty_one.features.games.storage.search import game_id_for_invite, listed_games
from thirty_one.infra.cursors import read_cursor, write_cursor
from thirty_one.infra.runtime import Runtime


def no_such_invite() -> Refusal:
    return Refusal("not_found", "No game has this invite. Check it with the host.")


def look_at_invite(runtime: Runtime, invite: str) -> View:
    game_id = game_id_for_invite(runtime.database, invite)
    if game_id is None:
        raise no_such_invite()
    game = load_game(runtime, game_id).game
    check_waiting(game)
    return view(game, None)


def list_games(runtime: Runtime, variant: str | None, limit: int, cursor: str | None) -> GamePage:
    """A game that a newer version wrote is left out, so a page may be short and still have a `next`."""
    found = listed_games(runtime.database, variant, read_cursor(cursor) if cursor else None, limit + 1)
    views = []
    for each in found[:limit]:
        with suppress(UnreadableGame):
            game = each.load(runtime.database)
            views.append(replace(view(game, None), invite=game.invite))
    return GamePage(views, write_cursor(found[limit - 1].position) if len(found) > limit else None)
