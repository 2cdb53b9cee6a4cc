"""Lists of games: a player's own, and the operator's search."""

from dataclasses import dataclass
from datetime import datetime

from thirty_one.engine.state import Game
from thirty_one.engine.value import Value
from thirty_one.engine.view import View
from thirty_one.engine.words import Status
from thirty_one.features.games.storage import search
from thirty_one.features.games.updates import current_view
from thirty_one.infra.cursors import bad_cursor, read_cursor, write_cursor
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.scheduling import Priority, TimeSlicer

ACTIVE, ENDED = "active", "ended"
STATUS_FILTERS: dict[str, set[Status]] = {
    ACTIVE: {Status.WAITING, Status.PLAYING},
    ENDED: {Status.FINISHED, Status.ABANDONED},
    **{status: {status} for status in Status},
}
MOST_SCANNED = 2000

# A cursor into the running games begins with a letter that says which half of the list it is in.
_OWN_TURN, _OTHERS_TURN = "t", "w"


class GamePage(Value, frozen=True):
    games: list[View]
    next: str | None = None


@dataclass(frozen=True)
class GameSearch:
    limit: int
    account_id: str | None = None
    status: str | None = None
    ended_after: datetime | None = None
    cursor: str | None = None


def list_active_games(runtime: Runtime, account_id: str, limit: int, cursor: str | None) -> GamePage:
    """Own turn first."""
    if cursor and cursor[0] not in (_OWN_TURN, _OTHERS_TURN):
        raise bad_cursor()
    halves = [_OTHERS_TURN] if cursor and cursor[0] == _OTHERS_TURN else [_OWN_TURN, _OTHERS_TURN]
    after = read_cursor(cursor[1:]) if cursor else None
    found: dict[str, tuple[str, search.FoundGame]] = {}  # by id, as a turn may pass between the two queries
    for half in halves:
        for each in search.running_games(runtime.database, account_id, half == _OWN_TURN, after, limit + 1):
            found.setdefault(each.position.id, (half, each))
        if len(found) > limit:
            break
        after = None
    page = list(found.values())[:limit]
    views = _own_views(runtime, account_id, [each for _, each in page])
    if len(found) <= limit:
        return GamePage(views)
    half, last = page[-1]
    return GamePage(views, half + write_cursor(last.position))


def list_ended_games(runtime: Runtime, account_id: str, limit: int, cursor: str | None) -> GamePage:
    found = search.ended_games(
        runtime.database, account_id, read_cursor(cursor) if cursor else None, limit + 1
    )
    views = _own_views(runtime, account_id, found[:limit])
    return GamePage(views, write_cursor(found[limit - 1].position) if len(found) > limit else None)


def search_games(runtime: Runtime, query: GameSearch) -> GamePage:
    """As a spectator sees them. The database knows only whether a game is over, so the rest is filtered here.

    A page ends short, with a `next`, once MOST_SCANNED games have been looked at.
    """
    wanted = STATUS_FILTERS[query.status] if query.status else set(Status)
    over = wanted <= STATUS_FILTERS[ENDED] if query.status else None
    after, views, scanned = read_cursor(query.cursor) if query.cursor else None, list[View](), 0
    slicer = TimeSlicer(Priority.BULK)
    while found := search.any_games(runtime.database, query.account_id, over, query.ended_after, after, 101):
        for each in found:
            slicer.yield_if_due()
            game = each.load(runtime.database)
            if after and (scanned == MOST_SCANNED or (game.status in wanted and len(views) == query.limit)):
                return GamePage(views, write_cursor(after))
            if game.status in wanted:
                views.append(current_view(runtime, game, None))
            after, scanned = each.position, scanned + 1
    return GamePage(views)


def _own_views(runtime: Runtime, account_id: str, found: list[search.FoundGame]) -> list[View]:
    def own_view(game: Game) -> View:
        tenure = game.tenure_of(account_id)
        return current_view(runtime, game, tenure.seat if tenure else None)

    return [own_view(each.load(runtime.database)) for each in found]
