"""What creating, joining and accepting a rematch have in common: each gives its caller a seat and a token."""

from thirty_one.engine.state import Game, SeatTenure
from thirty_one.errors import Refusal
from thirty_one.features.games.access import check_seated, identify, load_game
from thirty_one.features.games.callers import CallerAccount, NotSeated
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage.append import lock_game
from thirty_one.features.games.storage.seat_tokens import insert_token
from thirty_one.features.games.updates import Update, seated_update
from thirty_one.features.games.writing import GameWrite
from thirty_one.infra.idempotency import IdempotentRequest
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.tokens import hashed


def check_may_sit(runtime: Runtime, account: CallerAccount | None) -> None:
    if account is None and runtime.settings.sign_in == "required":
        detail = "This server seats only accounts. Sign in, and send `Authorization: Bearer ACCOUNT_TOKEN`."
        raise Refusal("bad_token", detail)


def seat_name(runtime: Runtime, account: CallerAccount | None, given: str | None) -> str | None:
    if account and (given is None or account.has_fixed_name or runtime.settings.sign_in == "required"):
        return account.name
    return given


def bind_seat(change: PendingChange, seat: int, account: CallerAccount | None) -> None:
    """For the person who has just sat down there."""
    since = change.game.seats[seat].since
    assert since
    if account:
        change.bind(account.id, SeatTenure(seat, since))


def issue_token(write: GameWrite, game: Game, seat: int, token: str, account: CallerAccount | None) -> None:
    write.unit_of_work.add(insert_token(game, seat, hashed(token), account.token_epoch if account else 0))


def earlier_answer(
    runtime: Runtime, write: GameWrite, request: IdempotentRequest, account: CallerAccount | None
) -> Update | None:
    """The answer for a request that has been applied already."""
    if (earlier := request.earlier_result(runtime.database)) is None:
        return None
    assert earlier.game_id
    write.unit_of_work.add(lock_game(earlier.game_id), request.lock_key(earlier))
    try:
        with request.answering_again(runtime.database, earlier):
            return answer_for_token(runtime, earlier.game_id, earlier.token, account)
    except Refusal as refusal:
        if account is None or refusal.code != "bad_token":
            raise
        # A 401 would tell the app to drop the account's token, and a guest has no other.
        if load_game(runtime, earlier.game_id).game.tenure_of(account.id) is None:
            raise NotSeated from None
        detail = "The seat token that this key gave has ended. The account's token still plays that game."
        raise Refusal("key_reused", detail) from None


def answer_for_token(runtime: Runtime, game_id: str, token: str, account: CallerAccount | None) -> Update:
    """Raises Refusal if the token has ended since it was issued."""
    holder, known = identify(runtime, game_id, token)
    if account:
        account.by_seat_token(known.token_epoch)
    return seated_update(runtime, holder.game, check_seated(holder).seat, token)
