"""Asking for a match, waiting for it, and giving up."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from gevent.event import Event

from thirty_one.engine.variants import VARIANTS
from thirty_one.errors import FieldReason, Refusal, invalid
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.games.matched_games import MatchTerms, is_playing_in
from thirty_one.features.matchmaking.storage import tickets as storage
from thirty_one.features.matchmaking.storage.tickets import Ticket
from thirty_one.features.ratings.profiles import rating_of
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.waiters import LONGEST_WAIT, Waiter

MOST_SEATS = 6
POINTS_TO_WIN = (5, 31)  # few choices, so that the players are not spread over many pools
LONGEST_BOT_AFTER_SECONDS = 600

_TOPIC_KIND = "ticket"
_CHANGED = 1  # a ticket has no versions, so every announcement carries this one


class NewTicketSignal(Event):
    """Set to make this process look for matches now."""


@dataclass(frozen=True)
class MatchRequest:
    variant: str = "classic"
    seats: int = 2
    points_to_win: int | None = None
    bot_after_seconds: int | None = None


def topic_of(account_id: str) -> str:
    return f"{_TOPIC_KIND}/{account_id}"


def announce_change(runtime: Runtime, account_id: str) -> None:
    runtime.pubsub.publish(topic_of(account_id), _CHANGED)


def look_for_match(
    runtime: Runtime, account_id: str, request: MatchRequest, check_quota: Callable[[], None]
) -> Ticket:
    """`check_quota` may refuse a new ticket."""
    terms = _terms(request)
    rating = rating_of(runtime, account_id, terms.variant)
    while True:  # again only if the ticket is matched between these steps
        if (ticket := _current_ticket(runtime, account_id)) is None:
            check_quota()
        elif ticket.game_id:
            return ticket
        if storage.put(runtime.database, account_id, terms, request.bot_after_seconds, rating):
            runtime.singleton(NewTicketSignal).set()
            return Ticket(None)


def get_ticket(runtime: Runtime, caller: SignedIn, waiter: Waiter, seconds: int) -> Ticket:
    give_up = time.monotonic() + min(seconds, LONGEST_WAIT)
    ticket, is_waiting = _current_ticket(runtime, caller.id), seconds > 0
    while is_waiting and ticket and not ticket.game_id:
        waiter.admit()
        is_waiting = waiter.wait(0, give_up - time.monotonic()) is not None
        if is_waiting:  # it was woken, and a token that was revoked meanwhile gets nothing
            caller.read_again(runtime.database)
        ticket = _current_ticket(runtime, caller.id)  # at the wait's end too: its lifetime counts from then
    if ticket is None:
        raise Refusal(
            "not_found", "You have no ticket, or it has ended. Send PUT /v1/me/match for a new one."
        )
    return ticket


def cancel_ticket(runtime: Runtime, caller: SignedIn) -> None:
    if storage.delete(runtime.database, caller.id, game_id=None):
        announce_change(runtime, caller.id)
    elif (ticket := _current_ticket(runtime, caller.id)) and ticket.game_id:
        detail = "The match came first. Play that game, or leave it."
        raise Refusal("already_started", detail, game_id=ticket.game_id)
    else:
        # An earlier cancel may not have reached a synchronous standby. Committing a lock waits for it.
        with runtime.database.transaction() as transaction:
            caller.lock_for_update(transaction)


def renew_watched_tickets(runtime: Runtime) -> None:
    """The background job. It also finds the changes whose announcement was lost."""
    if watched := runtime.waiters.watched(_TOPIC_KIND):
        for account_id in storage.renew_watched(runtime.database, watched):
            runtime.waiters.notify(topic_of(account_id), _CHANGED)


def _current_ticket(runtime: Runtime, account_id: str) -> Ticket | None:
    """A matched ticket ends when its game is over or left."""
    ticket = storage.renew(runtime.database, account_id)
    if ticket and ticket.game_id and not is_playing_in(runtime, account_id, ticket.game_id):
        storage.delete(runtime.database, account_id, ticket.game_id)
        return None
    return ticket


def _terms(request: MatchRequest) -> MatchTerms:
    variant, points = request.variant, request.points_to_win
    if VARIANTS[variant].defaults.points_to_win is None:
        if points is not None:
            raise invalid(
                "points_to_win", FieldReason.NOT_ALLOWED, f"{variant} is played for lives, not points."
            )
        return MatchTerms(variant, request.seats, None)
    if points not in (None, *POINTS_TO_WIN):
        choices = " or ".join(map(str, POINTS_TO_WIN))
        raise invalid("points_to_win", FieldReason.OUT_OF_RANGE, f"A matched game is to {choices} points.")
    return MatchTerms(variant, request.seats, points or POINTS_TO_WIN[0])
