"""Making a game, and its rematch."""

from collections.abc import Callable
from uuid import uuid4

from thirty_one.game import seating
from thirty_one.game.events import RematchOffered
from thirty_one.game.refusal import Refusal
from thirty_one.game.setup import Setup, create, create_rematch
from thirty_one.store import log
from thirty_one.store.append import Admission
from thirty_one.tables.admission import Ticket
from thirty_one.tables.draft import Draft
from thirty_one.tables.house import House
from thirty_one.tables.tokens import derived_token, hashed, new_invite, new_seed
from thirty_one.tables.updates import Update, catch_up, update_of, with_token
from thirty_one.tables.visit import Caller, HasLeft, Visit, visit


def create_game(house: House, setup: Setup, key: str | None, allow: Callable[[], None]) -> Update:
    """`allow` may refuse a new game. It is not asked about a repeat."""
    ticket = Ticket("games", key, setup)
    while True:
        created = create(setup, new_seed(), new_invite())
        if answer := ticket.earlier_answer(house):
            return answer
        allow()
        draft = Draft.of_new_game(house, str(uuid4()), created, log.now(house.database))
        draft.add(seating.start_if_full(draft.game))
        if change := draft.commit(admission=ticket.to_seat(0)):
            return with_token(update_of(house, change.after, 0, change.entries), ticket.token)


def rematch(house: House, caller: Caller, entropy: str | None, allow: Callable[[], None]) -> Update:
    while True:
        last = visit(house, caller)
        seat = last.own_seat
        if not last.game.over:
            raise Refusal("game_not_over", "Finish this game before you ask for a rematch.")
        if last.game.status != "finished":
            raise Refusal("game_not_running", "An abandoned game has no rematch. Create a new game.")
        if not last.game.rematch:
            allow()
        next_id = last.game.rematch or str(uuid4())
        token = derived_token(caller.token or "", next_id.encode())
        sit_down = _accept if last.game.rematch else _offer
        if sit_down(house, last, next_id, Admission(seat, hashed(token)), entropy):
            try:
                return with_token(catch_up(house, Caller(next_id, token)), token)
            except HasLeft:
                detail = "You left this rematch, which ended its token. The one that you sent still works."
                raise Refusal("bad_token", detail) from None


def _offer(house: House, last: Visit, next_id: str, admission: Admission, entropy: str | None) -> bool:
    offer = Draft(house, last.game, last.now)
    offer.add([RematchOffered(admission.seat, next_id)])
    created = create_rematch(last.game, admission.seat, new_seed(), entropy)
    draft = Draft.of_new_game(house, next_id, created, last.now)
    draft.add(seating.start_if_full(draft.game))
    return draft.commit(admission=admission, after=offer) is not None


def _accept(house: House, last: Visit, next_id: str, admission: Admission, entropy: str | None) -> bool:
    head = log.head(house.database, next_id, admission.token_hash)
    if head is None or head.stay:  # pruned, or seated before: reading it says which
        return True
    draft = Draft(house, head.game, head.now)
    draft.add(seating.join(head.game, admission.seat, last.game.seats[admission.seat].name, entropy))
    return draft.commit(admission=admission) is not None
