"""Answers: views, and updates that bring a caller from one version to a later one."""

from msgspec.structs import replace

from thirty_one.game.events import Entry
from thirty_one.game.refusal import Refusal
from thirty_one.game.seen import SeenEvent, seen
from thirty_one.game.state import Game
from thirty_one.game.value import Value
from thirty_one.game.view import View, view
from thirty_one.store import log
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit

PAGE = 500


class Update(Value, frozen=True):
    game: View
    events: list[SeenEvent]
    more: bool
    token: str | None = None
    invite: str | None = None


def look(house: House, caller: Caller, at: int | None = None) -> View:
    game, _, seat = visit(house, caller)
    return _view_at(house, game, seat, game.version if at is None else at)


def catch_up(house: House, caller: Caller, after: int = 0, limit: int = PAGE) -> Update:
    game, _, seat = visit(house, caller)
    return update_since(house, game, seat, after, limit)


def update_since(house: House, game: Game, seat: int | None, after: int, limit: int = PAGE) -> Update:
    _check_version(game, after)
    entries = log.entries(house.database, game.id, after, min(after + limit, game.version))
    return update_of(house, game, seat, list(entries))


def update_of(house: House, game: Game, seat: int | None, entries: list[Entry]) -> Update:
    entries = entries[:PAGE]
    last = entries[-1].version if entries else game.version
    return Update(
        _view_at(house, game, seat, last), [seen(each, seat) for each in entries], last < game.version
    )


def with_token(update: Update, token: str) -> Update:
    return replace(update, token=token, invite=update.game.invite)


def _view_at(house: House, game: Game, seat: int | None, version: int) -> View:
    _check_version(game, version)
    if version == game.version:
        return view(game, seat)
    return view(log.game_at(house.database, game.id, version), seat, past=True)


def _check_version(game: Game, version: int) -> None:
    if version > game.version:
        raise Refusal("unknown_version", f"The game is only at version {game.version}, not yet {version}.")
