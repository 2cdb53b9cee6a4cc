"""Creating a game."""

from collections.abc import Callable

from thirty_one.engine import seating
from thirty_one.engine.setup import Setup, create
from thirty_one.features.games.idempotency import IdempotentRequest
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage.states import read_time
from thirty_one.features.games.tokens import new_invite, new_seed
from thirty_one.features.games.updates import Update, update_of, with_token
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime


def create_game(runtime: Runtime, setup: Setup, key: str | None, check_quota: Callable[[], None]) -> Update:
    """`check_quota` may refuse a new game. It is not called for a resent request."""
    request = IdempotentRequest("games", key, setup)

    def decide(write: GameWrite) -> Update | PendingChange:
        created = create(setup, new_seed(), new_invite())
        if answer := request.earlier_answer(runtime, write):
            return answer
        check_quota()
        change = write.create(created, read_time(runtime.database))
        change.add(seating.start_if_full(change.game))
        request.store(write, change.game, created.host)
        return change

    result = write_games(runtime, decide)
    if isinstance(result, Update):
        return result
    return with_token(update_of(runtime, result.game, result.game.host, result.entries), request.token)
